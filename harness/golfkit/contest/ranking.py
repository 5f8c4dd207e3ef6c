"""Ranks, points and totals. The points are code.golf's."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from golfkit.model.results import Result
from golfkit.model.standings import Board, Measure, Standing, Total, size


def rank(results: Iterable[Result], by: Measure | str = Measure.BYTES) -> tuple[Standing, ...]:
    """Passing entries by rank, with ties sharing one, then the others by size."""
    by = Measure(by)
    ordered = sorted(results, key=lambda r: (score(r, by), size(r, by), r.entry.name))
    passing = [result for result in ordered if result.ok]
    scores = [score(result, by) for result in passing]
    best = min((size(result, by) for result in passing), default=0)
    by_language = defaultdict(list)
    for result in passing:
        by_language[result.entry.language.name].append(result)
    language_best = {name: min(size(r, by) for r in rs) for name, rs in by_language.items()}
    golfers = {name: len({r.entry.golfer for r in rs}) for name, rs in by_language.items()}
    unbeaten = _unbeaten(passing, by)

    def standing(result: Result) -> Standing:
        language, own = result.entry.language.name, size(result, by)
        # With few golfers in a language, its record says little and leans on the overall one.
        weight = math.sqrt(golfers[language]) + 2
        par = (weight * language_best[language] + best) / (weight + 1)
        return Standing(
            result,
            rank=bisect_left(scores, score(result, by)) + 1,
            points=_points(par, own),
            language_points=_points(language_best[language], own),
            unbeaten=(own, rounded_seconds(result)) in unbeaten,
        )

    failing = sorted((r for r in ordered if not r.ok), key=lambda r: (size(r, by), r.entry.name))
    return (*map(standing, passing), *map(Standing, failing))


def score(result: Result, by: Measure) -> float:
    return rounded_seconds(result) if by is Measure.SPEED else size(result, by)


def rounded_seconds(result: Result) -> float:
    """Two digits, because CPU time varies by several percent from run to run."""
    return float(f"{result.cpu_seconds:.2g}")


def _points(par: float, own: int) -> int:
    return math.floor(1000 * par / own + 0.5) if own else 1000


def _unbeaten(passing: Sequence[Result], by: Measure) -> set[tuple[int, float]]:
    frontier, fastest = set(), math.inf
    for length, seconds in sorted((size(r, by), rounded_seconds(r)) for r in passing):
        if seconds < fastest:
            frontier.add((length, fastest := seconds))
    return frontier


def best_per_language(board: Board) -> list[Standing]:
    """In rank order. A tie goes to the first by name."""
    firsts: dict[str, Standing] = {}
    for standing in board.ranked:
        firsts.setdefault(standing.result.entry.language.name, standing)
    return list(firsts.values())


def totals(boards: Iterable[Board]) -> list[Total]:
    points: dict[str, list[int]] = defaultdict(list)
    places: dict[str, list[int]] = defaultdict(list)
    for board in boards:
        own: dict[str, list[Standing]] = defaultdict(list)
        for standing in board.ranked:
            own[standing.result.entry.golfer or ""].append(standing)
        best_ranks = sorted(standings[0].rank or 0 for standings in own.values())
        for golfer, standings in own.items():
            points[golfer].append(max(standing.points or 0 for standing in standings))
            places[golfer].append(bisect_left(best_ranks, standings[0].rank or 0) + 1)
    losses = sorted(-sum(earned) for earned in points.values())
    rows = (
        Total(
            rank=bisect_left(losses, -sum(earned)) + 1,
            golfer=golfer,
            points=sum(earned),
            holes=len(earned),
            medals=(places[golfer].count(1), places[golfer].count(2), places[golfer].count(3)),
        )
        for golfer, earned in points.items()
    )
    return sorted(rows, key=lambda total: (total.rank, total.golfer))


def earlier_sizes(result: Result, others: Iterable[Result]) -> list[int]:
    """The same golfer's longer passing entries in the same language, longest first."""
    entry = result.entry
    sizes = {
        other.size.bytes
        for other in others
        if other.ok and (other.entry.golfer, other.entry.language) == (entry.golfer, entry.language)
    }
    return sorted((length for length in sizes if length > result.size.bytes), reverse=True)
