from itertools import accumulate

import pytest

from reference.traveling_o import solve
from reference.traveling_o.solution import calendar, journey, sieve


@pytest.mark.parametrize(("day", "position"), [(100, "17 12\n"), (1000, "28 5\n")])
def test_values_from_an_independent_simulation(day, position):
    assert solve(f"{day}\n") == position


def test_the_world_grows_as_in_the_challenges_picture():
    assert [(day.width, day.height) for day in journey(3)] == [(6, 6), (6, 7), (7, 8)]


def test_day_one_is_everything_but_prime_and_even():
    [rules] = calendar(1)
    applying = {name for name, applies in rules._asdict().items() if applies}
    assert applying == {"odd", "square", "fibonacci", "triangular"}


def test_agrees_with_a_diary_of_every_morning():
    last = 2500
    fibonacci = [1, 2]
    while fibonacci[-1] < last:
        fibonacci.append(fibonacci[-2] + fibonacci[-1])
    triangular = list(accumulate(range(1, 100)))
    squares = list(accumulate(range(1, 200, 2)))
    mornings = {1: (2, 2)}
    for c in range(1, last + 1):
        prime = c > 1 and all(c % divisor for divisor in range(2, c))
        x, y = mornings[c - 1 if prime else c]
        if c % 2:
            x, y = (sorted([v - 1, 2, v + 1])[1] for v in (x, y))
        else:
            y = (y + c // 2) % (5 + sum(f < c for f in fibonacci))
        if c in squares:
            x = 4 + sum(t < c for t in triangular)
        mornings[c + 1] = (x, y)
    assert [(day.x, day.y) for day in journey(last)] == list(mornings.values())[1:]


def test_the_traveller_stays_in_the_world():
    assert all(0 <= day.x < day.width and 0 <= day.y < day.height for day in journey(20_000))


def test_a_day_does_not_depend_on_how_long_the_journey_is():
    days = list(journey(130))
    for last in range(1, 130):
        assert list(journey(last)) == days[:last]


def test_the_sieve_counts_the_primes_below_a_million():
    assert sum(sieve(10**6)) == 78_498
