"""Where is the traveller at the end of day N?

The *world* is `width` by `height` and wraps; x grows east and y south, both from 0.
The traveller starts at *home*. A day's number decides which of six *rules* apply on it.
"""

from collections import deque
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from ..integer import read_integer

HOME = 2  # both x and y
FIRST_SIZE = 5  # both width and height
LAST_DAY = 10_000_000


class Rules(NamedTuple):
    """Which rules apply on a day, in the order that they apply."""

    prime: bool
    odd: bool
    even: bool
    square: bool
    fibonacci: bool
    triangular: bool


class Day(NamedTuple):
    """How things stand at the end of a day."""

    number: int
    rules: Rules
    x: int
    y: int
    width: int
    height: int


def solve(text: str) -> str:
    """The traveller's `x y` at the end of the day that `text` gives."""
    [day] = deque(journey(read_integer(text, LAST_DAY)), maxlen=1)
    return f"{day.x} {day.y}\n"


def journey(last: int) -> Iterator[Day]:
    """Days 1 to `last`, one at a time."""
    x = y = HOME
    width = height = FIRST_SIZE
    this_morning = (x, y)
    for number, rules in enumerate(calendar(last), 1):
        yesterday_morning, this_morning = this_morning, (x, y)
        if rules.prime:
            x, y = yesterday_morning
        if rules.odd:
            x, y = toward_home(x), toward_home(y)
        if rules.even:
            y = (y + number // 2) % height
        if rules.square:
            x = width - 1
        if rules.fibonacci:
            height += 1
        if rules.triangular:
            width += 1
        yield Day(number, rules, x, y, width, height)


def toward_home(coordinate: int) -> int:
    """One step nearer home, never by way of the world's edge."""
    return coordinate + (coordinate < HOME) - (coordinate > HOME)


def calendar(last: int) -> Iterator[Rules]:
    """The rules that apply on each of the days 1 to `last`."""
    is_prime = sieve(last)
    fibonacci = set(fibonacci_numbers(last))
    for n in range(1, last + 1):
        odd = n % 2 == 1
        yield Rules(bool(is_prime[n]), odd, not odd, is_square(n), n in fibonacci, is_triangular(n))


def sieve(last: int) -> bytearray:
    """Eratosthenes' sieve: item n is 1 when n is prime, for n up to `last`."""
    is_prime = bytearray([0, 0]) + bytearray([1]) * (last - 1)
    for n in range(2, isqrt(last) + 1):
        if is_prime[n]:
            is_prime[n * n :: n] = bytes(len(range(n * n, last + 1, n)))
    return is_prime


def fibonacci_numbers(last: int) -> Iterator[int]:
    """1, 2, 3, 5, 8, ... up to `last`."""
    a, b = 1, 2
    while a <= last:
        yield a
        a, b = b, a + b


def is_square(n: int) -> bool:
    """Is n one of 1, 4, 9, 16, ...?"""
    return isqrt(n) ** 2 == n


def is_triangular(n: int) -> bool:
    """Is n one of 1, 3, 6, 10, ...? If n is k(k + 1)/2, then 8n + 1 is (2k + 1)²."""
    return is_square(8 * n + 1)
