"""Monkey Map, on a flat board that wraps."""

from ..monkey.entries import tidy
from .inputs import edge_inputs, random_input
from .picture import draw
from .solution import solve

__all__ = ["draw", "edge_inputs", "random_input", "solve", "tidy"]
