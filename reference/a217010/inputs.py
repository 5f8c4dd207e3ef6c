"""The inputs that entries get."""

from ..integer_inputs import IntegerInputs
from .inverse import square_number
from .solution import Cell, square_cell, triangular_number

LAST_PUBLISHED = 65
LARGEST = 10_000


def edge_classes() -> dict[str, list[int]]:
    square = [square_number(cell) for k in (4, 5, 7, 15, 49) for cell in square_corners(k)]
    triangular = [square_number(cell) for k in (2, 3, 4, 8, 24) for cell in triangular_corners(k)]
    terms = {n: triangular_number(square_cell(n)) for n in range(1, LARGEST + 1)}
    return {
        "last": [LARGEST - 1, LARGEST],
        "largest-term": [max(terms, key=terms.__getitem__)],
        "square-corner": square,
        "triangular-corner": triangular,
        "by-square-corner": [n + gap for n in square if n < 1000 for gap in (-1, 1)],
        "by-triangular-corner": [n + gap for n in triangular if n < 1000 for gap in (-1, 1)],
        "on-axis": [
            square_number(cell) for r in (6, 16, 32) for cell in [(0, r), (r, 0), (0, -r), (-r, 0)]
        ],
        "term-overflows": [min(n for n in terms if terms[n] >= 2**bits) for bits in range(8, 16)],
        "digits": [99, 100, 999, 1000],
        "past-table": list(range(LAST_PUBLISHED + 1, LAST_PUBLISHED + 6)),
    }


def square_corners(k: int) -> list[Cell]:
    """Where the legs of the square spiral's lap k start."""
    return [(-k, -k), (-k, k + 1), (k + 1, k + 1), (k + 1, -k - 1)]


def triangular_corners(k: int) -> list[Cell]:
    """Where the legs of the triangular spiral's lap k start."""
    return [(-k, -k), (-k, 2 * k + 1), (2 * k + 2, -k - 1)]


INPUTS = IntegerInputs(LAST_PUBLISHED, LARGEST, edge_classes)
