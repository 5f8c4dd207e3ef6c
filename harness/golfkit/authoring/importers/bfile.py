"""OEIS b-files: lines of `n a(n)`. See https://oeis.org/wiki/B-files."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from golfkit.authoring.importers.problem import Problem, notices, quoted, text_case
from golfkit.model.errors import GolfError
from golfkit.model.holes import Case, Settings

# A term stays text, since it may have more digits than `int` takes.
LINE = re.compile(r"([-+]?[0-9]{1,100})\s+(?:\+|(-))?([0-9]+)")
MANY_TERMS = 2000


def is_bfile(text: str, path: Path) -> bool:
    """By its name, or by most of its first lines."""
    contents = (line.partition("#")[0].strip() for line in io.StringIO(text))
    start = [bool(LINE.fullmatch(_plain(line))) for line in islice(filter(None, contents), 20)]
    is_named = re.match(r"b[0-9]{6}\b", path.name, re.IGNORECASE)
    is_all_comment = not start and re.search(r"#.*\w", text)
    return bool(is_named or is_all_comment) or (any(start) and 2 * sum(start) >= len(start))


def read_bfile(text: str, path: Path) -> Problem:
    found = re.match(r"[ab]([0-9]{6})\b", path.name, re.IGNORECASE)
    found = found or re.match(r"\s*#\s*A([0-9]{6})\b", text)
    if found:
        number = f"A{found[1]}"
        settings = Settings(number, f"OEIS {number}", f"https://oeis.org/{number}")
    else:
        settings = Settings(title="")
    return Problem(
        path, settings, _cases(text, path), "Read n from stdin, and print the term a(n)."
    )


def _cases(text: str, path: Path) -> Iterator[Case]:
    seen: dict[int, tuple[str, int]] = {}
    for line, index, term in _terms(text, path):
        first_term, first_line = seen.setdefault(index, (term, line))
        if term != first_term:
            raise GolfError(f"{path}, line {line}: a({index}) differs on line {first_line}")
        if line == first_line:
            yield text_case(f"term-{index}", str(index), term)
    if len(seen) > MANY_TERMS:
        hint = "every term is one run of each entry, so consider --first 100"
        notices.warning("%s has %s terms; %s", path, f"{len(seen):,}", hint)
    if gaps := [index + 1 for index in sorted(seen)[:-1] if index + 1 not in seen]:
        notices.warning("%s skips a(%d); check that no line is lost", path, gaps[0])


def _plain(line: str) -> str:
    return line.replace("\N{MINUS SIGN}", "-")


def _terms(text: str, path: Path) -> Iterator[tuple[int, int, str]]:
    for line, written in enumerate(io.StringIO(text), 1):
        if not (content := written.partition("#")[0].strip()):
            continue
        if not (match := LINE.fullmatch(_plain(content))):
            raise GolfError(
                f"{path}, line {line}: {quoted(content)} is not `n a(n)`; "
                "a b-file's line is two whole numbers with a space between, or starts with #; "
                "for any other file, pass --kind"
            )
        index, sign, digits = match.groups("")
        yield line, int(index), sign + digits.lstrip("0") if digits.strip("0") else "0"
