"""The designed inputs, fitted to this hole's edge rule."""

from ..monkey.designs import designed_inputs
from .solution import edge_rule


def edge_inputs() -> dict[str, str]:
    """Every layout, the ends of every range, and walls where they are easiest to get wrong."""
    return designed_inputs(edge_rule)
