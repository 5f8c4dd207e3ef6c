"""The reference solution and the checker. After changing them, run `golf generate`."""

from random import Random


def solve(text: str) -> str:
    """One right answer. A bad input raises ValueError."""
    number = int(text)
    for divisor in range(2, number):
        if number % divisor == 0:
            return f"{divisor}\n"
    raise ValueError("expected a number with a divisor other than 1 and itself")


def check(text: str, expected: str, actual: str) -> bool:
    """Whether `actual` is right too. A ValueError, as from int(), means that it is not."""
    number, divisor = int(text), int(actual)
    return 1 < divisor < number and number % divisor == 0


def check_source(source: str, language: str) -> None:
    """Optional: raise ValueError with the reason, if an entry's source breaks a rule."""
    if "%" in source:
        raise ValueError("the source holds a %")


def random_input(rng: Random, size: int) -> str:
    """Draw only from `rng`. `size` runs from 1 to 100, and small sizes give small inputs."""
    return f"{rng.randint(2, size + 2) * rng.randint(2, size + 2)}\n"
