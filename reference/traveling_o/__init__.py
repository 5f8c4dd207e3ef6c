"""The Traveling O."""

from .inputs import INPUTS
from .picture import draw
from .solution import solve

all_inputs = INPUTS.all_inputs
edge_inputs = INPUTS.edge_inputs
random_input = INPUTS.random_input
tidy = INPUTS.tidy

__all__ = ["all_inputs", "draw", "edge_inputs", "random_input", "solve", "tidy"]
