"""The password when the board is a cube.

The walk itself is in `monkey/walker.py`, and the folding in `monkey/cube.py`.
"""

from functools import cache, partial

from ..monkey.board import Board
from ..monkey.cube import fold, over_the_edge
from ..monkey.notes import read_notes
from ..monkey.walker import EdgeRule, final_pose, password


def solve(text: str) -> str:
    """The password for the notes in `text`."""
    notes = read_notes(text)
    return f"{password(final_pose(notes, edge_rule(notes.board)))}\n"


def edge_rule(board: Board) -> EdgeRule:
    """A step off the board goes on over the edge of the cube that the board folds into."""
    return cache(partial(over_the_edge, fold(board)))
