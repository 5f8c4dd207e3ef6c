"""Read the monkeys' notes: a board, an empty line and a path."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..lines import Line, filled_lines
from .board import OPEN, WALL, Board

Move = int | str  # a number of steps, or a turn: "L" or "R"

LARGEST_BOARD = 5_000  # rows, and columns: the longest net is five faces long
LONGEST_PATH = 1_000_000  # characters
LONGEST_INPUT = 30_000_000  # characters: room for the largest board and the longest path


class Notes(NamedTuple):
    board: Board
    path: Sequence[Move]


def read_notes(text: str) -> Notes:
    """The notes in `text`, or a ValueError that says what is wrong with them."""
    lines = filled_lines(text, LONGEST_INPUT)
    if not lines:
        raise ValueError("the input is empty: expected a board, an empty line and a path")
    *rows, last = lines
    if last.text.lstrip().startswith((OPEN, WALL)):
        read_board(lines)  # a fault further up is the better clue
        raise ValueError(f"no path: the input ends with a row of the board, on line {last.number}")
    if not rows:
        raise last.error(0, "no board: expected rows of '.' and '#', an empty line and a path")
    if len(rows) > 1 and re.match("[0-9LRlr]", rows[-1].text):
        raise last.error(0, "the path must be one line, with nothing after it")
    board = read_board(rows)
    if all(line.indent for line in lines):
        raise rows[0].error(0, "every line is indented, which would shift the board's columns")
    path = read_path(last)
    if last.number == rows[-1].number + 1:
        raise last.error(0, "expected an empty line between the board and the path")
    return Notes(board, path)


def write_notes(notes: Notes) -> str:
    """The text that `read_notes` turns into `notes`, with nothing spare."""
    return "\n".join([*notes.board.rows, "", "".join(map(str, notes.path)), ""])


def read_board(rows: Sequence[Line]) -> Board:
    if len(rows) > LARGEST_BOARD:
        raise rows[LARGEST_BOARD].error(0, f"the board is past the limit of {LARGEST_BOARD:,} rows")
    for row in rows:
        if stray := re.search("[^.# ]", row.text):
            raise row.stray(stray.start(), "a board holds only '.', '#' and spaces")
        if len(row.text) > LARGEST_BOARD:
            cause = f"the board is past the limit of {LARGEST_BOARD:,} columns"
            raise row.error(LARGEST_BOARD, cause)
    for above, below in pairwise(rows):
        if below.number > above.number + 1:
            raise Line(above.number + 1, "").error(0, "an empty line splits the board")
    top = rows[0]
    if OPEN not in top.text:
        raise top.error(top.indent, "the top row has no open tile to start on")
    return Board(tuple(row.text for row in rows), top.number)


def read_path(line: Line) -> list[Move]:
    if len(line.text) > LONGEST_PATH:
        raise line.error(LONGEST_PATH, f"the path is past the limit of {LONGEST_PATH:,} characters")
    if stray := re.compile("[^0-9LRlr]").search(line.text, line.indent):
        raise line.stray(stray.start(), "a path holds only digits, L and R")
    moves = re.findall("[0-9]+|[LR]", line.text.upper())
    return [read_steps(move) if move.isdigit() else move for move in moves]


def read_steps(digits: str) -> int:
    """int(digits), in halves when there are more digits than Python may agree to convert."""
    if len(digits) <= 640:
        return int(digits)
    half = len(digits) // 2
    shift: int = 10**half
    return read_steps(digits[:-half]) * shift + read_steps(digits[-half:])
