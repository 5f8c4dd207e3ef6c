"""The three kinds of page, filled in from the templates."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from golfkit.contest.ranking import best_per_language, earlier_sizes, totals
from golfkit.model.results import Result
from golfkit.model.standings import Board, Standing
from golfkit.reports.failure import advice, details
from golfkit.site import addresses
from golfkit.site.chart import Chart
from golfkit.site.example import example_replay
from golfkit.site.source import MAX_SHOWN_BYTES, render_source
from golfkit.site.statement import render_statement
from golfkit.support.text import count, seconds, visible
from golfkit.workspace.hole import Hole


class Pages:
    def __init__(self, title: str, hide_code: bool) -> None:
        self._hide_code = hide_code
        self._chart = Chart()
        self._templates = Environment(
            loader=PackageLoader("golfkit.site"),
            autoescape=True,
            finalize=_shown,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals.update(site_title=title, hide_code=hide_code, addresses=addresses)
        self._templates.filters.update(counted=count, seconds=seconds, number="{:,}".format)

    def front(self, boards: Sequence[Board]) -> bytes:
        bests = [
            {best.result.entry.language.title: best for best in best_per_language(board)}
            for board in boards
        ]
        return self._render(
            "front.html",
            root="",
            holes=list(zip(boards, bests, strict=True)),
            languages=sorted({title for best in bests for title in best}, key=str.casefold),
            totals=totals(boards),
        )

    def hole(self, hole: Hole, board: Board) -> bytes:
        return self._render(
            "hole.html",
            root="../",
            board=board,
            settings=hole.settings,
            statement=render_statement(hole.statement()),
            example=example_replay(hole, published_only=self._hide_code),
            chart=self._chart.render(board.ranked) if board.ranked else None,
        )

    def entry(self, hole: Hole, standing: Standing, golfers_results: Sequence[Result]) -> bytes:
        result = standing.result
        return self._render(
            "entry.html",
            root="../../",
            hole=hole,
            standing=standing,
            source=render_source(result.entry),
            shown_bytes=MAX_SHOWN_BYTES,
            report="" if result.ok else "\n\n".join(details(hole, result)),
            advice=advice(result) if result.ok else [],
            earlier=earlier_sizes(result, golfers_results) if result.ok else [],
        )

    def _render(self, template: str, **values: object) -> bytes:
        return self._templates.get_template(template).render(values).encode()


def _shown(value: object) -> object:
    """Escaping for HTML leaves control characters, and a file name's stray bytes, as they are."""
    return visible(value, keep="\n\t") if type(value) is str else value
