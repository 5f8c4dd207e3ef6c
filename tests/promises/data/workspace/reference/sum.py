"""The reference solution. After changing it, run `golf generate`.

Only solve() is required. The others give `golf generate` and `golf fuzz` their inputs.
"""

from random import Random


def solve(text: str) -> str:
    """What an entry must print, given `text` on stdin. A bad input raises ValueError."""
    numbers = [int(word) for word in text.split()]
    if not numbers:
        raise ValueError("expected a line of whole numbers")
    return f"{sum(numbers)}\n"


def edge_inputs() -> dict[str, str]:
    """Inputs that chance would seldom draw, by name."""
    return {"one-number": "7\n", "cancelling": "5 -5\n", "negative": "-1 -2 -3\n"}


def random_input(rng: Random, size: int) -> str:
    """Draw only from `rng`. `size` runs from 1 to 100, and small sizes give small inputs."""
    numbers = (rng.randint(-10 * size, 10 * size) for _ in range(rng.randint(1, size)))
    return " ".join(map(str, numbers)) + "\n"
