"""Read an input that is one positive integer."""

import re

from .lines import filled_lines

LONGEST_INPUT = 100_000


def read_integer(text: str, largest: int, limit: str = "") -> int:
    """The integer from 1 to `largest` in `text`. `limit` words a bound too long to print."""
    words = (
        (line, word)
        for line in filled_lines(text, LONGEST_INPUT)
        for word in re.finditer(r"[^ \t]+", line.text)
    )
    if (first := next(words, None)) is None:
        raise ValueError("the input is empty: expected one whole number")
    line, word = first
    if re.fullmatch(r"0+|-[0-9]+", word[0]):
        raise line.error(word.start(), "the number must be at least 1")
    if stray := re.search(r"[^0-9]", word[0]):  # int() alone takes "1_0" and other scripts' digits
        raise line.stray(word.start() + stray.start(), "a whole number has only the digits 0 to 9")
    digits = word[0].lstrip("0")
    if len(digits) > len(str(largest)) or int(digits) > largest:
        raise line.error(word.start(), f"the number is past the limit of {limit or f'{largest:,}'}")
    if extra := next(words, None):
        line, word = extra
        raise line.error(word.start(), "expected one number and nothing after it")
    return int(digits)
