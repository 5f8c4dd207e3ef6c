"""Split an input into lines, however it was saved, and point at faults in them."""

from typing import NamedTuple

MOST_LINES = 100_000


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    def error(self, offset: int, cause: str) -> ValueError:
        """An error about the character at `text[offset]`."""
        return ValueError(f"line {self.number}, column {offset + 1}: {cause}")

    def stray(self, offset: int, rule: str) -> ValueError:
        """An error that names the character at `text[offset]` and the rule that it breaks."""
        character = self.text[offset]
        found = {"\t": "a tab", " ": "a space"}.get(character, repr(character))
        return self.error(offset, f"found {found}, but {rule}")


def filled_lines(text: str, longest: int) -> list[Line]:
    """The lines that hold something, without the blanks at their ends."""
    if len(text) > longest:
        raise ValueError(f"the input is longer than the limit of {longest:,} characters")
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise ValueError(f"the input is longer than the limit of {MOST_LINES:,} lines")
    trimmed = (line.rstrip(" \t") for line in text.split("\n"))
    return [Line(number, line) for number, line in enumerate(trimmed, 1) if line]
