"""The JSON routes. The editor uses them too."""

import base64
import json
from concurrent.futures import CancelledError
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.http import HttpResponse

from golfkit.contest.submission import refusal
from golfkit.model.errors import GolfError, HoleError
from golfkit.model.holes import KIB, Case
from golfkit.server import addresses, limits
from golfkit.server.course import Edition
from golfkit.server.hearings import entry_of
from golfkit.server.models import Attempt, Draft, State
from golfkit.server.queue import Ticket
from golfkit.server.refusal import Refusal
from golfkit.server.reports import run_report
from golfkit.server.views.paging import attempts_page
from golfkit.server.visit import Visit, answer, download, require_within
from golfkit.support.files import decode
from golfkit.support.text import whole_lines


def source_limit(hole: Edition) -> int:
    return min(hole.settings.limits.source_kib * KIB, limits.SOURCE_BYTES)


def sizes(visit: Visit, name: str) -> HttpResponse:
    """The size to beat in each language, and the golfer's own."""
    listing = visit.club.listing(visit.hole(name).name)
    records: dict[str, object] = {}
    mine = {}
    for best in (standing.result for standing in listing.records) if listing else ():
        record = {"bytes": best.size.bytes, "golfer": best.entry.golfer}
        records.setdefault(best.entry.language.name, record)
    for standing in listing.of(visit.account.name) if listing and visit.account else ():
        if standing.place:
            mine[standing.result.entry.language.name] = {
                "bytes": standing.result.size.bytes,
                "place": standing.place,
                "source": addresses.download(standing.result.entry),
            }
    return answer({"records": records, "mine": mine})


def board(visit: Visit, name: str) -> HttpResponse:
    visit.hole(name)
    visit.club.catch_up(name, limits.POLL_SECONDS)
    if listing := visit.club.listing(name):
        return HttpResponse(listing.document, content_type="application/json")
    if fault := visit.club.board(name).fault:
        raise HoleError(fault)
    message = "this hole's entries are still being judged; ask again shortly"
    raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message)


def case(visit: Visit, name: str) -> HttpResponse:
    found = _public_case(visit.hole(name), visit.request.GET.get("label"))
    return answer({"label": found.label, "input": found.input, "output": found.output})


def run(visit: Visit, name: str) -> HttpResponse:
    club, hole, owner = visit.club, visit.hole(name), visit.golfer.name
    source, given = _run_request(visit, hole)
    entry = entry_of(hole.name, owner, visit.language(), source)
    with club.runs.turn(owner) as judge:
        try:
            return answer(run_report(hole, judge.run(hole, entry, given), given))
        except CancelledError:
            raise Refusal(HTTPStatus.CONFLICT, "a newer run took this one's place") from None
        except GolfError as error:
            if isinstance(error, HoleError):
                raise
            if isinstance(error.__cause__, ValueError):  # The input is not of the hole's kind.
                raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from error
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the judge is out of reach") from error


def submit(visit: Visit, name: str) -> HttpResponse:
    hole = visit.hole(name)
    source = visit.body(source_limit(hole), "the source")
    entry = entry_of(hole.name, visit.golfer.name, visit.language(), source)
    if reason := refusal(visit.club.course.contest, hole, entry):
        raise Refusal(HTTPStatus.CONFLICT, reason)
    attempt = visit.club.queue.accept(visit.golfer, entry)
    response = answer({"id": attempt.pk}, HTTPStatus.ACCEPTED)
    response["Location"] = f"/api/submissions/{attempt.pk}"
    return response


def submissions(visit: Visit, name: str) -> HttpResponse:
    own = Attempt.objects.filter(account=visit.golfer, hole=visit.hole(name).name)
    page = attempts_page(visit, own)
    return answer({"submissions": list(map(_summary, page.rows)), "more": bool(page.following)})


