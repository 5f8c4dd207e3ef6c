"""Reaching a verdict that luck, load and the warm start cannot sway.

1. Every case runs once, warm if the language can.
2. A failure runs again cold, and alone if the wall clock stopped it. The cold run decides.
3. A wrong answer is repeated under other hash seeds. If it ever comes right, it is `flaky`.
4. After a clean sheet, some cases are repeated cold under other hash seeds: the encore.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from golfkit.judging.luck_checks import FIRST_REPEAT_SEED, luck_rounds
from golfkit.judging.program import Attempt, CaseResult, Program
from golfkit.judging.scheduler import MAX_JOB_CASES, OPENING_CASES
from golfkit.model.holes import Case
from golfkit.model.results import Failure, Outcome, Verdict

WRONG_ANSWERS = (Verdict.WRONG, Verdict.CRASHED)
# This many cold runs, each under its own seed, say more than an encore would.
AMPLE_RUNS = 50
WARM_RETRIES = 8


@dataclass(frozen=True)
class JudgingPolicy:
    """`repeats` is the number of runs in steps 3 and 4. `thorough` lengthens the encore."""

    cold: bool = False
    keep_going: bool = False
    repeats: int = 6
    check_luck: bool = True
    thorough: bool = False


class _WarmStartDiffers(Exception):
    """The entry can tell a warm start from a cold one."""


class Trial:
    """Runs stop at `deadline`, if given. `on_case` hears of each case that is done."""

    def __init__(
        self,
        program: Program,
        policy: JudgingPolicy,
        deadline: float = float("inf"),
        on_case: Callable[[], None] = lambda: None,
    ) -> None:
        self._program = program
        self._policy = policy
        self._deadline = deadline
        self._on_case = on_case

    def run(self, cases: Sequence[Case], first_seed: int = 1) -> Outcome:
        if refusal := self._program.refusal:
            return replace(refusal, total=len(cases))
        policy = self._policy
        attempts = [(case, first_seed + self._seed_step(n)) for n, case in enumerate(cases)]
        warm = self._program.can_start_warm and not (policy.cold or policy.keep_going)
        try:
            marks = self._examine(attempts, warm)
        except _WarmStartDiffers:
            marks = self._examine(attempts, warm=False)
        failures = [mark.failure for mark in marks if mark.failure]
        if not failures and (slip := self._encore(cases, marks)):
            if any(mark.warm for mark in marks):  # The pass may have been the warm start's doing.
                again = Trial(self._program, replace(policy, cold=True), self._deadline)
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

    def _seed_step(self, index: int) -> int:
        """Warm forks share a hash seed, so theirs changes seldom. No seed depends on the jobs."""
        if not self._program.can_start_warm:
            return index
        return 0 if index < OPENING_CASES else 1 + (index - OPENING_CASES) // MAX_JOB_CASES

    def _examine(self, attempts: Sequence[Attempt], warm: bool) -> list[CaseResult]:
        """Only the first failure is looked into, since it alone decides the verdict."""
        marks: list[CaseResult] = []
        has_failed = False
        while len(marks) < len(attempts):
            with closing(self._program.sweep(attempts[len(marks) :], warm)) as sweep:
                for mark in sweep:
                    marks.append(mark)
                    self._on_case()
                    if mark.stalled or (mark.failure and not has_failed) or self._is_late():
                        break
            if not has_failed or marks[-1].stalled:
                marks[-1] = self._confirm(attempts[len(marks) - 1], marks[-1])
                has_failed |= bool(marks[-1].failure)
            if (has_failed and not self._policy.keep_going) or self._is_late():
                break
        return marks

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def _confirm(self, attempt: Attempt, mark: CaseResult) -> CaseResult:
        if mark.stalled:
            mark = self._program.run_alone(attempt)
        if not (failure := mark.failure):
            return mark
        is_wrong = failure.verdict in WRONG_ANSWERS
        # Steps 2 and 3 share one sweep, because a golfer is waiting for this answer.
        reruns = [attempt] * mark.warm
        if is_wrong:
            seeds = range(FIRST_REPEAT_SEED, FIRST_REPEAT_SEED + self._policy.repeats - len(reruns))
            reruns += ((failure.case, seed) for seed in seeds)
        others = list(self._program.sweep(reruns, warm=False))
        cold = others.pop(0) if mark.warm else mark
        if mark.warm and cold.stalled:
            cold = self._program.run_alone(attempt)
        if cold.failure:
            is_flaky = any(not other.failure for other in others)
            return replace(cold, failure=_flaky(cold.failure)) if is_flaky else cold
        if is_wrong and (any(other.failure for other in others) or self._ever_passes_warm(attempt)):
            return replace(mark, failure=_flaky(failure))
        raise _WarmStartDiffers

    def _ever_passes_warm(self, attempt: Attempt) -> bool:
        with closing(self._program.sweep([attempt] * WARM_RETRIES, warm=True)) as sweep:
            return any(not mark.failure for mark in sweep)

    def _encore(self, cases: Sequence[Case], marks: Sequence[CaseResult]) -> Failure | None:
        program, policy = self._program, self._policy
        is_ample = len(marks) >= AMPLE_RUNS and not (program.can_start_warm or policy.thorough)
        if is_ample or not policy.check_luck:
            return None
        costs = [mark.cpu_seconds for mark in marks]
        for attempts in luck_rounds(program, cases, costs, policy.repeats, policy.thorough):
            last = Trial(program, JudgingPolicy(repeats=0))._examine(attempts, warm=False)[-1]
            if last.failure:
                return last.failure
        return None


def _flaky(failure: Failure) -> Failure:
    detail = "right on some runs of this case and wrong on others"
    return replace(failure, verdict=Verdict.FLAKY, detail=detail)
