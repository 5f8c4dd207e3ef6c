"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import QuerySet

from golfkit.server.models import Attempt
from golfkit.server.visit import Visit

Row = TypeVar("Row")

ROWS = 50


@dataclass(frozen=True)
class Page(Generic[Row]):
    """`following` is what to ask for to get the next page, or 0 on the last."""

    rows: Sequence[Row]
    following: int
    start: int = 0


def page_of(visit: Visit, rows: Sequence[Row]) -> Page[Row]:
    start = visit.number("from")
    end = start + ROWS
    return Page(rows[start:end], end if end < len(rows) else 0, start)


def attempts_page(visit: Visit, attempts: QuerySet[Attempt]) -> Page[Attempt]:
    """Newest first. Going by number keeps a page still while more arrive."""
    if before := visit.number("before"):
        attempts = attempts.filter(pk__lt=before)
    light = attempts.select_related("account").defer("source", "report")
    rows = list(light.order_by("-pk")[: ROWS + 1])
    return Page(rows[:ROWS], rows[ROWS - 1].pk if len(rows) > ROWS else 0, before)
