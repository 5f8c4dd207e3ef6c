"""One run on one input, with all that it prints."""

from collections.abc import Sequence
from dataclasses import replace

from golfkit.judging import marking
from golfkit.judging.program import Program
from golfkit.judging.run_cache import Attempt
from golfkit.model.holes import Case
from golfkit.model.results import Outcome, Transcript, Verdict
from golfkit.runner.jobs import Execution


def run_once(programs: Sequence[Program], given: Case | str) -> tuple[Outcome, Transcript]:
    """`given` is a case, or an input whose answer is not known."""
    first, *others = programs
    if refusal := first.build():
        return refusal, Transcript()
    outcome, run = _run(first, given)
    program = first
    is_settled = run.breach or (isinstance(given, Case) and not outcome.failures)
    for other in () if is_settled else others:
        other_outcome, other_run = _run(other, given)
        if other_run.returned is not None or not (run.stdout or run.status):
            program, outcome, run = other, other_outcome, other_run
    returned = marking.shown_result(program.hole, program.form, run) if program.is_called else b""
    return outcome, Transcript(run.stdout, run.stderr, returned, run.status)


def _run(program: Program, given: Case | str) -> tuple[Outcome, Execution]:
    attempt = Attempt(given if isinstance(given, Case) else Case("input", given, ""), 1)
    (run,) = program.execute(replace(program.job, keeps_stderr=True), [attempt])
    outcome = Outcome(Verdict.PASSED, cpu_seconds=run.cpu_seconds, form=program.form)
    if not isinstance(given, Case):
        if run.breach:
            return replace(outcome, verdict=run.breach.verdict, message=run.breach.detail), run
        return outcome, run
    if failure := program.mark(attempt, run).failure:
        return replace(outcome, verdict=failure.verdict, total=1, failures=(failure,)), run
    return replace(outcome, passed=1, total=1), run
