"""The Jinja environment that the static site and the server share."""

from datetime import datetime

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined

from golfkit.contest.publishing import failed_secretly
from golfkit.contest.ranking import best_per_language, record_history
from golfkit.reports.leaderboard import outcome
from golfkit.site.history import plot_history
from golfkit.site.source import MAX_SHOWN_BYTES, render_source
from golfkit.support.text import count, seconds, visible


def environment(addresses: object, *loaders: BaseLoader, **values: object) -> Environment:
    """`addresses` is like the module of that name. `loaders` come before the site's own."""
    templates = Environment(
        loader=ChoiceLoader([*loaders, PackageLoader("golfkit.site")]),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(addresses=addresses, shown_bytes=MAX_SHOWN_BYTES, **values)
    templates.filters.update(
        best_per_language=best_per_language,
        counted=count,
        highlighted=render_source,
        moment=_moment,
        number="{:,}".format,
        outcome=outcome,
        plotted=plot_history,
        record_history=record_history,
        seconds=seconds,
    )
    templates.tests.update(secret_failure=failed_secretly)
    return templates


def _moment(when: datetime) -> str:
    offset = f"{when:%z}"
    zone = f"UTC{offset[:3]}:{offset[3:5]}" if when.utcoffset() else "UTC"
    return f"{when.day} {when:%b %Y, %H:%M} {zone}"


def _shown(value: object) -> object:
    """Escaping for HTML leaves control characters, and a file name's stray bytes, as they are."""
    return visible(value, keep="\n\t") if type(value) is str else value
