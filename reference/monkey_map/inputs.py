"""The inputs, fitted to this hole's edge rule."""

from random import Random

from ..monkey.designs import designed_inputs
from ..monkey.sweeps import random_input_or_sweep
from .solution import edge_rule


def edge_inputs() -> dict[str, str]:
    """Every layout, the ends of every range, and walls where they are easiest to get wrong."""
    return designed_inputs(edge_rule)


def random_input(rng: Random, size: int) -> str:
    return random_input_or_sweep(rng, size, edge_rule)
