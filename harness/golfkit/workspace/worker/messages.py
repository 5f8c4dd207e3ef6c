"""What passes between the harness and a worker. Both sides import this, and little else."""

from typing import Any, NamedTuple


class Fault(NamedTuple):
    """Why a call gave nothing. `story` goes after "the reference"; `detail` is a traceback."""

    story: str
    detail: str = ""
    objection: str | None = None  # The words of a ValueError.


class Reply(NamedTuple):
    """`reads` holds the files that were opened for the first time since the last reply."""

    value: Any = None
    fault: Fault | None = None
    warnings: tuple[str, ...] = ()
    reads: tuple[str, ...] = ()


class Foreign:
    """Stands for a value of one of the reference's own classes, which the harness cannot load."""

    def __init__(self, value: object) -> None:
        self.kind, self._text = type(value).__name__, repr(value)

    def __repr__(self) -> str:
        return self._text


def plain(value: Any) -> Any:
    """`value` in built-in types alone."""
    if value is None or type(value) in (str, int, bool, float, bytes, range):
        return value
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if isinstance(value, list):
        return list(map(plain, value))
    if isinstance(value, str):
        return str.__str__(value)
    return int(value) if isinstance(value, int) else Foreign(value)
