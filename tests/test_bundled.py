"""What this repository promises of its own holes, beyond the checks of `pytest --golf`."""

from collections import Counter

import pytest

from golfkit import Judge, Workspace
from golfkit.authoring.checking import tallies
from golfkit.judging.verdict import JudgingPolicy
from golfkit.model.holes import Origin
from support import REPOSITORY

WORKSPACE = Workspace(REPOSITORY)


@pytest.fixture(params=WORKSPACE.hole_names())
def hole(request):
    return WORKSPACE.hole(request.param)


def test_buttners_table_is_23_of_23():
    table = next(tallies(WORKSPACE.hole("traveling-o")))
    assert (table.title, table.agreed, table.total) == ("Martin Büttner's table", 23, 23)


def test_each_hole_has_a_field(hole):
    languages = Counter(entry.language.name for entry in hole.entries())
    assert len(languages) >= 3
    assert languages["python"] >= 3
    assert len(hole.wrong_programs()) >= 6
    assert 80 <= len(hole.case_set([Origin.GOLDEN]).cases) <= 200


def test_wrong_programs_pass_the_published_cases(hole, judge):
    """Otherwise they would show nothing about the golden ones."""
    published = hole.case_set([Origin.PUBLISHED]).cases
    results = judge.judge(hole, hole.wrong_programs(), cases=published)
    assert [result.entry.name for result in results if result.verdict.is_failure] == []


@pytest.fixture
def judge():
    with Judge(WORKSPACE) as opened:
        opened.policy = JudgingPolicy(check_luck=False)
        yield opened
