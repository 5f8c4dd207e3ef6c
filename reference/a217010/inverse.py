"""The way back, from the triangular spiral to the square one: OEIS A217291."""

from math import isqrt

from .solution import LEFT, UP, Cell, follow, square_start, triangular_start

DOWN_RIGHT = (1, -1)


def triangular_cell(n: int) -> Cell:
    """The cell that the triangular spiral numbers n."""
    k = (isqrt(8 * n - 7) - 1) // 6  # the last lap with triangular_start(k) <= n
    legs = [(UP, 3 * k + 1), (DOWN_RIGHT, 3 * k + 2), (LEFT, 3 * k + 3)]
    return follow((-k, -k), legs, steps=n - triangular_start(k))


def square_number(cell: Cell) -> int:
    """The number that the square spiral gives `cell`."""
    x, y = cell
    k = max(-x, y - 1, x - 1, -y - 1)
    if y >= x:  # the upward and rightward legs
        return square_start(k) + (x + k) + (y + k)
    return square_start(k + 1) - (x + k + 1) - (y + k + 1)  # count back from the next lap