def submission(visit: Visit, number: int) -> HttpResponse:
    queue, query = visit.club.queue, visit.request.GET
    attempt = visit.attempt(number)
    if (seconds := _patience(query.get("wait"))) and attempt.state != State.FINAL:
        with visit.club.polls.take(visit.golfer.pk) as is_seated:
            if is_seated:
                queue.wait(number, query.get("after", ""), seconds)
                attempt.refresh_from_db()
    news = _summary(attempt) | {"progress": 1, "ahead": 0, "stored": attempt.stored or None}
    news |= {"result": None, "failure": None, "text": "", **attempt.report}
    if attempt.state != State.FINAL:
        news["progress"] = 0
        if ticket := queue.ticket(number):
            news |= {"progress": _progress(visit, ticket), "ahead": queue.ahead_of(number, ticket)}
            if attempt.state == State.QUEUED and ticket.state is not State.QUEUED:
                news["state"] = State.JUDGING
    return answer(news)


def source(visit: Visit, number: int) -> HttpResponse:
    attempt = visit.attempt(number)
    language = visit.club.course.workspace.languages.get(attempt.language)
    name = f"{attempt.hole}-{number}.{language.extension if language else 'bin'}"
    return download(bytes(attempt.source), name)


def draft(visit: Visit, name: str) -> HttpResponse:
    key = {"hole": visit.hole(name).name, "language": visit.language().name}
    if found := Draft.objects.filter(account=visit.golfer, **key).first():
        return download(bytes(found.source), "draft")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def keep_draft(visit: Visit, name: str) -> HttpResponse:
    hole = visit.hole(name)
    key = {"hole": hole.name, "language": visit.language().name}
    data = visit.body(source_limit(hole), "the draft")
    own = Draft.objects.filter(account=visit.golfer)
    with transaction.atomic():
        others = own.exclude(**key).aggregate(size=Sum(Length("source")))["size"] or 0
        require_within(others + len(data), limits.DRAFT_BYTES, "the whole of your drafts")
        own.filter(**key).delete()
        Draft.objects.create(account=visit.golfer, source=data, **key)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _summary(attempt: Attempt) -> dict[str, Any]:
    return {
        "id": attempt.pk,
        "hole": attempt.hole,
        "language": attempt.language,
        "bytes": attempt.size,
        "submitted": attempt.submitted.isoformat(),
        "state": attempt.state,
        "verdict": attempt.verdict or None,
    }


def _patience(text: str | None) -> float:
    try:
        seconds = float(text or 0)
    except ValueError:
        raise Refusal(HTTPStatus.BAD_REQUEST, "`wait` must be a number of seconds") from None
    return min(seconds, limits.POLL_SECONDS) if seconds > 0 else 0


def _progress(visit: Visit, ticket: Ticket) -> float:
    """It stands still through the secret cases, which it would otherwise count."""
    if not (judge := ticket.judge):
        return 0
    try:
        hole = visit.club.course.hole(ticket.hole)
        public_share = len(hole.public.cases) / (len(hole.cases()) or 1)
    except HoleError:
        return 0
    done = judge.progress.done
    if done < 1:
        done = min(1, done / public_share) if public_share else 0
    stages = 2 if ticket.state is State.PROVISIONAL else 1  # Stored cases, then fresh ones.
    return round(min(1, done / stages), 2)


def _public_case(hole: Edition, label: object) -> Case:
    if found := next((case for case in hole.public.cases if case.label == label), None):
        return found
    raise Refusal(HTTPStatus.NOT_FOUND, "this hole has no public case of that name")


def _run_request(visit: Visit, hole: Edition) -> tuple[bytes, Case | str]:
    try:
        fields = json.loads(visit.request.body)
        program = base64.b64decode(fields["source"], validate=True)
        typed = None if "case" in fields else fields.get("input", "").encode()
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        message = "send JSON with `source` in Base64, and either `case` or `input` as text"
        raise Refusal(HTTPStatus.BAD_REQUEST, message) from None
    require_within(len(program), source_limit(hole), "the source")
    if typed is None:
        return program, _public_case(hole, fields["case"])
    require_within(len(typed), limits.INPUT_BYTES, "the input")
    return program, whole_lines(decode(typed, "the input"))
