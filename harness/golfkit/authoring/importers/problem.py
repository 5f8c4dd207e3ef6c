"""What every reader gives, and the small conversions that they share."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from golfkit.model.errors import GolfError
from golfkit.model.holes import Case, Origin, Settings
from golfkit.support.text import excerpt, whole_lines
from golfkit.workspace.settings import MEMORY_MIB, SECONDS

# Under these, starting an interpreter can fail an entry.
WORKABLE_SECONDS = (0.25, SECONDS[1])
WORKABLE_MEMORY_MIB = (64, MEMORY_MIB[1])
SHOWN_CHARS = 60

notices = logging.getLogger("golfkit")


@dataclass(frozen=True)
class Reading:
    """The flags that settle how a file is read. Each is empty unless the person gave it."""

    kind: str = ""
    arguments: str = ""
    arrow: str = ""
    truthy: bool = False
    tolerance: float | None = None


@dataclass(frozen=True)
class Problem:
    """`cases` may be read lazily, and only once. `task` is Markdown, with no outside text in it.

    A case that the source holds secret has that origin. `places` gives, by a case's name, the
    file or line that it came from. `remark` tells the person how the source was read.
    """

    source: Path
    settings: Settings
    cases: Iterable[Case]
    task: str = "Read the input from stdin, and print the answer."
    has_validator: bool = False
    places: Mapping[str, str] = field(default_factory=dict)
    remark: str = ""

    def place(self, case: Case) -> str:
        return self.places.get(case.name) or f"{self.source}, case {case.name}"


def text_case(name: str, given: str, wanted: str, origin: Origin = Origin.PUBLISHED) -> Case:
    """Text ends in a newline unless it is empty, however it was saved."""
    given, wanted = whole_lines(given), whole_lines(wanted)
    return Case(name, given, wanted, origin=origin)


def limit(value: object, default: float, span: tuple[float, float], where: str) -> float:
    """A limit that the source may state, moved into `span`. Judges write 0 for "none"."""
    if value in (None, "", 0):
        return default
    try:
        number = float(str(value))
    except ValueError:
        number = -1
    if not number >= 0:
        raise GolfError(f"{where} must be a positive number, not {quoted(value)}")
    nearest = min(max(number or default, span[0]), span[1])
    if number and nearest != number:
        notices.warning("%s is %g, but the hole gets %g", where, number, nearest)
    return nearest


def quoted(value: object) -> str:
    return excerpt(str(value), SHOWN_CHARS)
