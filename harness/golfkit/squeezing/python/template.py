"""Every spelling of one program, in a form that is quick to fill in.

Names and white space are stand-in bytes, so that renaming is one `bytes.translate`. A gap is a
stand-in for a space that is written only if its neighbours need it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_letters
from typing import NamedTuple

from golfkit.squeezing.python import choices
from golfkit.squeezing.python.code import Code, Span, Token
from golfkit.squeezing.python.operands import Operands
from golfkit.squeezing.python.scopes import Scopes, Variable
from golfkit.squeezing.python.spacing import is_keyword

LETTERS = ascii_letters + "_"

# Bytes, or a choice's number and what each of its ways writes.
Part = bytes | tuple[int, list[list["Part"]]]


class Spelling(NamedTuple):
    """A letter for each variable, a way for each choice, and the kind of white space."""

    names: bytes
    picks: bytes
    space: bytes = b" "


class Template:
    """For tightened code. Without `reorders`, operands stay where they are."""

    def __init__(self, code: Code, function: str, reorders: bool) -> None:
        self._code = code
        self._tokens = {token.start: token for token in code.tokens}
        spare = [bytes([byte]) for byte in range(255, 127, -1) if byte not in code.source]
        self._space, self._gap, self._edge, *spare = spare
        scopes = Scopes(code, function)
        self._name_variables(scopes, spare)

        offered = [*choices.brackets(code), *choices.quotes(code)]
        offered += choices.layouts(code, self._space)
        offered += choices.exchanges(code, Operands(code, scopes)) if reorders else []
        self._picks = bytearray()
        self.way_counts: list[int] = []
        self._kinds: dict[bytes, list[int]] = defaultdict(list)
        self._places: dict[int, list[tuple[int, int, list[choices.Way]]]] = defaultdict(list)
        for choice in offered:
            number = self._new_choice(
                choice.kind, max(map(len, choice.ways.values())), choice.first
            )
            for (start, end), ways in choice.ways.items():
                self._places[start].append((end, number, ways))
        self._expanded: dict[Span, list[Part]] = {}
        self._whole = self._expand((0, len(code.source)))
        self.kinds = list(self._kinds.values())
        self.first = Spelling(self._first_names, bytes(self._picks))
        word = rb"[A-Za-z_%s]" % (self._stand_ins + self._edge)
        self._needed_gap = re.compile(
            rb"%s(?:(?<=%s.)(?=%s?(?:%s|\d))|(?<=0.)(?=or))" % (self._gap, word, self._gap, word)
        )

    def text(self, spelling: Spelling) -> bytes:
        return self.fill(self.outline(spelling.picks), spelling)

    def outline(self, picks: bytes) -> bytes:
        """The text with its stand-ins."""
        pieces: list[bytes] = []

        def add(parts: list[Part]) -> None:
            for part in parts:
                if isinstance(part, bytes):
                    pieces.append(part)
                else:
                    add(part[1][picks[part[0]]])

        add(self._whole)
        return self._needed_gap.sub(self._space, b"".join(pieces))

    def fill(self, outline: bytes, spelling: Spelling) -> bytes:
        table = bytes.maketrans(self._stand_ins + self._space, spelling.names + spelling.space)
        return outline.translate(table, self._gap + self._edge)

    def _name_variables(self, scopes: Scopes, stand_ins: list[bytes]) -> None:
        """Those that have a letter already keep it at first. Any that cannot get one are left."""
        named: dict[Variable, str] = {}
        free = [variable for variable in dict.fromkeys(scopes.at.values()) if not variable.is_fixed]
        for variable in sorted(free, key=lambda each: len(each.name))[: len(stand_ins)]:
            taken = scopes.reserved | {named.get(rival, rival.name) for rival in variable.rivals}
            if letters := [c for c in (variable.name, *LETTERS) if len(c) == 1 and c not in taken]:
                named[variable] = letters[0]
        numbers = {variable: number for number, variable in enumerate(named)}
        self._first_names = "".join(named.values()).encode()
        self._stand_ins = b"".join(stand_ins[: len(named)])
        self._names = {place: stand_ins[n] for each, n in numbers.items() for place in each.places}
        # For each variable: those that it may not share a letter with, and the letters barred.
        self.rivals = [sorted(numbers[r] for r in each.rivals if r in named) for each in named]
        self.barred = [
            {ord(name) for name in kept if len(name) == 1}
            for each in named
            for kept in [scopes.reserved | {r.name for r in each.rivals if r not in named}]
        ]

    def _new_choice(self, kind: bytes, ways: int, first: int = 0) -> int:
        self._kinds[kind].append(len(self._picks))
        self._picks.append(first)
        self.way_counts.append(ways)
        return len(self._picks) - 1

    def _expand(self, piece: bytes | Span) -> list[Part]:
        if isinstance(piece, bytes):
            return [piece]
        if piece not in self._expanded:
            self._expanded[piece] = parts = list[Part]()
            for part in self._parts(*piece):
                if isinstance(part, bytes) and parts and isinstance(last := parts[-1], bytes):
                    parts[-1] = last + part
                else:
                    parts.append(part)
        return self._expanded[piece]

    def _parts(self, here: int, stop: int) -> Iterator[Part]:
        while here < stop:
            if places := [place for place in self._places[here] if place[0] <= stop]:
                here, number, ways = max(places)
                yield number, [[p for piece in way for p in self._expand(piece)] for way in ways]
            elif token := self._tokens.get(here):
                yield from self._token_parts(token)
                here = token.end
            else:
                is_indent = not self._code.source[:here].rpartition(b"\n")[2].strip()
                near = [t for t in self._tokens.values() if here in (t.end, t.start - 1)]
                yield self._space if is_indent or not any(map(is_keyword, near)) else b""
                here += 1

    def _token_parts(self, token: Token) -> list[Part]:
        if token.start in self._names:
            return [self._names[token.start]]
        if is_keyword(token):
            before = self._beside(self._code.source[: token.start][-1:], b"before " + token.text)
            after = self._beside(self._code.source[token.end :][:1], b"after " + token.text)
            return [before, token.text, after]
        if token.kind == "name" or token.text[:2].lower() == b"0x":
            return [self._edge, token.text, self._edge]
        # Of all numbers, only 0 needs a space before `or`. A gap here hides the others' last 0.
        return [token.text + self._gap * (token.kind == "number" and token.text != b"0")]

    def _beside(self, neighbour: bytes, kind: bytes) -> Part:
        """A space that is not needed may still make the text repeat."""
        if neighbour in b" \n:;":
            return self._gap
        return self._new_choice(kind, 2), [[self._gap], [self._space]]
