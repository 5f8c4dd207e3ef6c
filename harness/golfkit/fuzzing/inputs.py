"""A hole's stream of new inputs, small ones first. The seed alone decides it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from golfkit.fuzzing.recorded_random import RecordedRandom
from golfkit.workspace.reference import Reference

LARGEST_SIZE = 100
DRAWS_PER_SIZE = 2
# After this many repeats in a row, the generator is taken to have no more to give.
MAX_REPEATS = 5000


@dataclass(frozen=True)
class Draw:
    """An input, with the size and the recording that make it, if it is a random one."""

    text: str
    size: int = 0
    recording: tuple[int, ...] = ()


def has_fresh_inputs(reference: Reference) -> bool:
    has_generator = reference.offers("random_input") or reference.offers("all_inputs")
    return has_generator and reference.offers("solve")


def draw(reference: Reference, rng: RecordedRandom, size: int) -> Draw:
    return Draw(reference.random_input(rng, size), size, tuple(rng.draws))


def every_draw(reference: Reference) -> Iterator[Draw]:
    return map(Draw, reference.all_inputs())


def random_draws(reference: Reference, seed: int) -> Iterator[Draw]:
    """Sizes rise to the largest, again and again. No input comes twice."""
    seen: set[int] = set()
    repeats = 0
    for index in count():
        size = 1 + index // DRAWS_PER_SIZE % LARGEST_SIZE
        drawn = draw(reference, RecordedRandom(f"{seed}/{index}"), size)
        if hash(drawn.text) not in seen:
            seen.add(hash(drawn.text))
            repeats = 0
            yield drawn
        elif (repeats := repeats + 1) > MAX_REPEATS:
            return
