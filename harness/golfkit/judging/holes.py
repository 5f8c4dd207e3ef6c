"""Judging the programs of many holes in one go."""

from collections.abc import Callable, Iterable, Iterator

from golfkit.judging.judge import Judge
from golfkit.model.errors import HoleError
from golfkit.model.results import Entry, Result
from golfkit.workspace.hole import Hole


def judge_each_hole(
    judge: Judge, names: Iterable[str], programs: Callable[[Hole], list[Entry]]
) -> Iterator[tuple[Hole, list[Result]] | HoleError]:
    """A broken hole gives its error in place of results, and does not stop the others."""
    work = []
    for name in judge.workspace.select(names):
        try:
            hole = judge.workspace.hole(name)
            work.append((hole, programs(hole)))
        except HoleError as error:
            yield error
    for (hole, _), results in zip(work, judge.judge_holes(work), strict=True):
        yield results if isinstance(results, HoleError) else (hole, results)
