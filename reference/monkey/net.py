"""Cut a board into six square faces, or say why it cannot be done."""

from math import isqrt
from typing import NamedTuple

from ..lines import Line
from .board import NOTHING, OPEN, WALL, Board

Corner = tuple[int, int]  # the row and column of a face's top left tile

LONGEST_SIDE = 1_000
LOST_SPACES = "were leading spaces lost in pasting?"


class Net(NamedTuple):
    side: int
    corners: list[Corner]  # in reading order


def find_net(board: Board) -> Net:
    """The six squares that the board is made of. They may yet fail to fold."""
    tiles = sum(row.count(OPEN) + row.count(WALL) for row in board.rows)
    side = isqrt(tiles // 6)
    if tiles != 6 * side * side:
        cause = f"its number of tiles, {tiles:,}, is not that of six equal squares"
        raise ValueError(f"the board does not fold into a cube: {cause}")
    if side > LONGEST_SIDE:
        raise ValueError(f"the cube's side of {side:,} is past the limit of {LONGEST_SIDE:,}")
    margin = min(len(row) - len(row.lstrip()) for row in board.rows)
    corners = [
        (top, left)
        for top in range(0, len(board.rows), side)
        for left in range(margin, max(map(len, board.rows[top : top + side])), side)
        if any(row[left : left + side].strip() for row in board.rows[top : top + side])
    ]
    for corner in corners:
        require_full_square(board, corner, side)
    return Net(side, corners)


def require_full_square(board: Board, corner: Corner, side: int) -> None:
    top, left = corner
    for row in range(top, top + side):
        tiles = board.rows[row][left : left + side] if row < len(board.rows) else ""
        if NOTHING in (padded := tiles.ljust(side)):
            gap = (row, left + padded.index(NOTHING))
            raise does_not_fold(board, gap, f"a face of side {side} lacks a tile here")


def does_not_fold(board: Board, place: tuple[int, int], cause: str) -> ValueError:
    """An error about a row and column of a board that has the right number of tiles."""
    row, column = place
    # Lost indentation keeps every tile, and always leaves the top row at the margin.
    hint = f" ({LOST_SPACES})" if board.rows[0][0] != NOTHING else ""
    line = Line(board.first_line + row, "")
    return line.error(column, f"the board does not fold into a cube: {cause}{hint}")
