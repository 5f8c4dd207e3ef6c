"""Deciding whether an output matches the expected one. Everything is compared as bytes."""

import re
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from itertools import zip_longest

from golfkit.model.holes import Comparison, Settings
from golfkit.rules.values import load_json

NUMBER = re.compile(rb"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d{1,6})?")
TRUTHS = {b"true": True, b"truthy": True, b"false": False, b"falsy": False, b"falsey": False}


def trimmed_lines(output: bytes) -> list[bytes]:
    """The lines without whitespace at their ends, and without empty lines at the end."""
    return [line.rstrip() for line in output.rstrip().split(b"\n")]


def folded(output: bytes) -> bytes:
    return output.decode(errors="surrogateescape").casefold().encode(errors="surrogateescape")


def _line_bag(output: bytes) -> tuple[list[bytes], range]:
    """The lines that are not empty, and how many empty ones there could be.

    One at the end may be padding, or a true line that happens to come last.
    """
    lines = [line.rstrip() for line in output.removesuffix(b"\n").split(b"\n")]
    inner = trimmed_lines(output).count(b"") if output.strip() else 0
    return sorted(filter(None, lines)), range(inner, lines.count(b"") + 1)


def truth_of(output: bytes) -> bool | None:
    """What a case of a truthy hole expects, or None if it does not say."""
    return TRUTHS.get(output.strip().lower())


def matches(settings: Settings, expected: bytes, actual: bytes) -> bool:
    """Apply any comparison but `checker`, which belongs to the hole's reference."""
    if expected == actual:
        return True
    if settings.compare is Comparison.JSON:
        try:
            return values_match(settings, load_json(expected), load_json(actual))
        except (ValueError, RecursionError):
            return False
    if settings.ignore_case or settings.compare is Comparison.CASELESS:
        expected, actual = folded(expected), folded(actual)
    match settings.compare:
        case Comparison.TRIMMED | Comparison.CASELESS:
            return trimmed_lines(expected) == trimmed_lines(actual)
        case Comparison.TOKENS:
            return expected.split() == actual.split()
        case Comparison.NUMBERS:
            pairs = zip_longest(expected.split(), actual.split(), fillvalue=b"")
            return all(tokens_match(settings, wanted, got) for wanted, got in pairs)
        case Comparison.UNORDERED:
            (wanted_lines, wanted_blanks), (lines, blanks) = map(_line_bag, (expected, actual))
            return wanted_lines == lines and not set(wanted_blanks).isdisjoint(blanks)
        case Comparison.TRUTHY:
            return truth_of(expected) == truth_of(actual)
    return expected == actual


def tokens_match(settings: Settings, expected: bytes, actual: bytes) -> bool:
    """Whether two words are the same, or are numbers within the hole's tolerance."""
    if expected == actual or (settings.ignore_case and folded(expected) == folded(actual)):
        return True
    if not (settings.tolerances and NUMBER.fullmatch(expected) and NUMBER.fullmatch(actual)):
        return False
    return _is_close(settings.tolerances, Decimal(expected.decode()), Decimal(actual.decode()))


def values_match(settings: Settings, expected: object, actual: object) -> bool:
    """Whether two JSON values are the same, under the hole's tolerance and rule for case."""
    if expected == actual:
        return True
    match expected, actual:
        case list(wanted), list(got):
            return len(wanted) == len(got) and all(
                values_match(settings, *pair) for pair in zip(wanted, got, strict=True)
            )
        case dict(wanted), dict(got):
            return wanted.keys() == got.keys() and all(
                values_match(settings, wanted[key], got[key]) for key in wanted
            )
        case str(wanted), str(got):
            return settings.ignore_case and wanted.casefold() == got.casefold()
        case (int() | float() | Decimal() as wanted, int() | float() | Decimal() as got):
            return _numbers_match(settings, _decimal(wanted), _decimal(got))
    return False


def _decimal(number: float | Decimal) -> Decimal:
    """A float as it was written, not as its binary approximation."""
    return Decimal(repr(number) if isinstance(number, float) else number)


def _numbers_match(settings: Settings, expected: Decimal, actual: Decimal) -> bool:
    if not (expected.is_finite() and actual.is_finite()):
        return expected.is_nan() and actual.is_nan()
    return _is_close(settings.tolerances, expected, actual) if settings.tolerances else False


def _is_close(tolerances: tuple[float, float], expected: Decimal, actual: Decimal) -> bool:
    # Floats would call 0.1 and 0.4 more than 0.3 apart, and 1e999 equal to 1e9999.
    absolute, relative = map(_decimal, tolerances)
    with localcontext(prec=60, Emax=MAX_EMAX, Emin=MIN_EMIN):
        return abs(expected - actual) <= max(absolute, relative * abs(expected))
