"""Two Squares, No Stars: any a and b whose squares add up to n."""

import re
from math import isqrt
from random import Random

LARGEST = 10_000
PAIR = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s*")


def solve(text: str) -> str:
    """The pair with the smallest a."""
    n = int(text)
    if not 0 <= n <= LARGEST:
        raise ValueError(f"n must be from 0 to {LARGEST:,}")
    for a in range(isqrt(n) + 1):
        b = isqrt(n - a * a)
        if a * a + b * b == n:
            return f"{a} {b}\n"
    raise ValueError(f"{n} is not the sum of two squares")


def check(given: str, expected: str, actual: str) -> bool:
    pair = PAIR.fullmatch(actual)
    return pair is not None and int(pair[1]) ** 2 + int(pair[2]) ** 2 == int(given)


def edge_inputs() -> dict[str, str]:
    named = {"zero": 0, "one": 1, "twice-a-square": 9800, "not-greedy": 32, "largest": LARGEST}
    return {name: f"{n}\n" for name, n in named.items()}


def random_input(rng: Random, size: int) -> str:
    a = rng.randint(0, min(size, isqrt(LARGEST)))
    b = rng.randint(0, min(size, isqrt(LARGEST - a * a)))
    return f"{a * a + b * b}\n"


def all_inputs() -> list[str]:
    roots = range(isqrt(LARGEST) + 1)
    sums = {a * a + b * b for a in roots for b in roots}
    return [f"{n}\n" for n in sorted(sums) if n <= LARGEST]
