"""The reference solution. After changing it, run `golf generate`.

An input is a JSON list of the function's arguments. Only solve() is required.
"""

import json
from itertools import accumulate
from random import Random


def solve(text: str) -> str:
    """What an entry's function must return, as JSON. A bad input raises ValueError."""
    match json.loads(text):
        case [list(numbers)] if all(isinstance(number, int) for number in numbers):
            return json.dumps(list(accumulate(numbers))) + "\n"
    raise ValueError("expected one argument, a list of whole numbers, as in [[1, 2, 3]]")


def edge_inputs() -> dict[str, str]:
    """Inputs that chance would seldom draw, by name."""
    return {"empty": "[[]]\n", "zeros": "[[0, 0, 0]]\n"}


def random_input(rng: Random, size: int) -> str:
    """Draw only from `rng`. `size` runs from 1 to 100, and small sizes give small inputs."""
    return json.dumps([[rng.randint(-size, size) for _ in range(rng.randint(1, size))]]) + "\n"
