"""Paths that leave the board from every edge tile, in every direction that they can."""

from collections import deque
from collections.abc import Callable
from random import Random

from ..sampling import happens
from .board import FACINGS, NOTHING, Board, Pose
from .entries import LARGEST_NUMBER, LONGEST_SIDE
from .generate import often_the_top, random_input
from .layouts import Layout, all_layouts, lay_out
from .notes import Move, Notes, write_notes
from .walker import QUARTER_TURNS, EdgeRule, first_pose

RuleForBoard = Callable[[Board], EdgeRule]

# Above the sizes of golden cases, which every attempt has to run.
SMALLEST_SIZE = 61


def random_input_or_sweep(rng: Random, size: int, edge_rule: RuleForBoard) -> str:
    if size < SMALLEST_SIZE or not happens(rng, 1 / 3):
        return random_input(rng, size)
    layout, side = rng.choice(all_layouts()), often_the_top(rng, LONGEST_SIDE)
    return write_notes(sweep(layout, LONGEST_SIDE if happens(rng, 1 / 2) else side, edge_rule))


def sweep(layout: Layout, side: int, edge_rule: RuleForBoard) -> Notes:
    """With no walls, every move can be undone, so a walk that strays never comes back in step."""
    board = lay_out(layout, side)
    cross_edge, pose, left = edge_rule(board), first_pose(board), exits(board)
    steps, path = 0, list[Move]()
    while left:
        moves, pose = route(board, pose, left)
        left.remove(pose)
        pose = cross_edge(pose)
        for move in moves + "F":
            if move != "F":
                path += steps, move
                steps = 0
            elif (steps := steps + 1) == LARGEST_NUMBER:
                path += steps, "L", 0, "R"
                steps = 0
    return Notes(board, [*path, steps])


def exits(board: Board) -> set[Pose]:
    """The poses that are about to step off the board."""
    poses = (
        Pose(row, column, facing)
        for row, tiles in enumerate(board.rows)
        for column, tile in enumerate(tiles)
        if tile != NOTHING
        for facing in FACINGS
    )
    return {pose for pose in poses if board[pose.ahead()] == NOTHING}


def route(board: Board, start: Pose, goals: set[Pose]) -> tuple[str, Pose]:
    """The fewest turns and steps forward (F) to any goal, without leaving the board."""
    waiting, seen = deque([("", start)]), {start}
    while True:
        moves, pose = waiting.popleft()
        if pose in goals:
            return moves, pose
        turns = ((turn, pose.turned(quarters)) for turn, quarters in QUARTER_TURNS.items())
        for move, after in (("F", pose.ahead()), *turns):
            if after not in seen and board[after] != NOTHING:
                seen.add(after)
                waiting.append((moves + move, after))
