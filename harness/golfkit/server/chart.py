"""The geometry of the record over time. `parts/record.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

from golfkit.model.standings import Standing

WIDTH, HEIGHT = 480, 220
LEFT, RIGHT, TOP, BOTTOM = 52, 16, 16, 16
# The last record runs on for this share of the width, so that it shows as a step.
TAIL = 0.08


@dataclass(frozen=True)
class RecordChart:
    path: str
    points: list[tuple[float, float]]
    levels: list[tuple[float, int]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT


def record_chart(history: Sequence[Standing]) -> RecordChart | None:
    """`history` has ever shorter entries, oldest first."""
    steps = [(s.submitted.timestamp(), s.result.size.bytes) for s in history if s.submitted]
    if not steps:
        return None
    (first, longest), (last, shortest) = steps[0], steps[-1]

    def x(moment: float) -> float:
        share = (moment - first) / ((last - first) or 1)
        return round(LEFT + share * (1 - TAIL) * (WIDTH - LEFT - RIGHT), 1)

    def y(size: int) -> float:
        share = (longest - size) / (longest - shortest) if longest > shortest else 0.5
        return round(TOP + share * (HEIGHT - TOP - BOTTOM), 1)

    points = [(x(moment), y(size)) for moment, size in steps]
    turns = "".join(f"H{across}V{down}" for across, down in points[1:])
    levels = [(y(size), size) for size in sorted({longest, (longest + shortest) // 2, shortest})]
    return RecordChart(f"M{points[0][0]} {points[0][1]}{turns}H{WIDTH - RIGHT}", points, levels)
