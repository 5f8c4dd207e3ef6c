"""Calls into the C library, without the cost of importing `ctypes`."""

import _ctypes
import posix


class Int(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "i"


class Word(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "l"


class Pointer(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "z"


class Function(_ctypes.CFuncPtr):
    _flags_ = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_USE_ERRNO
    _restype_ = Int


def function(name: str) -> Function:
    return Function(_ctypes.dlsym(_ctypes.dlopen(None), name))


def call(name: str, *arguments: "int | bytes") -> int:
    words = (Word(value) if isinstance(value, int) else value for value in arguments)
    result: int = function(name)(*words)
    if result < 0:
        raise OSError(f"{name}({arguments[0]!r}): {posix.strerror(_ctypes.get_errno())}")
    return result


def address_of(data: bytes) -> bytes:
    """A C pointer, good for as long as `data` lives."""
    return bytes(Pointer(data))
