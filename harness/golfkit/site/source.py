"""An entry's source as HTML, with every byte accounted for."""

import re
from functools import cache
from html import escape
from itertools import groupby

from markupsafe import Markup
from pygments import token
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from golfkit.model.holes import KIB
from golfkit.model.results import Entry
from golfkit.support.text import as_text, visible

MAX_SHOWN_BYTES = 128 * KIB
MAX_HIGHLIGHTED_BYTES = 4 * KIB  # Some lexers take quadratic time on odd code.
CLASSES = {
    token.Comment: "comment",
    token.Keyword: "keyword",
    token.Operator.Word: "keyword",
    token.Name.Builtin: "builtin",
    token.Literal: "literal",
}


def render_source(entry: Entry) -> Markup:
    text = as_text(entry.source[:MAX_SHOWN_BYTES])
    body = text.rstrip(" ")
    is_short = len(entry.source) <= MAX_HIGHLIGHTED_BYTES
    runs = _runs(body, _lexer(entry.language.highlight if is_short else "text"))
    spans = (_span(name, re.sub(r"[^ -~]", _unusual, escape(run))) for name, run in runs)
    return Markup("".join(spans) + _span("byte", r"\x20") * (len(text) - len(body)))


def _runs(text: str, lexer: Lexer) -> list[tuple[str, str]]:
    """Stretches of `text`, each with its class. `get_tokens` would alter BOMs and line ends."""
    classed = [(_class(kind), value) for _, kind, value in lexer.get_tokens_unprocessed(text)]
    if "".join(value for _, value in classed) != text:  # Some lexers drop or reorder text.
        return [("", text)]
    groups = groupby(classed, key=lambda pair: pair[0])
    return [(name, "".join(value for _, value in group)) for name, group in groups]


def _class(kind: tuple[str, ...]) -> str:
    """A kind of token is a path, such as Literal.String.Double."""
    return next((name for known, name in CLASSES.items() if kind[: len(known)] == known), "")


@cache
def _lexer(name: str) -> Lexer:
    try:
        return get_lexer_by_name(name)
    except ClassNotFound:
        return get_lexer_by_name("text")


def _unusual(match: re.Match[str]) -> str:
    if match[0] == "\n":
        return _span("newline", "") + "\n"
    shown = visible(match[0])
    return shown if shown == match[0] else _span("byte", shown)


def _span(name: str, html: str) -> str:
    return f'<span class="{name}">{html}</span>' if name else html
