"""The shape of a record's fall. A template draws it, since matplotlib's SVG needs inline styles."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from golfkit.model.standings import Standing

MARGIN = 8  # Percent of the height, above the first size and below the last.


@dataclass(frozen=True)
class Plot:
    """`points` are percentages of the width and the height, from the top left."""

    points: list[tuple[float, float]]
    start: datetime
    end: datetime


def plot_history(history: Sequence[Standing], end: datetime | None = None) -> Plot:
    """From the first record to `end`, or else to the last."""
    times = [standing.submitted for standing in history if standing.submitted]
    sizes = [standing.result.size.bytes for standing in history]
    start, end = times[0], max(times[-1], end or times[-1])
    span, fall = (end - start).total_seconds() or 1, sizes[0] - sizes[-1] or 1
    points = [
        (
            round(100 * (time - start).total_seconds() / span, 2),
            round(MARGIN + (100 - 2 * MARGIN) * (sizes[0] - size) / fall, 2),
        )
        for time, size in zip(times, sizes, strict=True)
    ]
    return Plot(points, start, end)
