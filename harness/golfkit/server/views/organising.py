"""The organiser's pages. Changes to the rules are written to `contest.toml`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta, timezone
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect

from golfkit.contest import amending
from golfkit.contest.publishing import log_line
from golfkit.model.errors import GolfError
from golfkit.reports.final import result_files
from golfkit.server import accounts, addresses, limits
from golfkit.server.models import Account, Attempt, Link
from golfkit.server.refusal import Refusal
from golfkit.server.views.paging import ROWS, attempts_page, page_of
from golfkit.server.visit import Visit, download
from golfkit.workspace.entries import known_spelling

RESULT_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}


def desk(visit: Visit) -> HttpResponse:
    course = visit.club.course
    windows = {name: course.contest.window(name) for name in course.hole_names}
    invitations = Link.objects.filter(account=None, expires__gt=datetime.now(UTC)).count()
    return visit.page("desk.html", windows=windows, invitations=invitations, **_queue(visit))


def queue_part(visit: Visit) -> HttpResponse:
    return visit.page("parts/queue.html", **_queue(visit))


def attempts(visit: Visit) -> HttpResponse:
    query, found = visit.request.GET, Attempt.objects.all()
    golfer, hole = query.get("golfer", ""), query.get("hole", "")
    if golfer:
        found = found.filter(account__key=accounts.name_key(golfer))
    if hole:
        found = found.filter(hole=hole)
    page, holes = attempts_page(visit, found), visit.club.course.hole_names
    return visit.page("attempts.html", attempts=page, golfer=golfer, hole=hole, holes=holes)


def members(visit: Visit) -> HttpResponse:
    return visit.page("members.html", page=page_of(visit, list(Account.objects.order_by("key"))))


def invite(visit: Visit) -> HttpResponse:
    """A link for each name, or so many on which golfers choose their own."""
    names = [
        line for line in visit.field("names").removeprefix("\ufeff").splitlines() if line.strip()
    ]
    most = limits.INVITATIONS_AT_ONCE
    unnamed = visit.field("count").strip() or ("0" if names else "1")
    if unnamed not in map(str, range(most + 1)) or not 0 < len(names) + int(unnamed) <= most:
        raise Refusal(HTTPStatus.BAD_REQUEST, f"invite from 1 to {most} golfers at once")
    by_key = {accounts.name_key(name): accounts.checked_name(name) for name in names}
    if taken := Account.objects.filter(key__in=by_key).first():
        message = f"{taken.name} has an account; to let them in again, reset its password"
        raise Refusal(HTTPStatus.CONFLICT, message)
    folder = visit.club.course.layout.all_entries
    names = [known_spelling(name, folder) for name in by_key.values()] + [""] * int(unnamed)
    with transaction.atomic():
        links = [(name, accounts.invitation(name)) for name in names]
    return _links(visit, links, limits.INVITATION_LIFE)


def withdraw_invitations(visit: Visit) -> HttpResponse:
    Link.objects.filter(account=None).delete()
    return HttpResponseRedirect("/organise")


def reset(visit: Visit) -> HttpResponse:
    if not (account := accounts.find(visit.field("name"))):
        raise Refusal(HTTPStatus.NOT_FOUND, "there is no account of that name")
    visit.club.sign_ins.forgive(account.key)
    return _links(visit, [(account.name, accounts.reset(account))], limits.SIGN_IN_LINK_LIFE)


def disqualify(visit: Visit) -> HttpResponse:
    hole, reason = visit.hole(visit.field("hole")).name, visit.field("reason")
    with _amending():
        amending.disqualify(visit.club.course.workspace, hole, visit.field("entry"), reason)
    return HttpResponseRedirect(f"{addresses.hole_page(hole)}/standings?all=1")


def reinstate(visit: Visit) -> HttpResponse:
    with _amending():
        amending.reinstate(visit.club.course.workspace, visit.field("hole"), visit.field("entry"))
    return HttpResponseRedirect("/organise")


def move_deadline(visit: Visit) -> HttpResponse:
    """A browser's field has no offset, so the page sends that apart, in minutes."""
    try:
        end = datetime.fromisoformat(visit.field("end").strip())
        offset = timezone(timedelta(minutes=int(visit.field("offset") or 0)))
    except (ValueError, OverflowError):
        raise Refusal(HTTPStatus.BAD_REQUEST, "give the end as a date and a time") from None
    with _amending():
        end = end.replace(tzinfo=end.tzinfo or offset)
        amending.move_deadline(visit.club.course.workspace, end, visit.field("hole") or None)
    return HttpResponseRedirect("/organise")


def results(visit: Visit, file: str) -> HttpResponse:
    listings = visit.club.overview().listings
    if missing := [name for name, listing in listings.items() if not listing]:
        message = f"{missing[0]} is broken or still being judged, so the results would be wrong"
        raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message)
    files = result_files([listing.board for listing in listings.values() if listing])
    if file not in files:
        raise Refusal(HTTPStatus.NOT_FOUND, f"the results come as {', '.join(files)}")
    return download(files[file].encode(), file, RESULT_TYPES[file.rpartition(".")[2]])


def _queue(visit: Visit) -> dict[str, Any]:
    club, tickets = visit.club, visit.club.queue.tickets()
    faults = [club.course.fault] if club.course.fault else []
    for name in club.course.hole_names:
        if fault := club.board(name).fault:
            faults.append(log_line(club.course.workspace, name, fault))
    return {"tickets": list(tickets.items())[:ROWS], "waiting": len(tickets), "faults": faults}


def _links(visit: Visit, links: list[tuple[str, str]], life: timedelta) -> HttpResponse:
    site = visit.club.home.address
    return visit.page("links.html", links=[(n, site + path) for n, path in links], days=life.days)


@contextmanager
def _amending() -> Iterator[None]:
    try:
        yield
    except GolfError as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from error
