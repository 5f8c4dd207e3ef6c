"""A random source that records its draws and can replay edited ones.

Whatever the draws, the hole's own generator turns them into a valid input. So an input is
shrunk by shrinking its draws, which is the idea behind Hypothesis.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

FLOAT_BITS = 53
# A generator that rejects draws may never finish on the zeros past the end of a recording.
MAX_DRAWS_PAST_END = 100_000


class Overrun(BaseException):
    """Not an `Exception`, so that it passes through the generator's own handlers."""


class RecordedRandom(Random):
    """Draws come from `seed` or else from `replay`. Lower numbers mean simpler choices."""

    def __init__(self, seed: str = "", replay: Sequence[int] | None = None) -> None:
        super().__init__(0)
        self._source = Random(seed)
        self._replay = replay
        self.draws: list[int] = []

    def getstate(self) -> tuple[Any, ...]:
        # Pickling uses this too, which is how it reaches a reference's process and returns.
        source = self._source.getstate() if self._replay is None else None
        return source, self._replay, self.draws.copy()

    def setstate(self, state: tuple[Any, ...]) -> None:
        source, self._replay, draws = state
        self.draws = draws.copy()
        if source:
            self._source.setstate(source)

    def _randbelow(self, bound: int) -> int:
        # `Random` builds randrange, choice, shuffle and sample on this method.
        position = len(self.draws)
        if self._replay is None:
            value = self._source.randrange(bound)
        elif position < len(self._replay):
            value = min(self._replay[position], bound - 1)
        elif position < len(self._replay) + MAX_DRAWS_PAST_END:
            value = 0
        else:
            raise Overrun
        self.draws.append(value)
        return value

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(1 << k)

    def random(self) -> float:
        return self.getrandbits(FLOAT_BITS) / (1 << FLOAT_BITS)
