"""Judging whole holes."""

from collections.abc import Callable, Collection, Iterable, Iterator

from golfkit.contest.ranking import rank
from golfkit.judging.holes import judge_each_hole
from golfkit.judging.judge import Judge
from golfkit.model.errors import HoleError
from golfkit.model.results import Entry, Result
from golfkit.model.standings import Board, Measure
from golfkit.rules.sizes import measure
from golfkit.workspace.hole import Hole
from golfkit.workspace.workspace import Workspace


def entries_in(workspace: Workspace, languages: Collection[str]) -> Callable[[Hole], list[Entry]]:
    """Picks a hole's entries in these languages, or all of them if none is named."""
    wanted = {workspace.language(name).name for name in languages}
    return lambda hole: [e for e in hole.entries() if not wanted or e.language.name in wanted]


def boards(
    judge: Judge,
    holes: Iterable[str] = (),
    *,
    by: Measure | str = Measure.BYTES,
    languages: Collection[str] = (),
) -> Iterator[Board | HoleError]:
    """The leaderboard of each named hole, or of all, as it finishes."""
    for judged in judge_each_hole(judge, holes, entries_in(judge.workspace, languages)):
        if isinstance(judged, HoleError):
            yield judged
        else:
            hole, results = judged
            yield Board(hole.name, hole.settings.title, rank(results, by), Measure(by))


def record(
    judge: Judge, hole: Hole, entries: Iterable[Entry], by: Measure | str = Measure.BYTES
) -> Result | None:
    """The shortest that passes, found without judging any that could not be."""
    best, by = None, Measure(by)
    # No entry has fewer bytes than characters, in a code page or not.
    for entry in sorted(entries, key=lambda entry: measure(entry.source).chars):
        if best and measure(entry.source).chars >= getattr(best.size, by):
            break
        (result,) = judge.judge(hole, [entry])
        if result.ok and (not best or getattr(result.size, by) < getattr(best.size, by)):
            best = result
    return best
