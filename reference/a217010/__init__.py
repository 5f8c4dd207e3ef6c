"""OEIS A217010."""

from .inputs import all_inputs, edge_inputs, random_input, tidy
from .picture import draw
from .solution import solve

__all__ = ["all_inputs", "draw", "edge_inputs", "random_input", "solve", "tidy"]
