"""What `golf bench` times: each passing entry, and the reference, over the stored cases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from golfkit.judging.judge import Judge
from golfkit.model.errors import GolfError
from golfkit.model.holes import Case
from golfkit.model.results import Entry, Result
from golfkit.workspace.hole import Hole


@dataclass(frozen=True)
class Subject:
    """`measure` runs every case once, and gives the CPU seconds used."""

    hole: str
    name: str
    measure: Callable[[], float]


def subjects(judge: Judge, hole: Hole, results: list[Result]) -> Iterator[Subject]:
    cases = hole.cases()
    if cases and hole.reference.offers("solve"):
        yield Subject(hole.name, "reference", partial(_time_reference, hole, cases))
    for entry in (result.entry for result in results if result.ok):
        yield Subject(hole.name, entry.name, partial(_time_entry, judge, hole, entry, cases))


def _time_reference(hole: Hole, cases: list[Case]) -> float:
    return sum(hole.reference.time_solving(case.input) for case in cases)


def _time_entry(judge: Judge, hole: Hole, entry: Entry, cases: list[Case]) -> float:
    (result,) = judge.judge(
        hole, [entry], cases=cases, policy=replace(judge.policy, check_luck=False)
    )
    if not result.ok:
        raise GolfError(f"{entry.name} passed before, but is now {result.verdict}")
    return result.cpu_seconds
