"""Follow the path over the board.

An *edge rule* takes a pose that is about to step off the board, and gives the pose in which it
comes back on. That rule is all that differs between the two holes.
"""

from collections import deque
from collections.abc import Callable, Iterator

from .board import NOTHING, OPEN, RIGHT, WALL, Board, Pose
from .notes import Notes

EdgeRule = Callable[[Pose], Pose]

QUARTER_TURNS = {"R": 1, "L": -1}


def password(pose: Pose) -> int:
    """The answer for a walk that ends in `pose`. It counts rows and columns from 1."""
    return 1000 * (pose.row + 1) + 4 * (pose.column + 1) + pose.facing


def final_pose(notes: Notes, cross_edge: EdgeRule) -> Pose:
    """Where the path ends."""
    [pose] = deque(walk(notes, cross_edge), maxlen=1)
    return pose


def walk(notes: Notes, cross_edge: EdgeRule) -> Iterator[Pose]:
    """The first pose, then the pose after each turn and each step."""
    pose = first_pose(notes.board)
    yield pose
    for move in notes.path:
        if isinstance(move, str):
            poses = [pose.turned(QUARTER_TURNS[move])]
        else:
            poses = list(march(notes.board, pose, move, cross_edge))
        yield from poses
        pose = poses[-1] if poses else pose


def first_pose(board: Board) -> Pose:
    """On the leftmost open tile of the top row, facing right."""
    return Pose(0, board.rows[0].index(OPEN), RIGHT)


def march(board: Board, start: Pose, steps: int, cross_edge: EdgeRule) -> Iterator[Pose]:
    """The pose after each of `steps` steps forward, until a wall is in the way."""
    pose, taken = start, 0
    while taken < steps:
        ahead = pose.ahead()
        pose = cross_edge(pose) if board[ahead] == NOTHING else ahead
        if board[pose] == WALL:
            return
        yield pose
        taken += 1
        if pose == start:  # a whole lap: more of them would change nothing
            steps = taken + steps % taken
