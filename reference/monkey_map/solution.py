"""The password when the board wraps around. The walk itself is in `monkey/walker.py`."""

import warnings
from functools import cache, partial

from ..monkey.board import NOTHING, Board, Pose
from ..monkey.cube import fold
from ..monkey.net import LOST_SPACES
from ..monkey.notes import read_notes
from ..monkey.walker import EdgeRule, final_pose, password


def solve(text: str) -> str:
    """The password for the notes in `text`."""
    notes = read_notes(text)
    warn_of_lost_spaces(notes.board)
    return f"{password(final_pose(notes, edge_rule(notes.board)))}\n"


def warn_of_lost_spaces(board: Board) -> None:
    """A flat board may have any shape, but one that is nearly a cube was likely meant to be one."""
    try:
        fold(board)
    except ValueError as error:
        if LOST_SPACES in str(error):
            warnings.warn(str(error), stacklevel=1)


def edge_rule(board: Board) -> EdgeRule:
    """A step off the board comes back in at the far end of the same run of tiles."""
    return cache(partial(far_end, board))


def far_end(board: Board, pose: Pose) -> Pose:
    """Turn around, go as far as there are tiles, through any walls, and turn back."""
    pose = pose.turned(2)
    while board[pose.ahead()] != NOTHING:
        pose = pose.ahead()
    return pose.turned(2)
