"""A picture as a replay in HTML: a fragment for any page, or a whole page that needs nothing."""

import json
from html import escape
from importlib.resources import files
from string import Template

from golfkit.pictures.picture import Picture
from golfkit.pictures.terminal import Screen, render_text

WITHOUT_SCRIPT = Screen(columns=100, lines=60)


def asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def render_page(picture: Picture, title: str, frame: int | None = None) -> str:
    return Template(asset("page.html")).substitute(
        title=escape(title),
        style=asset("theme.css") + asset("replay.css"),
        replay=render_fragment(picture, frame),
        script=asset("replay.js"),
    )


def render_fragment(picture: Picture, frame: int | None = None) -> str:
    """The page must load theme.css, replay.css and replay.js."""
    number = picture.frame_number(frame)
    return Template(asset("replay.html")).substitute(
        frame=number,
        last=len(picture.frames) - 1,
        legend=escape(picture.legend),
        still=escape(render_text(picture, WITHOUT_SCRIPT, number)),
        # With no "<", nothing in the data can end its script element.
        data=json.dumps(_script_data(picture), separators=(",", ":")).replace("<", r"\u003c"),
    )


def _script_data(picture: Picture) -> dict[str, object]:
    """A change is three numbers in a flat list: a row, a column and an index into `texts`."""
    index = {text: number for number, text in enumerate(picture.texts)}
    return {
        "rows": max(frame.rows for frame in picture.frames),
        "columns": max(frame.columns for frame in picture.frames),
        "box": picture.box,
        "texts": picture.texts,
        "tones": list(map(picture.tone, picture.texts)),
        "links": [(*a, *b) for a, b in sorted(picture.links)],
        "frames": [
            (
                [n for cell, text in frame.changes.items() for n in (*cell, index[text])],
                frame.marks,
                list(frame.facts.items()),
            )
            for frame in picture.frames
        ],
    }
