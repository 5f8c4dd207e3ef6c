"""Checking what a reference's `draw` returns. docs/pictures.md describes the format."""

import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import Any

from golfkit.model.errors import HoleError
from golfkit.pictures.picture import TONES, Cell, Frame, Picture
from golfkit.support.text import visible
from golfkit.support.toml import suggestion

MAX_FRAMES = 20_000
MAX_SIDE = 500
MAX_CHANGES = 1_000_000
MAX_CELL_CHARS = 16
MAX_WORDS_CHARS = 500


class _FormatError(Exception):
    """Each enclosing part adds its name on the way up."""


def read_picture(hole: str, data: object) -> Picture:
    """All text in the result is safe to show."""
    try:
        return _picture(data if isinstance(data, dict) else {"frames": data})
    except _FormatError as fault:
        raise HoleError(f"{hole}: the reference's draw() gave a bad picture: {fault}") from None


def _picture(data: object) -> Picture:
    fields = _dict(data, "frames", "legend", "lines", "show", "tones")
    with _part("frames"):
        given = _list(fields.get("frames"), MAX_FRAMES)
        _require(given, "at least one frame", given)
    sheet, frames = _Sheet(), []
    for number, frame in enumerate(given):
        with _part(f"frame {number}"):
            frames.append(_frame(frame, sheet))
    with _part("lines"):
        size = max(frame.rows for frame in frames), max(frame.columns for frame in frames)
        lines = _list(fields.get("lines", ()), MAX_CHANGES)
        links = frozenset(link for line in lines for link in _links(line, size))
    with _part("tones"):
        tones = {_cell_text(text): tone for text, tone in _dict(fields.get("tones", {})).items()}
        for tone in tones.values():
            _require(tone in TONES, f"one of {', '.join(TONES)}", tone)
    with _part("show"):
        show = fields.get("show", "all")
        _require(show in ("all", "last"), "all or last", show)
    with _part("legend"):
        legend = _text(fields.get("legend", ""), MAX_WORDS_CHARS)
    return Picture(frames, links, tones, legend, last_only=show == "last")


class _Sheet:
    """The grid as it stands, which turns whole grids and single cells alike into changes."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self.size = (0, 0)
        self._changes: dict[Cell, str] = {}
        self._allowance = MAX_CHANGES

    def replace(self, rows: list[list[str]]) -> None:
        self.size = len(rows), max(map(len, rows), default=0)
        rows = [row + [""] * (self.size[1] - len(row)) for row in rows]
        for number, (old, new) in enumerate(zip_longest(self.rows, rows, fillvalue=())):
            if old != new:
                pairs = enumerate(zip_longest(old, new, fillvalue=""))
                self._changes |= {(number, at): now for at, (was, now) in pairs if was != now}
        self.rows = rows

    def put(self, cell: Cell, text: str) -> None:
        row, column = cell
        if self.rows[row][column] != text:
            self.rows[row][column] = self._changes[cell] = text

    def take_changes(self) -> dict[Cell, str]:
        changes, self._changes = self._changes, {}
        self._allowance -= len(changes)
        if self._allowance < 0:
            raise _FormatError(f"past the limit of {MAX_CHANGES:,} changed cells in all")
        return changes


def _frame(data: object, sheet: _Sheet) -> Frame:
    data = data if isinstance(data, dict) else {"grid": data}
    fields = _dict(data, "grid", "set", "marks", "facts")
    if "grid" in fields or not sheet.rows:
        with _part("grid"):
            sheet.replace(_grid(fields.get("grid")))
    with _part("set"):
        for change in _list(fields.get("set", ()), MAX_CHANGES):
            _require(len(_list(change)) == 3, "(row, column, text)", change)
            sheet.put(_cell(change[:2], sheet.size), _cell_text(change[2]))
    with _part("marks"):
        marks = [_cell(mark, sheet.size) for mark in _list(fields.get("marks", ()))]
    with _part("facts"):
        facts = {
            _text(label, MAX_WORDS_CHARS): _text(value, MAX_WORDS_CHARS)
            for label, value in _dict(fields.get("facts", {})).items()
        }
    return Frame(*sheet.size, sheet.take_changes(), marks, facts)


def _grid(data: object) -> list[list[str]]:
    _require(isinstance(data, str | list | tuple), "a text or a list of rows", data)
    if isinstance(data, str):
        data = data.replace("\r\n", "\n").removesuffix("\n").split("\n")
    return [
        list(map(_character, _list(list(row))))
        if isinstance(row, str)
        else list(map(_cell_text, _list(row)))
        for row in _list(data)
    ]


def _links(line: object, size: Cell) -> Iterator[tuple[Cell, Cell]]:
    for a, b in pairwise(_cell(cell, size) for cell in _list(line, MAX_CHANGES)):
        _require(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1, "neighbouring cells", (a, b))
        yield min(a, b), max(a, b)


def _cell(data: Any, size: Cell) -> Cell:
    _require([type(part) for part in _list(data)] == [int, int], "(row, column)", data)
    row, column = data
    if not (0 <= row < size[0] and 0 <= column < size[1]):
        raise _FormatError(f"{reprlib.repr(data)} is outside the grid of {size[0]} by {size[1]}")
    return row, column


def _cell_text(data: object) -> str:
    return _text(data, MAX_CELL_CHARS).strip()


_character = lru_cache(1024)(_cell_text)


def _text(data: object, longest: int) -> str:
    _require(isinstance(data, str | int | float), "a text or a number", data)
    if (isinstance(data, int) and abs(data) >= 10**longest) or len(str(data)) > longest:
        raise _FormatError(f"a text is past the limit of {longest} characters")
    return visible(str(data))


def _list(data: Any, longest: int = MAX_SIDE) -> Sequence[Any]:
    _require(isinstance(data, list | tuple), "a list", data)
    if len(data) > longest:
        raise _FormatError(f"a length of {len(data):,} is past the limit of {longest:,}")
    return tuple(data)


def _dict(data: Any, *keys: str) -> dict[Any, Any]:
    """With any keys, unless some are given."""
    _require(isinstance(data, dict), "a dict", data)
    for key in data:
        if keys and key not in keys:
            raise _FormatError(f"unknown key {reprlib.repr(key)}{suggestion(str(key), keys)}")
    return dict(data)


def _require(holds: object, expected: str, found: object) -> None:
    if not holds:
        raise _FormatError(f"expected {expected}, got {reprlib.repr(found)}")


@contextmanager
def _part(name: str) -> Iterator[None]:
    try:
        yield
    except _FormatError as fault:
        raise _FormatError(f"{name}: {fault}") from None
