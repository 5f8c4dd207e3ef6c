"""Random boards and paths."""

from random import Random

from ..sampling import happens, ramp
from .board import OPEN, RIGHT, WALL, Board, Pose
from .entries import LARGEST_NUMBER, LONGEST_SIDE, MOST_NUMBERS, MOST_STEPS
from .layouts import Layout, all_layouts, lay_out
from .notes import Move, Notes, write_notes

# Walls hide mistakes, by stopping two different walks on the same tile, so most boards have few.
WALL_DENSITIES = (0, 0.01, 0.03, 0.1, 0.1, 0.2, 0.5)


def random_input(rng: Random, size: int) -> str:
    """Notes that tend to be larger as `size` goes from 1 to 100."""
    layout = rng.choice(all_layouts())
    side = often_the_top(rng, ramp(size, LONGEST_SIDE))
    density = rng.choice(WALL_DENSITIES)
    # The path is drawn before the tiles, so that it survives when the fuzzer shrinks the side.
    path = random_path(rng, size, side)
    return write_notes(Notes(random_board(rng, layout, side, density), path))


def often_the_top(rng: Random, top: int) -> int:
    """From 1 to `top`, and `top` itself at least one time in five."""
    return min(rng.randint(1, top + top // 4), top)


def random_path(rng: Random, size: int, side: int) -> list[Move]:
    largest = min(rng.choice([side, 2 * side, 5 * side, LARGEST_NUMBER]), LARGEST_NUMBER)
    most_numbers = ramp(size, MOST_NUMBERS, power=3)
    steps_left = ramp(size, MOST_STEPS, power=3)
    path: list[Move] = []
    while True:
        steps = min(rng.randint(0, largest), steps_left)
        steps_left -= steps
        path.append(steps)
        # Deciding after each number, not up front, lets the fuzzer delete any one move.
        room = steps_left > 0 and len(path) < 2 * most_numbers - 1
        if not (room and happens(rng, 1 - 1 / most_numbers)):
            return path
        path.append(rng.choice("RL"))


def random_board(rng: Random, layout: Layout, side: int, density: float) -> Board:
    """A board on which about `density` of the tiles are walls, with somewhere to start."""
    board = lay_out(layout, side, lambda: WALL if happens(rng, density) else OPEN)
    top = board.rows[0]
    return board if OPEN in top else with_tile(board, Pose(0, len(top) - 1, RIGHT), OPEN)


def with_tile(board: Board, pose: Pose, tile: str) -> Board:
    """`board` with one tile replaced."""
    rows = list(board.rows)
    rows[pose.row] = rows[pose.row][: pose.column] + tile + rows[pose.row][pose.column + 1 :]
    return Board(tuple(rows))
