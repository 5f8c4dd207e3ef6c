from pathlib import Path

from golfkit.contest.ranking import rank, totals
from golfkit.model.languages import Language
from golfkit.model.results import Entry, Result, Size, Verdict
from golfkit.model.standings import Board


def result(golfer, size, language="a", seconds=1, chars=None, verdict=Verdict.PASSED):
    entry = Entry("h", Path(f"{golfer}.{size}"), Language(language, "", "", ()), b"", golfer)
    return Result(verdict, cpu_seconds=seconds, entry=entry, size=Size(size, chars or size))


def test_ties_share_a_rank_and_failures_come_last_unranked():
    standings = rank([result("w", 1, verdict=Verdict.WRONG), *map(result, "cab", (12, 10, 10))])
    assert [(s.result.entry.golfer, s.rank) for s in standings] == [
        ("a", 1),
        ("b", 1),
        ("c", 3),
        ("w", None),
    ]
    assert standings[-1].points is None


def test_points_follow_the_formula():
    field = [result("x", 50, "b"), *map(result, "abcda", (100, 125, 200, 400, 800))]
    # Four golfers in `a`, so its par is (4 * 100 + 50) / 5 = 90.
    assert [s.points for s in rank(field)] == [1000, 900, 720, 450, 225, 112]
    assert [s.language_points for s in rank(field)] == [1000, 1000, 800, 500, 250, 125]


def test_other_measures_reorder_the_field():
    field = [result("a", 10, seconds=3), result("b", 20, chars=5, seconds=2), result("c", 30)]
    firsts = [rank(field, by)[0].result.entry.golfer for by in ("bytes", "chars", "speed")]
    assert firsts == ["a", "b", "c"]


def test_entries_that_none_beats_on_both_are_marked():
    field = [result("a", 10, seconds=5), result("b", 20, seconds=5), result("c", 30, seconds=1)]
    assert [s.unbeaten for s in rank(field)] == [True, False, True]


def test_a_golfers_best_passing_entry_counts():
    first = [
        result("a", 5, verdict=Verdict.WRONG),
        result("a", 20),
        result("b", 10),
        result("b", 15),
    ]
    boards = [Board("1", "", rank(first)), Board("2", "", rank([result("a", 0)]))]
    assert [(t.rank, t.golfer, t.points, t.holes, t.medals) for t in totals(boards)] == [
        (1, "a", 1500, 2, (1, 1, 0)),
        (2, "b", 1000, 1, (1, 0, 0)),
    ]
