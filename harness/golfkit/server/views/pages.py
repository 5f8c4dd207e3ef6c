"""The pages that anyone may read."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token

from golfkit.contest.publishing import Reader
from golfkit.contest.ranking import earlier_sizes
from golfkit.model.standings import Standing
from golfkit.reports.failure import advice, details
from golfkit.server import accounts, limits
from golfkit.server.course import Edition
from golfkit.server.hearings import entry_of
from golfkit.server.middleware import allow_inline_styles
from golfkit.server.models import Attempt
from golfkit.server.refusal import Refusal
from golfkit.server.views.api import source_limit
from golfkit.server.views.paging import attempts_page, page_of
from golfkit.server.visit import Visit, download
from golfkit.site.source import render_source

LEADERS = 10
LISTED_CASES = 100


def front(visit: Visit) -> HttpResponse:
    return visit.page("home.html", **_overview(visit))


def front_part(visit: Visit) -> HttpResponse:
    return visit.page("parts/overview.html", **_overview(visit))


def golfers(visit: Visit) -> HttpResponse:
    return visit.page("golfers.html", page=page_of(visit, visit.club.overview().totals))


def golfer(visit: Visit, name: str) -> HttpResponse:
    overview, owner = visit.club.overview(), accounts.find(name)
    name = owner.name if owner else name
    holes = [(each.board, each.of(name)) for each in overview.listings.values() if each]
    if not owner and not any(rows for _, rows in holes):
        raise Refusal(HTTPStatus.NOT_FOUND, "there is no golfer of that name")
    is_own = owner and visit.may_read(name)
    return visit.page(
        "golfer.html",
        name=name,
        total=overview.by_golfer.get(name),
        bests=[(board, row) for board, rows in holes for row in rows if row.place],
        attempts=attempts_page(visit, Attempt.objects.filter(account=owner)) if is_own else None,
    )


def play(visit: Visit, name: str) -> HttpResponse:
    hole = visit.hole(name)
    data = {
        "hole": hole.name,
        "account": visit.account and visit.account.name,
        "csrf": get_token(visit.request),
        "input": hole.settings.input,
        "limits": {"source": source_limit(hole), "input": limits.INPUT_BYTES},
        "languages": visit.club.menu.items(),
        "cases": [case.label for case in hole.public.cases[:LISTED_CASES]],
    }
    values = _leaders(visit, hole)
    values |= {"statement": hole.statement_html, "example": hole.example, "data": data}
    return allow_inline_styles(visit.page("play.html", **values))


def board_part(visit: Visit, name: str) -> HttpResponse:
    return visit.page("parts/board.html", **_leaders(visit, visit.hole(name)))


def standings(visit: Visit, name: str) -> HttpResponse:
    return visit.page("standings.html", **_standings(visit, name))


def standings_part(visit: Visit, name: str) -> HttpResponse:
    return visit.page("parts/standings.html", **_standings(visit, name))


def entry(visit: Visit, name: str, file: str) -> HttpResponse:
    hole = visit.hole(name)
    standing, shows_code = _entry(visit, hole, file)
    result, listing = standing.result, visit.club.listing(name)
    others = [each.result for each in listing.of(result.entry.golfer)] if listing else []
    return visit.page(
        "stored_entry.html",
        hole=hole,
        standing=standing,
        hide_code=not shows_code,
        report="" if result.ok else "\n\n".join(details(hole, result, commands=False)),
        advice=advice(result) if result.ok else [],
        longer=earlier_sizes(result, others) if result.ok else [],
        is_struck=(name, result.entry.name) in visit.club.course.contest.disqualified,
    )


def entry_source(visit: Visit, name: str, file: str) -> HttpResponse:
    standing, shows_code = _entry(visit, visit.hole(name), file)
    if not shows_code:
        raise Refusal(HTTPStatus.FORBIDDEN, "the code is hidden until the hole has ended")
    return download(standing.result.entry.source, standing.result.entry.name)


def attempt(visit: Visit, number: int) -> HttpResponse:
    found = visit.attempt(number)
    source = None
    if language := visit.club.course.workspace.languages.get(found.language):
        data = bytes(found.source)
        source = render_source(entry_of(found.hole, found.account.name, language, data))
    return visit.page("attempt.html", attempt=found, language=language, source=source)


def _overview(visit: Visit) -> dict[str, Any]:
    club, overview = visit.club, visit.club.overview()
    leaders = overview.totals[:LEADERS]
    own = overview.by_golfer.get(visit.account.name) if visit.account else None
    contest, waiting = club.course.contest, set(club.course.hole_names) - overview.listings.keys()
    return {
        "overview": overview,
        "boards": {name: club.board(name) for name in overview.listings},
        "titles": {n: (each and each.board.title) or n for n, each in overview.listings.items()},
        "leaders": leaders if not own or own in leaders else [*leaders, own],
        "next_start": min(filter(None, (contest.window(n).start for n in waiting)), default=None),
    }


def _board(visit: Visit, hole: Edition) -> dict[str, Any]:
    club = visit.club
    publisher = club.publisher(hole.name)
    return {
        "hole": hole,
        "live": club.board(hole.name),
        "listing": club.listing(hole.name),
        "language": visit.request.GET.get("language", ""),
        "window": publisher.contest.window(hole.name),
        "shows_code": publisher.shows_code(hole.name),
    }


def _leaders(visit: Visit, hole: Edition) -> dict[str, Any]:
    """The top of the board, and the visitor's own places below it."""
    values = _board(visit, hole)
    rows, more = [], 0
    if listing := values["listing"]:
        language = values["language"]
        placed = listing.by_language.get(language, []) if language else listing.placed
        rows = placed[:LEADERS]
        for own in listing.of(visit.account.name) if visit.account else ():
            is_listed = own.place and language in ("", own.result.entry.language.name)
            if is_listed and not any(own is row for row in rows):
                rows.append(own)
        more = len(placed) - len(rows)
    return values | {"rows": rows, "more": more}


def _standings(visit: Visit, name: str) -> dict[str, Any]:
    values = _board(visit, visit.hole(name))
    listing, language, every = values["listing"], values["language"], visit.number("all")
    rows = []
    if listing:
        rows = listing.board.standings if every else listing.placed
        if language:
            rows = [row for row in rows if row.result.entry.language.name == language]
    return values | {"page": page_of(visit, rows), "every": every}


def _entry(visit: Visit, hole: Edition, file: str) -> tuple[Standing, bool]:
    """The row that is listed as `file`, as this visitor may see it, and whether it has its code."""
    standings, publisher = visit.club.board(hole.name).standings, visit.club.publisher(hole.name)
    listing = standings.published(publisher) if standings else None
    if not standings or not listing or file not in listing.positions:
        raise Refusal(HTTPStatus.NOT_FOUND, "this hole has no entry of that name")
    listed = listing.board.standings[listing.positions[file]]
    if not visit.may_read(listed.result.entry.golfer):
        return listed, publisher.shows_code(hole.name)
    whole = standings.private.board.standings[listing.positions[file]].result
    return replace(listed, result=publisher.result(hole, whole, Reader.AUTHOR)), True
