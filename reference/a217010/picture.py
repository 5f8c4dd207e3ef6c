"""The same cells numbered by each spiral, side by side, with a mark that walks from 1 to n."""

from collections.abc import Callable
from itertools import pairwise

from ..integer import read_integer
from .inverse import square_number
from .solution import Cell, square_cell, triangular_number

Place = tuple[int, int]  # a row and a column of the picture

LARGEST = 10_000
SMALLEST_REACH = 2


def draw(text: str) -> dict[str, object]:
    """A frame for each number up to n."""
    n = read_integer(text, LARGEST, f"{LARGEST:,} for a picture")
    walk = [square_cell(number) for number in range(1, n + 1)]
    reach = max(SMALLEST_REACH, *(abs(coordinate) for cell in walk for coordinate in cell))
    span = range(-reach, reach + 1)

    def left(cell: Cell) -> Place:
        return reach - cell[1], reach + cell[0]

    def right(cell: Cell) -> Place:
        return reach - cell[1], reach + cell[0] + len(span) + 1

    def lines(number: Callable[[Cell], int], place: Callable[[Cell], Place]) -> list[list[Place]]:
        """Join each number to the next, where both are in view."""
        in_order = sorted(((x, y) for x in span for y in span), key=number)
        return [[place(a), place(b)] for a, b in pairwise(in_order) if number(a) + 1 == number(b)]

    frames: list[dict[str, object]] = [
        {
            "marks": [left(cell), right(cell)],
            "facts": {"n": number, "a(n)": triangular_number(cell), "cell": str(cell)},
        }
        for number, cell in enumerate(walk, 1)
    ]
    frames[0]["grid"] = [
        [*(square_number((x, y)) for x in span), "", *(triangular_number((x, y)) for x in span)]
        for y in reversed(span)
    ]
    return {
        "frames": frames,
        "lines": lines(square_number, left) + lines(triangular_number, right),
        "tones": {"1": "accent"},
        "show": "last",
        "legend": "The square spiral is on the left and the triangular one on the right. "
        "The same cell is marked in both.",
    }
