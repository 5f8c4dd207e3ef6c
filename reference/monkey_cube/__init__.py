"""Monkey Map, on a board folded into a cube."""

from ..monkey.entries import tidy
from ..monkey.generate import random_input
from .inputs import edge_inputs
from .picture import draw
from .solution import solve

__all__ = ["draw", "edge_inputs", "random_input", "solve", "tidy"]
