"""The inputs that entries get."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import isqrt
from random import Random

from ..integer import read_integer
from ..sampling import draw_integer, name_integers, ramp
from .solution import fibonacci_numbers, is_triangular, journey, sieve

LAST_PUBLISHED = 23
LARGEST = 2_000


def tidy(text: str) -> str:
    """`text` in the form that an entry gets."""
    return f"{read_integer(text, LARGEST, f'{LARGEST:,} for entries')}\n"


def all_inputs() -> Iterator[str]:
    """Every input that an entry must handle."""
    return (f"{n}\n" for n in range(1, LARGEST + 1))


def random_input(rng: Random, size: int) -> str:
    """A day that tends to be later as `size` goes from 1 to 100."""
    return f"{draw_integer(rng, ramp(size, LARGEST), landmarks())}\n"


def edge_inputs() -> dict[str, str]:
    """The days past the published table on which a shortcut is likeliest to show."""
    return name_integers(edge_classes(), range(LAST_PUBLISHED + 1, LARGEST + 1))


@cache
def landmarks() -> tuple[int, ...]:
    return tuple(n for members in edge_classes().values() for n in members)


def edge_classes() -> dict[str, list[int]]:
    days = list(journey(LARGEST))
    is_prime = sieve(LARGEST)
    fibonacci = list(fibonacci_numbers(LARGEST))
    roots = range(1, isqrt(LARGEST) + 1)
    squares = [root * root for root in roots]
    early = days[:300]  # the common coincidences need no costly examples
    return {
        "last": [LARGEST - 1, LARGEST],
        "fibonacci": fibonacci,
        "after-fibonacci": [n + 1 for n in fibonacci],
        # Only a square day shows the width, so a miscounted triangular day shows on one nearby.
        "square-near-triangular": [
            n for n in squares if any(is_triangular(n + gap) for gap in range(-1, 4))
        ],
        "prime-squared": [root * root for root in roots if is_prime[root]],
        "last-square": squares[-1:],
        "pseudoprime": [
            n for n in range(3, LARGEST + 1) if pow(2, n - 1, n) == 1 and not is_prime[n]
        ],
        "prime-after-square": [n + 1 for n in squares if is_prime[n + 1]],
        "twin-prime": [day.number for day in early if day.rules.prime and is_prime[day.number - 2]],
        "top-row": [day.number for day in early if day.y == 0],
        "leaves-top-row": [day.number for eve, day in pairwise(early) if eve.y == 0],
        "furthest-south": [max(days, key=lambda day: day.y).number],
        "power-of-two": [2**power for power in range(LARGEST.bit_length())],
        "digits": [99, 100, 999, 1000],
        "past-table": list(range(LAST_PUBLISHED + 1, LAST_PUBLISHED + 11)),
    }
