"""A picture as text, for a terminal or a file."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from golfkit.pictures.picture import Cell, Picture, Still
from golfkit.support.text import width

UNLIMITED = 10**9
PAGE_COLUMNS = 80  # For words, and for frames side by side, when there is no terminal.
MIN_TILE_COLUMNS = 17
TILE_GAP = 3
SPARE_LINES = 5  # Blank lines, the note on cropping and the shell's prompt.
BREAK = -1  # Stands for rows or columns that are left out between two that are shown.
REVERSE, NORMAL = "\x1b[7m", "\x1b[27m"


@dataclass(frozen=True)
class Screen:
    """`styled` allows escape codes, which show the marks."""

    columns: int = UNLIMITED
    lines: int = UNLIMITED
    styled: bool = False

    @property
    def page(self) -> int:
        return PAGE_COLUMNS if self.columns == UNLIMITED else self.columns


@dataclass(frozen=True)
class _Tile:
    caption: list[str]
    grid: list[str]
    cropping: str


def render_text(picture: Picture, screen: Screen, frame: int | None = None) -> str:
    stills, note = picture.stills(frame)
    tiles = [_tile(picture, still, screen, is_alone=len(stills) == 1) for still in stills]
    notes = [picture.legend, note, max(tile.cropping for tile in tiles)]
    footer = [line for words in notes for line in textwrap.wrap(words, screen.page)]
    blocks = [*_bands(tiles, screen.page), footer]
    return "\n\n".join("\n".join(map(str.rstrip, block)) for block in blocks if block)


def _tile(picture: Picture, still: Still, screen: Screen, is_alone: bool) -> _Tile:
    frame = still.frame
    is_spaced = bool(picture.links) or any(len(text) > 1 for text in picture.texts)
    pitch = picture.cell_width + 2 * is_spaced
    facts = [f"{label}: {value}" for label, value in frame.facts.items()]
    room = screen.page if is_alone else max(MIN_TILE_COLUMNS, frame.columns * pitch)
    caption = [
        line
        for words in (["   ".join(facts)] if is_alone else facts)
        for line in textwrap.wrap(words, min(room, screen.page), subsequent_indent="  ")
    ]
    words = len(caption) + len(textwrap.wrap(picture.legend, screen.page)) + SPARE_LINES
    action = frame.marks or list(frame.changes)[:1] or [(0, 0)]
    height = (screen.lines - words) // (2 if picture.links else 1)
    rows = _around([row for row, _ in action], frame.rows, height)
    columns = _around([column for _, column in action], frame.columns, screen.columns // pitch)
    cropping = ""
    if (len(rows), len(columns)) != (frame.rows, frame.columns):
        cropping = (
            f"Cropped around the action, from {frame.rows} rows and {frame.columns} columns. "
            "For all of it, add --output picture.html or picture.svg."
        )
    draw = _spaced_grid if is_spaced else _tight_grid
    return _Tile(caption, draw(picture, still, rows, columns, screen.styled), cropping)


def _around(centres: Sequence[int], length: int, room: int) -> list[int]:
    """As many places from 0 to `length` as there is room for, nearest the centres."""
    nearest = sorted(range(length), key=lambda place: min(abs(place - c) for c in centres))
    for kept in range(min(max(room, 1), length), 0, -1):
        places: list[int] = []
        for place in sorted(nearest[:kept]):
            places += [BREAK, place] if places and place > places[-1] + 1 else [place]
        if len(places) <= max(room, 1):
            return places
    return []


def _text(still: Still, cell: Cell, styled: bool) -> str:
    text = "…" if BREAK in cell else still.cells.get(cell, "")
    return f"{REVERSE}{text or ' '}{NORMAL}" if styled and cell in still.frame.marks else text


def _tight_grid(
    picture: Picture, still: Still, rows: list[int], columns: list[int], styled: bool
) -> list[str]:
    return [
        "".join(_pad(_text(still, (row, column), styled), picture.cell_width) for column in columns)
        for row in rows
    ]


def _spaced_grid(
    picture: Picture, still: Still, rows: list[int], columns: list[int], styled: bool
) -> list[str]:
    """Each cell has a column on either side, for a link or a mark's bracket."""

    def stroke(a: Cell, b: Cell, glyph: str) -> str:
        return glyph if (a, b) in picture.links else " "

    def cell(row: int, column: int) -> str:
        here, text = (row, column), _text(still, (row, column), styled)
        before, after = stroke((row, column - 1), here, "-"), stroke(here, (row, column + 1), "-")
        padding = before * (picture.cell_width - _width(text))
        if here in still.frame.marks:
            return f"{padding}[{text}]"
        return f"{padding}{before}{text}{after}"

    def below(row: int, column: int) -> str:
        here, under = (row, column), (row + 1, column)
        rising = stroke(here, (row + 1, column - 1), "/")
        falling = stroke(here, (row + 1, column + 1), "\\")
        return rising + stroke(here, under, "|").rjust(picture.cell_width) + falling

    layers = (cell, below) if picture.links else (cell,)
    lines = ["".join(layer(row, column) for column in columns) for row in rows for layer in layers]
    return lines[:-1] if picture.links else lines


def _bands(tiles: list[_Tile], room: int) -> list[list[str]]:
    """The tiles side by side, as many to a band as fit."""
    pitch = TILE_GAP + max(
        (_width(line) for tile in tiles for line in (*tile.caption, *tile.grid)), default=0
    )
    across = max(1, (room + TILE_GAP) // pitch)
    return [
        [
            "".join(_pad(line, pitch) for line in lines)
            for parts in ([tile.caption for tile in band], [tile.grid for tile in band])
            for lines in zip_longest(*parts, fillvalue="")
        ]
        for band in (tiles[start : start + across] for start in range(0, len(tiles), across))
    ]


def _width(text: str) -> int:
    return width(text.replace(REVERSE, "").replace(NORMAL, ""))


def _pad(text: str, columns: int) -> str:
    return text + " " * (columns - _width(text))
