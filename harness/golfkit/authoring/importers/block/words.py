"""The values on one side of a case."""

import re
import warnings
from dataclasses import dataclass

from golfkit.rules.values import load_literal

# A quote opens a string only where a value could start, so an apostrophe is a letter.
STRING = r"""(?<![^\s,:\[({>=|`])(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|“[^“”]*+”|‘[^‘’]*+’)"""  # noqa: RUF001
TOKEN = re.compile(rf"(?P<string>{STRING})|[\[\](){{}},:]|\s+|[^\s\[\](){{}},:]+")
OPENERS, CLOSERS = "[({", "])}"
CURLY_QUOTES = "\N{LEFT DOUBLE QUOTATION MARK}\N{LEFT SINGLE QUOTATION MARK}"
NUMBER = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?")


@dataclass(frozen=True)
class Word:
    """A literal, or else bare text whose `value` is the text itself."""

    text: str
    value: object
    is_bare: bool

    @property
    def is_quoted(self) -> bool:
        return not self.is_bare and isinstance(self.value, str)

    @property
    def is_number(self) -> bool:
        return not self.is_bare and bool(NUMBER.fullmatch(_plain_number(self.text)))

    @property
    def is_broken(self) -> bool:
        """Whether it starts as a literal, and is none."""
        return self.is_bare and self.text.startswith((*OPENERS, '"'))


def read_word(text: str) -> Word:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python warns of an escape such as \d.
            return Word(text, load_literal(_as_literal(text)), is_bare=False)
    except ValueError:
        return Word(text, text, is_bare=True)


def split_words(text: str) -> list[Word]:
    """Commas and spaces part values, outside brackets and strings."""
    pieces: list[list[str]] = [[]]
    depth = 0
    for token in (match[0] for match in TOKEN.finditer(text)):
        depth += (token in OPENERS) - (token in CLOSERS)
        if depth <= 0 and (token == "," or token.isspace()):
            pieces.append([])
        else:
            pieces[-1].append(token)
    return [read_word("".join(piece)) for piece in pieces if piece]


def masked(text: str) -> str:
    """`text` with its strings blotted out, so that nothing inside them is taken for syntax."""
    return re.sub(STRING, lambda string: "_" * len(string[0]), text)


def _as_literal(text: str) -> str:
    """Mend what word processors and other languages do: curly quotes, and `[1 2]` for a list."""
    tokens: list[str] = []
    depth = 0
    for match in TOKEN.finditer(text):
        token = match[0]
        if token.isspace():
            continue
        if match["string"]:
            token = repr(token[1:-1]) if token[0] in CURLY_QUOTES else token
        elif re.match(r"-?0\d", token := _plain_number(token)) or re.search("[#'\"]", token):
            raise ValueError("digits with leading zeros, and stray marks, are text")
        if tokens and tokens[-1] not in (*OPENERS, ",", ":") and token not in (*CLOSERS, ",", ":"):
            if depth <= 0:
                raise ValueError("several values")
            tokens.append(",")
        depth += (token in OPENERS) - (token in CLOSERS)
        tokens.append(token)
    return "".join(tokens)


def _plain_number(text: str) -> str:
    """Without a typeset minus, a plus, or the dots after a decimal that goes on."""
    plain = text.replace("\N{MINUS SIGN}", "-").removeprefix("+")
    if re.match(r"-?\d++\.\d", plain):
        plain = plain.removesuffix("...").removesuffix("\N{HORIZONTAL ELLIPSIS}")
    return plain if NUMBER.fullmatch(plain) else text
