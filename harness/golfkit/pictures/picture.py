"""A picture is a grid of short texts that changes from frame to frame."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from golfkit.model.errors import GolfError
from golfkit.support.text import width

Cell = tuple[int, int]  # A row and a column, from 0.

TONES = ("plain", "faint", "solid", "accent", "label")
MAX_STILLS = 32
MAX_STILL_CELLS = 250_000


@dataclass(frozen=True)
class Frame:
    """`changes` holds the cells that differ from the frame before. An empty cell is ""."""

    rows: int
    columns: int
    changes: Mapping[Cell, str]
    marks: Sequence[Cell]
    facts: Mapping[str, str]


@dataclass(frozen=True)
class Still:
    """A frame with all its cells."""

    frame: Frame
    cells: Mapping[Cell, str]


@dataclass(frozen=True)
class Picture:
    """A link joins two neighbouring cells, the earlier in reading order first."""

    frames: Sequence[Frame]
    links: frozenset[tuple[Cell, Cell]]
    tones: Mapping[str, str]
    legend: str
    last_only: bool

    @cached_property
    def texts(self) -> list[str]:
        """Everything that a cell ever holds, starting with the empty text."""
        return sorted({""}.union(*(frame.changes.values() for frame in self.frames)))

    @cached_property
    def cell_width(self) -> int:
        """In terminal columns."""
        return max(1, *map(width, self.texts))

    @property
    def box(self) -> tuple[float, float, float]:
        """A drawn cell's width and height, and the gap between two, in font sizes."""
        return max(1.3, 0.62 * self.cell_width + 0.5), 1.3, 0.9 if self.links else 0.1

    def tone(self, text: str) -> str:
        return self.tones.get(text, "plain")

    def frame_number(self, wanted: int | None) -> int:
        """The last, unless another is wanted."""
        last = len(self.frames) - 1
        if wanted is not None and not 0 <= wanted <= last:
            raise GolfError(f"there is no frame {wanted}; this picture has frames 0 to {last}")
        return last if wanted is None else wanted

    def stills(self, wanted: int | None = None) -> tuple[list[Still], str]:
        """The frames to show where nothing moves, and a note if there was no room for all."""
        first = last = self.frame_number(wanted)
        note = ""
        if wanted is None and not self.last_only:
            largest = max(frame.rows * frame.columns for frame in self.frames)
            room = min(MAX_STILLS, MAX_STILL_CELLS // (largest or 1))
            if first := max(0, last + 1 - room):
                note = f"Frames {first} to {last} are shown; --frame N shows an earlier one."
        cells: dict[Cell, str] = {}
        stills = []
        for number, frame in enumerate(self.frames[: last + 1]):
            cells.update(frame.changes)
            if number >= first:
                stills.append(Still(frame, {cell: text for cell, text in cells.items() if text}))
        return stills, note
