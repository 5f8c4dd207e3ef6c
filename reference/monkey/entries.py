"""What entries must handle, which is less than the references do."""

from .cube import Z, fold
from .notes import Notes, read_notes, write_notes

LONGEST_SIDE = 50
MOST_NUMBERS = 2_001
LARGEST_NUMBER = 200
MOST_STEPS = 60_000


def tidy(text: str) -> str:
    """`text` in the form that an entry gets."""
    notes = read_notes(text)
    for promise, kept in promises(notes).items():
        if not kept:
            raise ValueError(f"outside the range for entries: {promise}")
    return write_notes(notes)


def promises(notes: Notes) -> dict[str, bool]:
    """What the statement promises entries, and whether `notes` keep to it."""
    side = fold(notes.board)[Z].side
    numbers = [move for move in notes.path if isinstance(move, int)]
    alternates = numbers == list(notes.path[::2]) and isinstance(notes.path[-1], int)
    return {
        f"the side must be at most {LONGEST_SIDE}": side <= LONGEST_SIDE,
        "some row must start in column 1": any(row == row.lstrip() for row in notes.board.rows),
        "numbers and turns must alternate, with a number first and last": alternates,
        f"the path must have at most {MOST_NUMBERS:,} numbers": len(numbers) <= MOST_NUMBERS,
        f"each number must be at most {LARGEST_NUMBER}": max(numbers, default=0) <= LARGEST_NUMBER,
        f"the numbers must add up to at most {MOST_STEPS:,}": sum(numbers) <= MOST_STEPS,
    }
