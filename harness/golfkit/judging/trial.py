"""Reaching a verdict that luck, load and the warm start cannot sway.

1. Every case runs once, warm if the language can.
2. A failure runs again cold, and alone if the wall clock stopped it. The cold run decides.
3. A wrong answer is repeated under other hash seeds. If it ever comes right, it is `flaky`.
4. After a clean sheet, a few cases are repeated cold under other hash seeds: the encore.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from golfkit.judging.dispatch import MAX_JOB_CASES, OPENING_CASES
from golfkit.judging.encore import FIRST_REPEAT_SEED, encore_rounds
from golfkit.judging.program import Attempt, Mark, Program
from golfkit.model.holes import Case
from golfkit.model.results import Failure, Outcome, Verdict

WRONG_ANSWERS = (Verdict.WRONG, Verdict.CRASHED)


@dataclass(frozen=True)
class Rigour:
    """`repeats` is the number of runs in steps 3 and 4. `thorough` lengthens the encore."""

    cold: bool = False
    keep_going: bool = False
    repeats: int = 6
    encore: bool = True
    thorough: bool = False


class _WarmStartDiffers(Exception):
    """The entry can tell a warm start from a cold one."""


def hash_seed(index: int, first: int) -> int:
    """Forks share a seed, so it changes seldom. It must not depend on how jobs are cut."""
    return first if index < OPENING_CASES else first + 1 + (index - OPENING_CASES) // MAX_JOB_CASES


class Trial:
    """Runs stop at `deadline`, if given. `on_case` hears of each case that is done."""

    def __init__(
        self,
        program: Program,
        rigour: Rigour,
        deadline: float = float("inf"),
        on_case: Callable[[], None] = lambda: None,
    ) -> None:
        self._program = program
        self._rigour = rigour
        self._deadline = deadline
        self._on_case = on_case

    def run(self, cases: Sequence[Case], first_seed: int = 1) -> Outcome:
        if refusal := self._program.refusal:
            return replace(refusal, total=len(cases))
        rigour = self._rigour
        attempts = [(case, hash_seed(index, first_seed)) for index, case in enumerate(cases)]
        warm = self._program.can_start_warm and not (rigour.cold or rigour.keep_going)
        try:
            marks = self._examine(attempts, warm)
        except _WarmStartDiffers:
            marks = self._examine(attempts, warm=False)
        failures = [mark.failure for mark in marks if mark.failure]
        if failures:
            failures[0] = self._test_for_luck(failures[0])
        elif rigour.encore and (slip := self._encore(cases, marks)):
            if any(mark.warm for mark in marks):  # The pass may have been the warm start's doing.
                again = Trial(self._program, replace(rigour, cold=True), self._deadline)
                if (cold := again.run(cases, first_seed)).failures:
                    return cold
            failures = [_flaky(slip) if slip.verdict in WRONG_ANSWERS else slip]
        return Outcome(
            failures[0].verdict if failures else Verdict.PASSED,
            passed=len(marks) - len(failures),
            total=len(cases),
            cpu_seconds=sum(mark.cpu_seconds for mark in marks),
            failures=tuple(failures),
            slowest_seconds=max(mark.cpu_seconds for mark in marks),
        )

    def _examine(self, attempts: Sequence[Attempt], warm: bool) -> list[Mark]:
        marks: list[Mark] = []
        while len(marks) < len(attempts):
            with closing(self._program.sweep(attempts[len(marks) :], warm)) as sweep:
                for mark in sweep:
                    marks.append(mark)
                    self._on_case()
                    if mark.stalled or self._should_stop(mark):
                        break
            marks[-1] = self._confirm(attempts[len(marks) - 1], marks[-1])
            if self._should_stop(marks[-1]):
                break
        return marks

    def _should_stop(self, mark: Mark) -> bool:
        is_final = mark.failure and not self._rigour.keep_going
        return bool(is_final) or time.monotonic() > self._deadline

    def _confirm(self, attempt: Attempt, mark: Mark) -> Mark:
        if mark.stalled:
            return self._program.run_alone(attempt)
        if not (mark.failure and mark.warm):
            return mark
        (cold,) = self._program.sweep([attempt], warm=False)
        if cold.failure:
            return self._confirm(attempt, cold)
        if mark.failure.verdict in WRONG_ANSWERS and self._ever_passes([attempt] * 8, warm=True):
            return replace(mark, failure=_flaky(mark.failure))
        raise _WarmStartDiffers

    def _test_for_luck(self, failure: Failure) -> Failure:
        seeds = range(FIRST_REPEAT_SEED, FIRST_REPEAT_SEED + self._rigour.repeats)
        attempts = [(failure.case, seed) for seed in seeds]
        is_flaky = failure.verdict in WRONG_ANSWERS and self._ever_passes(attempts, warm=False)
        return _flaky(failure) if is_flaky else failure

    def _ever_passes(self, attempts: Sequence[Attempt], warm: bool) -> bool:
        with closing(self._program.sweep(attempts, warm)) as sweep:
            return any(not mark.failure for mark in sweep)

    def _encore(self, cases: Sequence[Case], marks: Sequence[Mark]) -> Failure | None:
        costs = [mark.cpu_seconds for mark in marks]
        for attempts in encore_rounds(
            self._program, cases, costs, self._rigour.repeats, self._rigour.thorough
        ):
            last = Trial(self._program, Rigour(cold=True))._examine(attempts, warm=False)[-1]
            if last.failure:
                return last.failure
        return None


def _flaky(failure: Failure) -> Failure:
    detail = "right on some runs of this case and wrong on others"
    return replace(failure, verdict=Verdict.FLAKY, detail=detail)
