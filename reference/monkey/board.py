"""The board, and a place on it."""

from dataclasses import dataclass
from typing import NamedTuple

OPEN, WALL, NOTHING = ".", "#", " "
RIGHT, DOWN, LEFT, UP = FACINGS = range(4)  # clockwise, numbered as the password scores them
OFFSETS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # rows and columns, for each facing


class Pose(NamedTuple):
    """A row and a column, both from 0, and a facing."""

    row: int
    column: int
    facing: int

    def ahead(self) -> "Pose":
        """One step forward on the flat, whatever is there."""
        down, right = OFFSETS[self.facing]
        return Pose(self.row + down, self.column + right, self.facing)

    def turned(self, quarters: int) -> "Pose":
        """Turned clockwise on the spot."""
        return Pose(self.row, self.column, (self.facing + quarters) % 4)


@dataclass(frozen=True)
class Board:
    """Rows of tiles, which may differ in length."""

    rows: tuple[str, ...]
    first_line: int = 1  # where the top row was in the input, for messages

    def __getitem__(self, pose: Pose) -> str:
        """OPEN, WALL or NOTHING."""
        row, column, _ = pose
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]):
            return self.rows[row][column]
        return NOTHING
