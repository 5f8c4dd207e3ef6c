"""a(n): the triangular spiral's number for the cell that the square spiral numbers n.

A *cell* is (x, y), with x growing right and y up; both spirals put 1 at (0, 0).
A *leg* is a straight stretch of a spiral, and a *lap* is one leg in each of its directions.
In both spirals lap k, counted from 0, starts at (-k, -k) and heads up. Here is lap 1:

    square              triangular

                        11
    10 11 12 13         10 12
     9  .  . 14          9  . 13
     8  .  . 15          8  .  . 14
     7  .  . 16          7  .  .  . 15
    20 19 18 17         21 20 19 18 17 16

Whole laps are counted by formula, so no grid is needed and n may be huge.
"""

from collections.abc import Iterable
from math import isqrt

from ..integer import read_integer

Cell = tuple[int, int]
Leg = tuple[Cell, int]  # a direction and a length

UP, RIGHT, DOWN, LEFT = (0, 1), (1, 0), (0, -1), (-1, 0)
MOST_DIGITS = 1_000


def solve(text: str) -> str:
    """a(n), for the n that `text` gives."""
    n = read_integer(text, 10**MOST_DIGITS - 1, f"{MOST_DIGITS:,} digits")
    return f"{triangular_number(square_cell(n))}\n"


def square_start(k: int) -> int:
    """The square spiral's first number in lap k: it follows legs of 1, 1, 2, 2, ... 2k, 2k."""
    return 1 + 2 * k * (2 * k + 1)


def square_cell(n: int) -> Cell:
    """The cell that the square spiral numbers n."""
    k = (isqrt(4 * n - 3) - 1) // 4  # the last lap with square_start(k) <= n
    legs = [(UP, 2 * k + 1), (RIGHT, 2 * k + 1), (DOWN, 2 * k + 2), (LEFT, 2 * k + 2)]
    return follow((-k, -k), legs, steps=n - square_start(k))


def follow(start: Cell, legs: Iterable[Leg], steps: int) -> Cell:
    """The cell that lies `steps` along `legs` from `start`."""
    x, y = start
    for (dx, dy), length in legs:
        taken = min(steps, length)
        x, y, steps = x + dx * taken, y + dy * taken, steps - taken
    return x, y


def triangular_start(k: int) -> int:
    """The triangular spiral's first number in lap k: it follows legs of 1, 2, 3, ... 3k."""
    return 1 + 3 * k * (3 * k + 1) // 2


def triangular_number(cell: Cell) -> int:
    """The number that the triangular spiral gives `cell`."""
    x, y = cell
    # Lap k runs along the lines x = -k, x + y = k + 1 and y = -k - 1, and stays within them.
    k = max(-x, x + y - 1, -y - 1)
    if y == -k - 1:  # the bottom leg: count back from the next lap
        return triangular_start(k + 1) - (x + k + 1)
    if x == -k:  # the upward leg
        return triangular_start(k) + (y + k)
    return triangular_start(k) + (3 * k + 1) + (x + k)  # the diagonal, after the upward leg
