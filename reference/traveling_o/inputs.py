"""The inputs that entries get."""

from itertools import pairwise
from math import isqrt

from ..integer_inputs import IntegerInputs
from .solution import fibonacci_numbers, is_triangular, journey, sieve

LAST_PUBLISHED = 23
LARGEST = 2_000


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


INPUTS = IntegerInputs(LAST_PUBLISHED, LARGEST, edge_classes)
