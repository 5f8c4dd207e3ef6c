"""What a block's inputs and outputs mean. One line can seldom tell, so all are read together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from golfkit.authoring.importers.block.rows import BlockError, Row
from golfkit.authoring.importers.block.words import NUMBER, Word, masked, read_word, split_words
from golfkit.authoring.importers.problem import quoted
from golfkit.rules.compare import truth_of

THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
OTHER_TRUTHS = {"1": True, "0": False, "yes": True, "no": False}
AS_TEXT = "--arguments text (one string)"
AS_SPLIT = "--arguments split (several)"
AS_LIST = "--arguments list (one list)"
AS_CASES = "--arguments cases (a case each)"


@dataclass(frozen=True)
class Outputs:
    """`is_text` if they mix numbers with words or spaces, so that no one type fits them."""

    values: list[object]
    is_truthy: bool = False
    is_text: bool = False
    places: int | None = None  # The most decimal places, if any number has a fraction.


def one_value_a_row(rows: list[Row]) -> list[Row]:
    return [replace(row, given=word.text) for row in rows for word in split_words(row.given)]


def read_arguments(rows: list[Row], way: str) -> list[list[object]]:
    """With no `way`, a block that could be meant in two is refused."""
    if way == "text":
        words = (read_word(row.given) for row in rows)
        return [[word.value if word.is_quoted else word.text] for word in words]
    table = [_words(row, unwrap=way == "split") for row in rows]
    if not way:
        for row, cause in _doubts(rows, table):
            raise BlockError(row.line, f"{quoted(row.given)} {cause}")
    values = [[word.value for word in words] for words in table]
    return [[items] for items in values] if way == "list" else [items or [""] for items in values]


def _words(row: Row, unwrap: bool) -> list[Word]:
    words = split_words(row.given)
    if unwrap and is_tuple(row.given):
        words = split_words(row.given[1:-1])
    if broken := next((word for word in words if word.is_broken), None):
        raise BlockError(
            row.line,
            f"{quoted(broken.text)} is not a JSON or Python literal; mend its brackets and quotes, "
            f"or pass {AS_TEXT}",
        )
    return words


def is_tuple(text: str) -> bool:
    words = split_words(text)
    return text.startswith("(") and len(words) == 1 and isinstance(words[0].value, list)


def _doubts(rows: list[Row], table: list[list[Word]]) -> Iterator[tuple[Row, str]]:
    every = [word for words in table for word in words]
    is_ragged = len({len(words) for words in table}) > 1
    for row, words in zip(rows, table, strict=True):
        if THOUSANDS.fullmatch(row.given) and (is_ragged or ",0" in row.given):
            yield row, f"may be one number; remove its commas, or pass {AS_SPLIT}"
        has_bare = any(word.is_bare for word in words)
        if has_bare and (len(words) > 1 or words[0].text != row.given):
            yield row, f"may be one argument or more; pass {AS_TEXT} or {AS_SPLIT}"
        if not words and not any(word.is_bare or word.is_quoted for word in every):
            yield row, f'is an empty input; write it as "" or [], or pass {AS_TEXT}'
    several = [row for row, words in zip(rows, table, strict=True) if len(words) > 1]
    is_a_line_each = all(row.is_listed for row in rows) and len(rows) <= 2
    is_uniform = all(word.is_number for word in every) or all(word.is_quoted for word in every)
    if several and is_uniform and (is_ragged or is_a_line_each):
        ways = f"{AS_LIST}, {AS_SPLIT} or {AS_CASES if several[0].is_listed else AS_TEXT}"
        reason = ", and other lines have another number of values" if is_ragged else ""
        yield several[0], f"can be read in more than one way{reason}; pass {ways}"
    if any(word.is_bare for word in every) and not any(word.is_quoted for word in every):
        for row, words in zip(rows, table, strict=True):
            if any(not word.is_bare for word in words):
                yield row, f"may be text, as on other lines; pass {AS_TEXT} or {AS_SPLIT}"


def read_outputs(rows: list[Row], truthy: bool) -> Outputs:
    if truthy or any(row.wanted.lower() in ("truthy", "falsy", "falsey") for row in rows):
        return Outputs(list(map(_truth, rows)), is_truthy=True)
    words = [read_word(row.wanted) for row in rows]
    has_lists = any(not word.is_bare and word.text[0] in "[{" and word.value for word in words)
    has_numbers = any(word.is_number for word in words)
    has_text = any(word.is_quoted or (word.is_bare and word.text) for word in words)
    for row, word in zip(rows, words, strict=True):
        if word.is_broken and has_lists:
            cause = "is not a JSON or Python literal; mend its brackets and quotes"
            raise BlockError(row.line, f"{quoted(word.text)} {cause}")
        if THOUSANDS.fullmatch(word.text) and (has_numbers or ",0" in word.text):
            cause = "may be a number or a list; remove its commas, or add brackets"
            raise BlockError(row.line, f"{quoted(word.text)} {cause}")
        if not word.text and not has_text:
            raise BlockError(row.line, 'there is no output; write an empty one as "" or []')
    if any(word.is_bare for word in words):
        is_text = has_numbers or any(_is_spaced_numbers(word) for word in words)
        as_written = [word.value if word.is_quoted else word.text for word in words]
        values = [word.value for word in words] if has_lists else as_written
        return Outputs(values, is_text=is_text and not has_lists, places=_places(rows))
    if any(len(split_words(word.text)) > 1 for word in words):  # `1, 2` makes a list of `1`.
        lists = [w.value if isinstance(w.value, list) else [w.value] for w in words]
        return Outputs(list(lists), places=_places(rows))
    return Outputs([word.value for word in words], places=_places(rows))


def _truth(row: Row) -> bool:
    truth = OTHER_TRUTHS.get(row.wanted.lower(), truth_of(row.wanted.encode()))
    if truth is None:
        cause = "is neither Truthy nor Falsy, and a hole cannot mix those with other answers"
        raise BlockError(row.line, f"{quoted(row.wanted)} {cause}")
    return truth


def _is_spaced_numbers(word: Word) -> bool:
    return word.is_bare and bool(word.text) and all(p.is_number for p in split_words(word.text))


def _places(rows: list[Row]) -> int | None:
    """Only whole words count, so that a version or an address is not taken for a number."""
    words = (word for row in rows for word in re.split(r"[\s,:\[\](){}]+", masked(row.wanted)))
    numbers = (word.rstrip(".…").replace("\N{MINUS SIGN}", "-") for word in words)
    fractions = filter(NUMBER.fullmatch, numbers)
    places = [-int(Decimal(n).as_tuple().exponent) for n in fractions if _has_fraction(n)]
    return max(places, default=None)


def _has_fraction(number: str) -> bool:
    return bool(re.fullmatch(r"[^eE.]*+\.\d++([eE][-+]?\d{1,3})?|.*[eE]-\d{1,3}", number))
