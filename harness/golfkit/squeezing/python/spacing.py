"""Which spaces and brackets Python needs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from keyword import iskeyword

from golfkit.squeezing.python.code import Code, Span, Token, read

WORD = re.compile(rb"[\w\x80-\xff]")
# Python takes these straight after a number.
AFTER_NUMBERS = (b"and", b"else", b"for", b"if", b"in", b"is", b"not", b"or")


def is_keyword(token: Token) -> bool:
    return token.kind == "name" and iskeyword(token.text.decode())


def needs_space(left: Token, right: Token) -> bool:
    if left.kind == "number":
        if right.text in AFTER_NUMBERS:
            is_hex = left.text[:2].lower() == b"0x"
            return (left.text, right.text) == (b"0", b"or") or (is_hex and right.text < b"g")
        return right.text == b"." or bool(WORD.match(right.text))
    if left.kind == "name" and right.kind == "string" and not is_keyword(left):
        return True
    return left.kind == "name" and bool(WORD.match(right.text))


def lines(code: Code) -> Iterator[tuple[int, list[Token]]]:
    """Each logical line's depth and tokens."""
    indents, line = [0], list[Token]()
    for token in (*code.tokens, Token("newline", b"\n", len(code.source))):
        if token.kind != "newline":
            line.append(token)
        elif line:
            margin = code.source[: line[0].start].rpartition(b"\n")[2]
            indent = len(margin.expandtabs())
            indents = [*(outer for outer in indents if outer < indent), indent]
            yield len(indents) - 1, line
            line = []


def tightened(code: Code) -> bytes:
    """With no comment, no space that can go, and indents of one space."""
    return b"\n".join(b" " * depth + _joined(line) for depth, line in lines(code))


def without_idle_brackets(code: Code, within: Span | None = None) -> bytes:
    """Without the parentheses that make no difference to the tree."""
    start, end = within or (0, len(code.source))
    tokens, opened, pairs = code.tokens, [], []
    for number, token in enumerate(tokens):
        if token.text == b"(":
            opened.append(number)
        elif token.text == b")":
            first = opened.pop()
            before = tokens[first - 1]
            is_call = first and before.kind == "name" and not is_keyword(before)
            if not is_call and start <= tokens[first].start and token.end <= end:
                pairs.append((tokens[first].start, token.start))
    edits, best = dict[Span, bytes](), code
    for opening, closing in pairs:
        is_first = not code.source[:opening].rpartition(b"\n")[2].strip(b" (")
        # A space keeps two words apart, but would add to an indent.
        more = {(opening, opening + 1): b"" if is_first else b" ", (closing, closing + 1): b" "}
        if (other := read(code.edited(edits | more))) and other.meaning == code.meaning:
            edits, best = edits | more, other
    return tightened(best)


def _joined(line: list[Token]) -> bytes:
    gaps = [b" " * needs_space(*pair) for pair in pairwise(line)]
    return b"".join(token.text + gap for token, gap in zip(line, [*gaps, b""], strict=True))
