"""Two grids of small numbers, as in ARC, with the first cell that differs marked."""

import json
from itertools import zip_longest

from golfkit.rules.grids import Grid, as_grid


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
        return as_grid(json.loads(text))
    except (ValueError, RecursionError):
        return None


def _lines(grid: Grid, marked: tuple[int, int] | None) -> list[str]:
    lines = [" " + " ".join(map(str, row)) + " " for row in grid]
    if marked and marked[0] < len(grid) and marked[1] < len(grid[marked[0]]):
        row, place = marked[0], 2 * marked[1]
        line = lines[row]
        lines[row] = f"{line[:place]}[{line[place + 1]}]{line[place + 3 :]}"
    return lines
