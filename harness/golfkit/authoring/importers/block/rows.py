"""Cutting a block into cases, each with the text of its input and of its output."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from golfkit.authoring.importers.block.words import masked, read_word, split_words
from golfkit.authoring.importers.problem import quoted

ARROW = r"(?<!-)-++>|(?<!=)=++>|[→⇒↦⟶⟹➞➔➜⟼]"
# These part an input from its output only under a heading, or when the person says so.
SEPARATORS = {
    "|": r"\|",
    "==": "==",
    "=": "=",
    "tab": r"\t++",
    ":": ":",
    "spaces": r"(?<!\s)\s{2,}+",
    ";": ";",
    ",": ",",
}
SECTION = re.compile(
    r"[#*_/ ]*+(?:(truthy|fals[e]?y)(?: (?:test ?)?(?:cases|inputs|examples|values))?[*_ ]*+(?::|$)"
    r"|(true|false)(?: (?:test ?)?cases)?[*_ ]*+:)[*_]*+(.*)",
    re.IGNORECASE,
)
LABEL = re.compile(r"\**(?:(in)(?:put)?|out(?:put)?)\**:\**(.*)", re.IGNORECASE)
OUTPUT_HEADING = re.compile(
    r"\W*+(expected( \w+)?|outputs?|out|results?|answers?|returns?|[a-z]\([a-z, ]+\))\W*",
    re.IGNORECASE,
)
# Fences, rules, comments and titles.
FURNITURE = re.compile(
    r"(```|~~~).*|</?(pre|code)>(</?(pre|code)>)?|[-=|:+ ]{3,}|(#+|//)( .*)?|<!--.*-->"
    r"|\W*+(some |more )?(test ?cases?|examples?)\W*",
    re.IGNORECASE,
)
FORMS = """a case is one line, in any of these forms:
  [1, 2, 3] -> 6
  "abc", 2 => "abcabc"    # several arguments, and a comment
  hello → olleh
  4                       under a line `Truthy:` or `Falsy:`"""


class BlockError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


@dataclass(frozen=True)
class Row:
    line: int
    given: str
    wanted: str
    note: str = ""
    is_listed: bool = False  # Under `Truthy:` or `Falsy:`.


def is_block(text: str) -> bool:
    lines = [line for _, line in _content(text)]
    labels = {bool(label[1]) for label in map(LABEL.fullmatch, lines) if label}
    has_marks = any(
        re.search(ARROW, _before_hash(line)) or SECTION.fullmatch(line) for line in lines
    )
    return has_marks or len(labels) == 2 or bool(lines and _heading_separator(lines[0]))


def _before_hash(line: str) -> str:
    """A b-file may have arrows in its comments."""
    return re.split(r"(?:^|\s)#", masked(line), maxsplit=1)[0]


def common_separator(text: str) -> tuple[int, str] | None:
    """What stands once in every line of a text with no arrows, and the first such line."""
    lines = list(_content(text))
    for name, pattern in SEPARATORS.items() if len(lines) > 1 else ():
        if all(len(re.findall(pattern, masked(line))) == 1 for _, line in lines):
            return lines[0][0], name
    return None


def read_rows(text: str, arrow: str, is_text: bool) -> list[Row]:
    """`arrow` is `first`, `last`, a separator of the person's own, or empty."""
    lines = list(_content(text) if is_text else _joined(_content(text)))
    if arrow not in ("", "first", "last"):
        pattern = SEPARATORS.get(arrow, re.escape(arrow))
    else:
        pattern = (lines and _heading_separator(lines[0][1])) or ARROW
    rows = list(_rows(lines, re.compile(pattern), arrow))
    return rows[1:] if rows and _is_heading(rows[0], rows[1:]) else rows


def _content(text: str) -> Iterator[tuple[int, str]]:
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        if len(line) > 2 and line[0] == line[-1] == "|" and line.count("|") == 3:
            line = line[1:-1].strip()  # A row of a Markdown table.
        if line and (SECTION.fullmatch(line) or not FURNITURE.fullmatch(line)):
            yield number, line


