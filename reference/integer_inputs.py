"""The inputs of a hole that takes one integer, from 1 up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from .integer import read_integer
from .sampling import draw_integer, name_integers, ramp


@dataclass
class IntegerInputs:
    """`edge_classes` names the kinds of number at which a shortcut is likeliest to show."""

    last_published: int
    largest: int
    edge_classes: Callable[[], dict[str, list[int]]]

    def tidy(self, text: str) -> str:
        """`text` in the form that an entry gets."""
        return f"{read_integer(text, self.largest, f'{self.largest:,} for entries')}\n"

    def all_inputs(self) -> Iterator[str]:
        return (f"{n}\n" for n in range(1, self.largest + 1))

    def random_input(self, rng: Random, size: int) -> str:
        """A number that tends to be larger as `size` goes from 1 to 100."""
        return f"{draw_integer(rng, ramp(size, self.largest), self._landmarks)}\n"

    def edge_inputs(self) -> dict[str, str]:
        return name_integers(self.edge_classes(), range(self.last_published + 1, self.largest + 1))

    @cached_property
    def _landmarks(self) -> tuple[int, ...]:
        return tuple(n for members in self.edge_classes().values() for n in members)
