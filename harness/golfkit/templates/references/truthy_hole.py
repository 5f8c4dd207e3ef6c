"""The reference solution. After changing it, run `golf generate`."""

from math import isqrt
from random import Random


def solve(text: str) -> str:
    """`true` or `false`. An entry may give any value that its language takes for that."""
    number = int(text)
    return "true\n" if isqrt(number) ** 2 == number else "false\n"


def random_input(rng: Random, size: int) -> str:
    """Draw only from `rng`. Aim at both answers, since chance alone would seldom give one."""
    return f"{rng.randint(1, size) ** 2 + rng.randint(0, 1)}\n"
