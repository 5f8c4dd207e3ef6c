"""The trail of a walk, a move to a frame. Each tile shows the last facing on it."""

from collections.abc import Iterator, Sequence

from .board import OPEN, WALL, Pose
from .notes import Move, Notes, read_notes
from .walker import QUARTER_TURNS, EdgeRule, first_pose, march, password

ARROWS = ">v<^"
FACING_NAMES = ("right", "down", "left", "up")
TONES = {OPEN: "faint", WALL: "solid"} | dict.fromkeys(ARROWS, "accent")
LEGEND = "An arrow is the last facing on a tile, and # is a wall."

LARGEST_BOARD = 400  # rows, and columns
MOST_MOVES = 10_000
MOST_STEPS = 200_000


def read_small_notes(text: str) -> Notes:
    """The notes in `text`, unless they are too much to picture."""
    board, path = notes = read_notes(text)
    for size, limit, unit in [
        (max(len(board.rows), *map(len, board.rows)), LARGEST_BOARD, "rows or columns"),
        (len(path), MOST_MOVES, "moves"),
        (sum(move for move in path if isinstance(move, int)), MOST_STEPS, "steps in all"),
    ]:
        if size > limit:
            raise ValueError(f"the notes are past the limit of {limit:,} {unit} for a picture")
    return notes


def trail(
    notes: Notes, cross_edge: EdgeRule, grid: Sequence[Sequence[str]], margin: int = 0
) -> list[dict[str, object]]:
    """The frames of the walk over `grid`, which is the board with a margin around it."""
    frames: list[dict[str, object]] = [
        {
            "set": [(p.row + margin, p.column + margin, ARROWS[p.facing]) for p in poses],
            "marks": [(poses[-1].row + margin, poses[-1].column + margin)],
            "facts": facts(poses[-1], notes.path, done),
        }
        for done, poses in enumerate(poses_by_move(notes, cross_edge))
    ]
    frames[0]["grid"] = grid
    return frames


def poses_by_move(notes: Notes, cross_edge: EdgeRule) -> Iterator[list[Pose]]:
    """The first pose, then those of each move. A move that goes nowhere keeps its pose."""
    poses = [first_pose(notes.board)]
    yield poses
    for move in notes.path:
        if isinstance(move, str):
            poses = [poses[-1].turned(QUARTER_TURNS[move])]
        else:
            poses = list(march(notes.board, poses[-1], move, cross_edge)) or poses[-1:]
        yield poses


def facts(pose: Pose, path: Sequence[Move], done: int) -> dict[str, object]:
    return {
        "position": f"row {pose.row + 1}, column {pose.column + 1}",
        "facing": FACING_NAMES[pose.facing],
        "next move": path[done] if done < len(path) else "none",
        "moves left": len(path) - done,
        "password": password(pose),
    }
