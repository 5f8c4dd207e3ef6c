"""The password when the board wraps around. The walk itself is in `monkey/walker.py`."""

from functools import cache, partial

from ..monkey.board import NOTHING, Board, Pose
from ..monkey.notes import read_notes
from ..monkey.walker import EdgeRule, final_pose, password


def solve(text: str) -> str:
    """The password for the notes in `text`."""
    notes = read_notes(text)
    return f"{password(final_pose(notes, edge_rule(notes.board)))}\n"


def edge_rule(board: Board) -> EdgeRule:
    """A step off the board comes back in at the far end of the same run of tiles."""
    return cache(partial(far_end, board))


def far_end(board: Board, pose: Pose) -> Pose:
    """Turn around, go as far as there are tiles, through any walls, and turn back."""
    pose = pose.turned(2)
    while board[pose.ahead()] != NOTHING:
        pose = pose.ahead()
    return pose.turned(2)
