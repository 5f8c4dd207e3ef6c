"""What every way of squeezing gives and takes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple


class Candidate(NamedTuple):
    """A source, and the names of the steps that made it from the original."""

    source: bytes
    steps: tuple[str, ...] = ()

    def after(self, step: str, source: bytes) -> "Candidate":
        return Candidate(source, (*self.steps, step))


class Rewrite(NamedTuple):
    """`apply` gives a whole new source for each place where the rewrite could be made."""

    name: str
    apply: Callable[[bytes], Iterator[bytes]]


Check = Callable[[Candidate], bool]
