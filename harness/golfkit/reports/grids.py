"""Two grids of small numbers, as in ARC, with the first cell that differs marked."""

import json
from itertools import zip_longest

MAX_SIDE = 30

Grid = list[list[int]]


def grids_compared(expected: bytes, actual: bytes) -> tuple[list[str], list[str]] | None:
    """The lines of each, or None unless both are grids."""
    wanted, got = _grid(expected), _grid(actual)
    if not (wanted and got):
        return None
    differing = (
        (row, column)
        for row, pair in enumerate(zip_longest(wanted, got, fillvalue=()))
        for column, cells in enumerate(zip_longest(*pair))
        if cells[0] != cells[1]
    )
    marked = next(differing, None)
    return _lines(wanted, marked), _lines(got, marked)


def _grid(text: bytes) -> Grid | None:
    try:
        rows = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not _is_short_list(rows) or not all(map(_is_short_list, rows)):
        return None
    if all(cell in range(10) for row in rows for cell in row):
        return [list(map(int, row)) for row in rows]
    return None


def _is_short_list(value: object) -> bool:
    return isinstance(value, list) and 0 < len(value) <= MAX_SIDE


def _lines(grid: Grid, marked: tuple[int, int] | None) -> list[str]:
    lines = [" " + " ".join(map(str, row)) + " " for row in grid]
    if marked and marked[0] < len(grid) and marked[1] < len(grid[marked[0]]):
        row, place = marked[0], 2 * marked[1]
        line = lines[row]
        lines[row] = f"{line[:place]}[{line[place + 1]}]{line[place + 3 :]}"
    return lines
