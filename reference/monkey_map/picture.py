"""The trail on the flat board."""

from ..monkey.picture import LEGEND, TONES, read_small_notes, trail
from .solution import edge_rule


def draw(text: str) -> dict[str, object]:
    """The start, then a frame for each move."""
    notes = read_small_notes(text)
    frames = trail(notes, edge_rule(notes.board), notes.board.rows)
    return {"frames": frames, "tones": TONES, "show": "last", "legend": LEGEND}
