"""Telling a grid of small numbers, as in ARC, from other values."""

from typing import Any

MAX_SIDE = 30

Grid = list[list[int]]


def as_grid(rows: Any) -> Grid | None:
    if not _is_short_list(rows) or not all(map(_is_short_list, rows)):
        return None
    if all(cell in range(10) for row in rows for cell in row):
        return [list(map(int, row)) for row in rows]
    return None


def _is_short_list(value: object) -> bool:
    return isinstance(value, list) and 0 < len(value) <= MAX_SIDE
