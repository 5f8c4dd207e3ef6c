"""Deciding whether an output matches the expected one. Everything is compared as bytes."""

import json
import re
from collections.abc import Callable
from itertools import zip_longest

from golfkit.model.holes import Comparison, Settings

NUMBER = re.compile(rb"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d{1,6})?")


def trimmed_lines(output: bytes) -> list[bytes]:
    """The lines without whitespace at their ends, and without empty lines at the end."""
    return [line.rstrip() for line in output.rstrip().split(b"\n")]


def _caseless_lines(output: bytes) -> list[str]:
    return [line.decode(errors="surrogateescape").casefold() for line in trimmed_lines(output)]


def _line_bag(output: bytes) -> tuple[list[bytes], range]:
    """The lines that are not empty, and how many empty ones there could be.

    One at the end may be padding, or a true line that happens to come last.
    """
    lines = [line.rstrip() for line in output.removesuffix(b"\n").split(b"\n")]
    inner = trimmed_lines(output).count(b"") if output.strip() else 0
    return sorted(filter(None, lines)), range(inner, lines.count(b"") + 1)


def _json_value(output: bytes) -> object:
    try:
        return json.loads(output)
    except (ValueError, RecursionError):
        return output  # No JSON value equals bytes.


_ESSENCE: dict[Comparison, Callable[[bytes], object]] = {
    Comparison.TRIMMED: trimmed_lines,
    Comparison.EXACT: bytes,
    Comparison.TOKENS: bytes.split,
    Comparison.CASELESS: _caseless_lines,
    Comparison.JSON: _json_value,
}


def matches(settings: Settings, expected: bytes, actual: bytes) -> bool:
    """Apply any comparison but `checker`, which belongs to the hole's reference."""
    if expected == actual:
        return True
    if settings.compare is Comparison.NUMBERS:
        pairs = zip_longest(expected.split(), actual.split(), fillvalue=b"")
        return all(tokens_match(settings, wanted, got) for wanted, got in pairs)
    if settings.compare is Comparison.UNORDERED:
        (wanted_lines, wanted_blanks), (lines, blanks) = map(_line_bag, (expected, actual))
        return wanted_lines == lines and not set(wanted_blanks).isdisjoint(blanks)
    essence = _ESSENCE[settings.compare]
    return essence(expected) == essence(actual)


def tokens_match(settings: Settings, expected: bytes, actual: bytes) -> bool:
    """Equal, or under `numbers` within the tolerance, which is relative above 1."""
    if expected == actual or settings.compare is not Comparison.NUMBERS:
        return expected == actual
    if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(actual)):
        return False
    # Floats would call 0.1 and 0.4 more than 0.3 apart, and 1e999 equal to 1e9999.
    from decimal import MAX_EMAX, Decimal, localcontext

    with localcontext(prec=60, Emax=MAX_EMAX):
        wanted, got = Decimal(expected.decode()), Decimal(actual.decode())
        return abs(wanted - got) <= Decimal(str(settings.tolerance)) * max(abs(wanted), Decimal(1))
