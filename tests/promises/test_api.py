"""Every name, argument and attribute in the docs/api.md of version 0.1.0, used for real."""

import logging
from contextlib import chdir

import pytest

import golfkit
from golfkit import (
    GolfError,
    HoleError,
    Judge,
    Verdict,
    Workspace,
    boards,
    check,
    fuzz,
    generate,
    submit,
)

RIGHT = "print<>*2"
WRONG_FROM_100 = "$n=<>;print$n<100?2*$n:0"


@pytest.fixture
def judge(course):
    workspace = Workspace(root=course.root)
    with Judge(workspace, jobs=2, cold=False, cache=True, sandbox="auto", cluster=None) as judge:
        yield judge


def double(course):
    return Workspace(course.root).hole(name="double")


def test_the_names():
    names = "Workspace Judge boards check submit fuzz generate Verdict GolfError HoleError"
    assert set(names.split()) <= set(golfkit.__all__)
    verdicts = """passed wrong crashed timeout output-limit memory-limit source-limit
        compile-error flaky unavailable harness-error"""
    for word in verdicts.split():
        assert (
            Verdict[word.upper().replace("-", "_")] == Verdict(word) == f"{Verdict(word)}" == word
        )


def test_a_workspace_and_its_holes(course):
    course.write("cases/double/README.md", "Double it.\n")
    path = course.write("golf/double/house.short.pl", RIGHT)
    with chdir(course.root / "golf"):
        workspace = Workspace()
    assert workspace.root == Workspace(str(course.root)).root == course.root
    assert list(workspace.hole_names()) == ["double"]

    hole = workspace.hole(workspace.hole_names()[0])
    assert (hole.name, hole.statement().strip()) == ("double", "Double it.")
    case = hole.cases()[0]
    assert (case.name, case.input, case.output, case.note) == ("c1", "1\n", "2\n", "")
    (entry,) = hole.entries()[:1]
    assert (entry.hole, entry.name, entry.path) == ("double", "house.short.pl", path)
    assert (entry.golfer, entry.source, entry.language.name) == ("house", RIGHT.encode(), "perl")
    attempt = hole.attempt(path=str(course.write("a.py", "pass")))
    assert (attempt.name, attempt.source, attempt.language.name) == ("a.py", b"pass", "python")


def test_results_and_failures(course):
    hole = double(course)
    right = hole.attempt(course.write("right.pl", RIGHT + "#é"))
    wrong = hole.attempt(course.write("wrong.pl", "print 2;print STDERR oops;exit 3"))
    with Judge(workspace=Workspace(course.root), jobs=1, cold=True, cache=False) as judge:
        results = judge.judge(hole=hole, entries=[right, wrong])
    assert isinstance(results, list)
    passed, failed = results

    assert (passed.entry, passed.verdict, passed.ok) == (right, Verdict.PASSED, True)
    assert (passed.size.bytes, passed.size.chars, passed.passed, passed.total) == (12, 11, 3, 3)
    assert (passed.failure, passed.message) == (None, "")
    assert passed.cpu_seconds > 0
    assert "v5." in passed.toolchain
    assert set(passed.containment.split("+")) <= {"bubblewrap", "landlock", "seccomp", "limits"}

    assert (failed.verdict, failed.ok, failed.passed) == ("crashed", False, 1)
    failure = failed.failure
    assert (failure.case, failure.actual, failure.stderr) == (hole.cases()[1], b"2", b"oops")
    assert "status 3" in failure.detail


def test_a_judge_without_a_sandbox(course):
    hole = double(course)
    with Judge(Workspace(course.root), sandbox="off") as judge:
        (result,) = judge.judge(hole, [hole.attempt(course.write("a.pl", RIGHT))])
    assert (result.ok, result.containment) == (True, "limits")


def test_boards(course, judge):
    course.write("golf/double/house.pl", RIGHT + "#ééé")
    course.write("golf/double/house.sh", "read n;echo $[n*2]")
    course.write("golf/double/house.plain.pl", RIGHT + "#abcd")

    def standings(board):
        return [(s.result.entry.name, s.rank, s.points) for s in board.standings]

    (board,) = boards(judge)
    assert (board.hole, board.title) == ("double", "A hole")
    assert standings(board)[:2] == [("house.plain.pl", 1, 1000), ("house.pl", 2, 875)]
    (board,) = boards(judge, ["double"], by="chars", languages=["perl"])
    assert standings(board) == [("house.pl", 1, 1000), ("house.plain.pl", 2, 929)]
    assert len(list(boards(judge=judge, holes=("double",), by="bytes", languages=()))) == 1


def test_check(course, judge):
    course.write("golf/double/house.pl", RIGHT)
    course.write("cases/double/wrong/constant.pl", "print 2")
    generate(double(course))
    (found,) = check(judge)
    assert (found.hole.name, found.ok) == ("double", True)
    assert [result.verdict for result in found.entries] == ["passed"]
    assert [result.verdict for result in found.wrong_programs] == ["wrong"]

    course.write("cases/double/wrong/right.pl", RIGHT)
    assert [found.ok for found in check(judge=judge, holes=["double"])] == [False]


def test_submit(course, judge):
    hole = double(course)
    entry = hole.attempt(course.write("a.pl", RIGHT))
    first = submit(judge, hole, entry, "house", label="one", seconds=0.05, seed=1)
    assert (first.result.ok, first.is_new, first.rank) == (True, True, 1)
    assert (course.root / "golf/double/house.one.pl").read_text() == RIGHT

    wrong = hole.attempt(course.write("b.pl", "print 2"))
    refused = submit(judge=judge, hole=hole, entry=wrong, golfer="house")
    assert (refused.result.verdict, refused.is_new, refused.rank) == ("wrong", False, None)


@pytest.mark.slow
def test_fuzz(course, judge):
    hole = double(course)
    entries = [hole.attempt(course.write("a.pl", WRONG_FROM_100))]
    hunt = next(fuzz(judge, hole, entries, seconds=60, seed=7))
    assert (hunt.result.verdict, hunt.seed, hunt.exhaustive) == ("wrong", 7, False)
    entries.append(hole.attempt(course.write("b.pl", RIGHT)))
    wrong, right = fuzz(judge=judge, hole=hole, entries=entries, exhaustive=True)
    assert wrong.result.failure.case.input == "100\n"
    assert (right.result.ok, right.exhaustive) == (True, True)


def test_generate(course):
    first = generate(hole=double(course))
    assert first.cases == len(double(course).cases()) - 3 > 0
    assert (first.changed, list(first.disagreements)) == (True, [])

    course.hole("double", {"1\n": "3\n"})
    refused = generate(double(course))
    assert (refused.changed, len(refused.disagreements)) == (False, 1)


def test_errors(course, judge):
    with pytest.raises(GolfError, match="triple"):
        Workspace(course.root).hole("triple")
    course.write("cases/double/hole.toml", "format = 1\ntitle = 3")
    for (error,) in (boards(judge), check(judge)):
        assert isinstance(error, HoleError)
        assert isinstance(error, GolfError)
        assert "title" in str(error)


def test_notices_are_warnings(course, caplog):
    course.write("golf/double/house.unheard-of", "")
    with caplog.at_level(logging.WARNING, "golfkit"):
        assert not double(course).entries()
    (notice,) = caplog.records
    assert (notice.name.partition(".")[0], notice.levelname) == ("golfkit", "WARNING")
    assert "house.unheard-of" in notice.getMessage()
