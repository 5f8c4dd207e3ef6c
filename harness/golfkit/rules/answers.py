"""What an entry returned or printed, put in the terms that its hole's cases are written in.

The expected output settles only how an answer is spelt, such as a list as lines or as words.
"""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import chain, repeat
from typing import Any

from golfkit.model.holes import Comparison, InputKind, Settings
from golfkit.rules.values import as_line, dump_json, load_json, load_literal

# A reply starts with this in a language that cannot tell 1 from "1" or from [1].
LOOSE = b"~"
# Before that, this marks a value that printing leaves behind, such as the 1 of Perl's `print`.
UNLESS_PRINTED = b"?"
NOTHING = b"null"
USUALLY_FALSY = r"""-?0(\.0*)?|[Ff]alse|null|nil|None|\[\]|\{\}|\(\)|""|''"""


def printed_answer(settings: Settings, expected: str, printed: bytes, falsy: str) -> bytes:
    """`falsy` is the pattern of the outputs that are falsy in the entry's language."""
    if settings.compare is Comparison.TRUTHY:
        is_falsy = re.fullmatch(f"|{falsy or USUALLY_FALSY}".encode(), printed.strip())
        return b"false\n" if is_falsy else b"true\n"
    if settings.input is not InputKind.FUNCTION:
        return printed
    return _as_bytes(dump_json(_printed_value(_as_text(printed), _shape(expected))) + "\n")


def function_answer(
    settings: Settings, expected: str, returned: bytes, printed: bytes, falsy: str
) -> bytes:
    """What it returned or, if that is nothing, printed."""
    reply, is_loose = _read_reply(returned, printed)
    wants_value = takes_values(settings)
    if reply == NOTHING:
        shape = _shape(expected) if wants_value else ""
        if shape is None or (not printed and shape != ""):
            return b"[]\n" if is_loose and shape == [] else NOTHING + b"\n"
        return printed_answer(settings, expected, printed, falsy)
    if settings.compare is Comparison.TRUTHY or (wants_value and not is_loose):
        return reply + b"\n"
    try:
        value = load_json(_as_text(reply))
    except ValueError:  # Nested too deeply, or written by the entry itself.
        return reply + b"\n"
    if wants_value:
        return _as_bytes(dump_json(_fitted(value, _shape(expected))) + "\n")
    if is_loose and isinstance(shape := _shape(expected), list):
        value = _fitted(value, shape)
    text = _spelt(value, expected)
    if settings.compare is not Comparison.QUINE and expected.endswith("\n"):
        text = text.removesuffix("\n") + "\n"
    return _as_bytes(text)


def takes_values(settings: Settings) -> bool:
    """Whether the expected outputs are JSON values, and not text."""
    if settings.compare is Comparison.TRUTHY:
        return False
    return settings.input is InputKind.FUNCTION or settings.compare is Comparison.JSON


def shown_reply(settings: Settings, returned: bytes, printed: bytes) -> bytes:
    """A line for a person, or nothing if nothing was returned."""
    reply, _ = _read_reply(returned, printed)
    if reply == NOTHING:
        return b""
    with suppress(ValueError):
        value = load_json(_as_text(reply))
        text = dump_json(value) if takes_values(settings) else as_line(value)
        reply = _as_bytes(text.removesuffix("\n"))
    return reply + b"\n"


def value_of_reply(returned: bytes) -> object:
    """What a wrapper's reply holds, or its text if that is not JSON."""
    return _shape(_as_text(_read_reply(returned, b"")[0]))


def _read_reply(returned: bytes, printed: bytes) -> tuple[bytes, bool]:
    """The JSON, and whether it is loosely typed."""
    if printed and returned.startswith(UNLESS_PRINTED):
        return NOTHING, False
    reply = returned.removeprefix(UNLESS_PRINTED)
    return reply.removeprefix(LOOSE), reply.startswith(LOOSE)


def _shape(expected: str) -> Any:
    """The expected value. A checker's need not be JSON."""
    try:
        return load_json(expected)
    except ValueError:
        return expected


def _printed_value(text: str, shape: object) -> object:
    line = text.removesuffix("\n")
    if shape in (text, line):
        return shape
    try:
        value = load_literal(text)
    except ValueError:
        return line
    return line if isinstance(shape, str) and not isinstance(value, str) else value


def _fitted(value: object, shape: object) -> object:
    """A loosely typed value, given the types of `shape` where that loses nothing."""
    match value, shape:
        case list(items), list(shapes) if _depth(items) >= _depth(shapes) or not items:
            return list(map(_fitted, items, chain(shapes, repeat(None))))
        case dict(items), list() if all(map(str.isdigit, items)):  # An array with gaps.
            return _fitted(list(items.values()), shape)
        case [], dict():
            return {}
        case _, [only]:
            return [_fitted(value, only)]
        case dict(items), dict(shapes):
            return {key: _fitted(item, shapes.get(key)) for key, item in items.items()}
        case "", bool():
            return False
        case str(text), int() | float() | Decimal():
            with suppress(ValueError):
                if isinstance(number := load_json(text), int | float | Decimal):
                    return number
        case int() | float() | Decimal(), str():
            return dump_json(value)
        case list(items), list(shapes):
            return list(map(_fitted, items, chain(shapes, repeat(None))))
    return value


def _depth(value: object) -> int:
    """How many lists are opened before the first item."""
    if not isinstance(value, list):
        return 0
    return 1 + _depth(value[0]) if value else 1


def _spelt(value: object, expected: str) -> str:
    """A value as a program would have printed it."""
    sample = expected.strip()
    match value:
        case bool():
            if sample in ("True", "False"):
                return str(value)
            return dump_json(value if sample in ("true", "false") else int(value))
        case float() if value.is_integer() and "." not in sample:
            return str(int(value))
        case list() if sample.startswith("[") and isinstance(_shape(sample), list):
            return sample if value == _shape(sample) else dump_json(value)
        case list(items) if "\n" in sample:
            lines = chain(expected.split("\n"), repeat(""))
            return "\n".join(map(_spelt, items, lines))
        case list(items):
            return " ".join(map(_spelt, items, chain(sample.split(), repeat(""))))
    return as_line(value)


def _as_text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _as_bytes(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # Half of a UTF-16 pair, as JavaScript's strings may hold.
        return text.encode(errors="backslashreplace")
