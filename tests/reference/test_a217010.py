from itertools import count, cycle, islice
from random import Random

import pytest

from reference.a217010 import solve
from reference.a217010.inverse import square_number, triangular_cell
from reference.a217010.solution import square_cell, triangular_number


def lay(directions, lengths):
    """A spiral's cells, one step at a time."""
    x = y = 0
    for (dx, dy), length in zip(cycle(directions), lengths):
        for _ in range(length):
            yield x, y
            x, y = x + dx, y + dy


def a217291(n):
    return square_number(triangular_cell(n))


@pytest.mark.parametrize(("n", "term"), [(10**6, 1120255), (10**12, 1124995250005)])
def test_values_from_math_planepath(n, term):
    assert solve(f"{n}\n") == f"{term}\n"


def test_the_inverse_starts_as_published():
    published = [1, 2, 4, 16, 5, 6, 7, 8, 9, 10, 27, 11, 3, 15, 35, 63, 36, 17]
    assert [a217291(n) for n in range(1, 19)] == published


def test_agrees_with_both_spirals_laid_cell_by_cell():
    square = lay([(0, 1), (1, 0), (0, -1), (-1, 0)], (n // 2 for n in count(2)))
    triangular = lay([(0, 1), (1, -1), (-1, 0)], count(1))
    numbers = {cell: n for n, cell in enumerate(islice(triangular, 50_000), 1)}
    for n, cell in enumerate(islice(square, 10_000), 1):
        assert (square_cell(n), square_number(cell)) == (cell, n)
        assert (triangular_cell(numbers[cell]), triangular_number(cell)) == (cell, numbers[cell])


@pytest.mark.parametrize("digits", [3, 16, 17, 40, 309, 1000])
def test_the_inverse_undoes_the_sequence_at_any_size(digits):
    rng = Random(digits)
    for _ in range(20):
        root = rng.randrange(2, 10 ** (digits // 2))
        around_corners = [root * root + extra + gap for extra in (0, root) for gap in (0, 1, 2)]
        for n in [rng.randrange(1, 10**digits), 10**digits - 1, *around_corners]:
            assert a217291(int(solve(f"{n}\n"))) == n
