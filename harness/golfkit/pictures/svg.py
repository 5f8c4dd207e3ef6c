"""A picture as an SVG image. Plain attributes, with no style sheet, suit every viewer."""

import textwrap
from collections.abc import Iterable, Iterator
from html import escape

from golfkit.pictures.picture import Cell, Picture, Still
from golfkit.support.text import width

FONT_SIZE = 14
CHARACTER_WIDTH = 0.62 * FONT_SIZE
LINE_HEIGHT = 20
MARGIN = 24
PAGE_WIDTH = 1200
LEGEND_CHARS = 72
PAPER, INK, LINK, MARK = "#ffffff", "#1d2520", "#7b877f", "#b3400b"
FILL_AND_INK = {
    "plain": ("#eceee8", INK),
    "faint": ("#eceee8", "#5a655e"),
    "solid": ("#566059", PAPER),
    "accent": ("#9edbb4", "#0b3d21"),
    "label": ("#dbe6fb", "#1c479b"),
}


def render_svg(picture: Picture, title: str, frame: int | None = None) -> str:
    stills, note = picture.stills(frame)
    captions = [[f"{label}: {value}" for label, value in s.frame.facts.items()] for s in stills]
    corners = [_corner(picture, (s.frame.rows, s.frame.columns)) for s in stills]
    caption_height = LINE_HEIGHT * max(map(len, captions))
    tile_width = MARGIN + max(*(x for x, _ in corners), *map(_width, captions))
    tile_height = MARGIN + caption_height + max(y for _, y in corners)
    across = min(len(stills), max(1, PAGE_WIDTH // tile_width))
    parts: list[str] = []
    for number, (still, caption) in enumerate(zip(stills, captions, strict=True)):
        x, y = MARGIN + number % across * tile_width, MARGIN + number // across * tile_height
        parts += _words(caption, x, y)
        parts.append(f'<g transform="translate({x} {y + caption_height})" text-anchor="middle">')
        parts += [*_grid(picture, still), "</g>"]
    footer = [*textwrap.wrap(picture.legend, LEGEND_CHARS), *textwrap.wrap(note, LEGEND_CHARS)]
    parts += _words(footer, MARGIN, y + tile_height)
    right = MARGIN + max(across * tile_width, _width(footer) + MARGIN)
    bottom = y + tile_height + LINE_HEIGHT * len(footer) + MARGIN // 2
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right}" height="{bottom}" '
        f'viewBox="0 0 {right} {bottom}" role="img" fill="{INK}" font-size="{FONT_SIZE}" '
        'font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">'
        f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="{PAPER}"/>'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def _grid(picture: Picture, still: Still) -> Iterator[str]:
    wide, high, _ = (round(length * FONT_SIZE) for length in picture.box)

    def centre(cell: Cell) -> tuple[int, int]:
        x, y = _corner(picture, cell)
        return x + wide // 2, y + high // 2

    def boxes(cells: Iterable[Cell]) -> str:
        corners = (_corner(picture, cell) for cell in cells)
        return "".join(f"M{x} {y}h{wide}v{high}h-{wide}z" for x, y in corners)

    links = sorted(link for link in picture.links if all(cell in still.cells for cell in link))
    strokes = "".join("M{} {}L{} {}".format(*centre(a), *centre(b)) for a, b in links)
    yield f'<path d="{strokes}" stroke="{LINK}" stroke-width="2"/>'
    for tone, (fill, ink) in FILL_AND_INK.items():
        if cells := {c: text for c, text in still.cells.items() if picture.tone(text) == tone}:
            yield f'<path d="{boxes(cells)}" fill="{fill}"/><g fill="{ink}">'
            for cell, text in cells.items():
                x, y = centre(cell)
                yield f'<text x="{x}" y="{y + FONT_SIZE * 3 // 8}">{escape(text)}</text>'
            yield "</g>"
    yield f'<path d="{boxes(still.frame.marks)}" fill="none" stroke="{MARK}" stroke-width="3"/>'


def _corner(picture: Picture, cell: Cell) -> tuple[int, int]:
    wide, high, gap = (round(length * FONT_SIZE) for length in picture.box)
    return cell[1] * (wide + gap), cell[0] * (high + gap)


def _words(lines: list[str], x: int, top: int) -> Iterator[str]:
    for number, line in enumerate(lines):
        baseline = top + number * LINE_HEIGHT + FONT_SIZE * 3 // 4
        yield f'<text x="{x}" y="{baseline}">{escape(line)}</text>'


def _width(lines: list[str]) -> int:
    return round(CHARACTER_WIDTH * max(map(width, lines), default=0))
