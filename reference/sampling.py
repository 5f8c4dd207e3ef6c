"""What the input generators share.

The fuzzer shrinks an input by replaying its generator with lower draws, so in every generator a
low draw means something simple, and nothing is drawn again until it fits.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random


def ramp(size: int, top: int, power: int = 2) -> int:
    """A bound that is 1 at size 1 and `top` at size 100. A higher power stays low for longer."""
    climbed: int = min(max(size, 1), 100) ** power - 1
    whole: int = 100**power - 1
    return 1 + ((top - 1) * climbed + whole - 1) // whole


def happens(rng: Random, chance: float) -> bool:
    """True with the given chance, and false on a low draw."""
    return rng.random() >= 1 - chance


def draw_integer(rng: Random, top: int, landmarks: Sequence[int]) -> int:
    """An integer from 1 to `top`, one time in four rounded down to a landmark."""
    n = rng.randint(1, top)
    if happens(rng, 1 / 4):
        return max((landmark for landmark in landmarks if landmark <= n), default=n)
    return n


def name_integers(classes: Mapping[str, Iterable[int]], wanted: range) -> dict[str, str]:
    """One case for each wanted integer, in rising order, named after its first class."""
    names: dict[int, str] = {}
    for name, members in classes.items():
        for n in members:
            names.setdefault(n, f"{name}-{n}")
    return {names[n]: f"{n}\n" for n in sorted(names) if n in wanted}
