"""The reference solution. After changing it, run `golf generate`.

An input is the entry's arguments, quoted as in a shell. Only solve() is required.
"""

import shlex
from random import Random
from string import ascii_lowercase


def solve(text: str) -> str:
    """What an entry must print. A bad input raises ValueError."""
    return "".join(f"{argument[::-1]}\n" for argument in shlex.split(text))


def edge_inputs() -> dict[str, str]:
    """Inputs that chance would seldom draw, by name."""
    return {"palindrome": "level\n", "with-a-space": "'hole in' one\n"}


def random_input(rng: Random, size: int) -> str:
    """Draw only from `rng`. `size` runs from 1 to 100, and small sizes give small inputs."""
    lengths = [rng.randint(1, 8) for _ in range(rng.randint(1, size))]
    return shlex.join("".join(rng.choices(ascii_lowercase, k=n)) for n in lengths) + "\n"
