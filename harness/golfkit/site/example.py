"""The replay on a hole's page."""

import logging

from markupsafe import Markup

from golfkit.model.errors import GolfError, HoleError
from golfkit.model.holes import Case, Origin
from golfkit.pictures.reading import read_picture
from golfkit.pictures.replay import render_fragment
from golfkit.workspace.hole import Hole

MAX_TRIES = 10

notices = logging.getLogger("golfkit")


def example_replay(hole: Hole, published_only: bool) -> tuple[Case, Markup] | None:
    """A faulty picture costs the page its replay, and leaves the standings as they are."""
    try:
        for case in _candidates(hole, published_only) if hole.reference.offers("draw") else ():
            try:
                data = hole.reference.ask("draw", case.input, case.label)
            except HoleError:
                raise
            except GolfError:  # This input is too much to picture.
                continue
            return case, Markup(render_fragment(read_picture(hole.name, data)))
    except HoleError as error:
        notices.warning("%s\n%s has no replay on its page", error, hole.name)
    return None


def _candidates(hole: Hole, published_only: bool) -> list[Case]:
    """The largest published cases, or else the largest of the simplest others."""
    published = hole.case_set([Origin.PUBLISHED]).cases
    cases = published if published or published_only else hole.cases()[:MAX_TRIES]
    return cases[::-1][:MAX_TRIES]
