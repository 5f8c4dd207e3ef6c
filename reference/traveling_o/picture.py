"""The world day by day, in the challenge's own letters."""

from ..integer import read_integer
from .solution import FIRST_SIZE, HOME, Day, journey

LAST_DAY = 2_000
WORLD, TRAVELLER = "X", "O"


def draw(text: str) -> dict[str, object]:
    """The start, then a frame for the end of each day."""
    last = read_integer(text, LAST_DAY, f"{LAST_DAY:,} for a picture")
    start = frame(HOME, HOME, FIRST_SIZE, FIRST_SIZE, day="start", rules="none")
    return {
        "frames": [start, *map(evening, journey(last))],
        "tones": {WORLD: "faint", TRAVELLER: "accent"},
        "legend": f"{TRAVELLER} is the traveller at the end of the day, after the rules named.",
    }


def evening(day: Day) -> dict[str, object]:
    fired = ", ".join(rule for rule, applies in day.rules._asdict().items() if applies)
    rules = fired.replace("fibonacci", "Fibonacci")
    return frame(day.x, day.y, day.width, day.height, day=str(day.number), rules=rules)


def frame(x: int, y: int, width: int, height: int, day: str, rules: str) -> dict[str, object]:
    return {
        "grid": [WORLD * width] * height,
        "set": [(y, x, TRAVELLER)],
        "marks": [(y, x)],
        "facts": {"day": day, "x y": f"{x} {y}", "world": f"{width} by {height}", "rules": rules},
    }