def _joined(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A list may go on over several lines, as a matrix does."""
    first, parts, depth = 0, [], 0
    for number, line in lines:
        first = first or number
        parts.append(line)
        depth += masked(line).count("[") - masked(line).count("]")
        if depth <= 0 or not line.endswith((",", "[", "]")):
            yield first, " ".join(parts)
            first, parts, depth = 0, [], 0
    if parts:
        yield first, " ".join(parts)


def _heading_separator(line: str) -> str:
    if not re.search(ARROW, line) and not LABEL.fullmatch(line):
        for pattern in SEPARATORS.values():
            sides = re.split(pattern, line)
            if len(sides) == 2 and OUTPUT_HEADING.fullmatch(sides[1]):
                return pattern
    return ""


def _rows(lines: list[tuple[int, str]], separator: re.Pattern[str], arrow: str) -> Iterator[Row]:
    truth = ""
    remaining = iter(lines)
    for number, written in remaining:
        line = written
        if (section := SECTION.fullmatch(line)) and not separator.search(section[3]):
            truth = "Truthy" if (section[1] or section[2]).lower().startswith("t") else "Falsy"
            if not (line := section[3].strip()):
                continue
        marks = list(separator.finditer(masked(line)))
        if (label := LABEL.fullmatch(line)) and label[1] and not marks:
            answer = LABEL.fullmatch(next(remaining, (0, ""))[1])
            if not answer or answer[1]:
                raise BlockError(number, "`Input:` and its value need `Output:` on the next line")
            yield _row(number, label[2], answer[2])
        elif marks:
            yield _cut(number, line, marks, arrow)
        elif truth:
            given, note = _without_comment(line)
            yield Row(number, _unwrapped(given), truth, note, is_listed=True)
        elif not line.startswith(("#", "//")):
            raise BlockError(number, f"{quoted(line)} has no arrow between an input and an output")


def _cut(number: int, line: str, marks: list[re.Match[str]], arrow: str) -> Row:
    end = len(line) - len(_without_comment(line[marks[0].end() :].strip())[1])
    marks = [mark for mark in marks if mark.start() < end]
    if len(marks) > 1 and arrow not in ("first", "last"):
        raise BlockError(
            number,
            f"{quoted(line)} has {len(marks)} arrows; "
            "pass --arrow first or --arrow last, or put the text in quotes",
        )
    mark = marks[-1 if arrow == "last" else 0]
    return _row(number, line[: mark.start()], line[mark.end() :])


def _row(number: int, given: str, rest: str) -> Row:
    wanted, note = _without_comment(rest.strip())
    if wanted.endswith((",", ";")) and not read_word(wanted[:-1]).is_bare:
        wanted = wanted[:-1]
    row = Row(number, _unwrapped(given.strip()), _unwrapped(wanted), note)
    if call := re.fullmatch(r"(?:f|a)\((.*)\)", row.given):
        return replace(row, given=call[1].strip())
    return row


def _without_comment(text: str) -> tuple[str, str]:
    """After a literal, a remark in brackets is a comment too. Text made of # has none."""
    mark = re.search(r"\s(#|//|\()", masked(text))
    if not mark:
        return text, ""
    head, tail = text[: mark.start()].rstrip(), text[mark.start(1) :]
    is_literal = not read_word(_unwrapped(head).rstrip(",;")).is_bare
    if mark[1] == "(":
        is_comment = is_literal and read_word(tail).is_bare and tail.endswith(")")
    else:
        is_comment = is_literal or (tail.startswith(f"{mark[1]} ") and mark[1] not in head)
    return (head, tail.removeprefix("#").removeprefix("//").strip()) if is_comment else (text, "")


def _unwrapped(text: str) -> str:
    code = re.fullmatch(r"(?:[-*] )?`([^`]+)`", text)
    return code[1] if code else text


def _is_heading(first: Row, rest: list[Row]) -> bool:
    """It names the output, or it has words where every other row has literals."""

    def has_words(text: str) -> bool:
        return any(word.is_bare for word in split_words(text))

    if first.is_listed or not rest or not (has_words(first.given) and has_words(first.wanted)):
        return False
    if OUTPUT_HEADING.fullmatch(first.wanted):
        return True
    return len(rest) > 1 and not any(has_words(r.given) or has_words(r.wanted) for r in rest)
