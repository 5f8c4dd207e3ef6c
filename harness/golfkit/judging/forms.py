"""Judging an entry that may be a program or a function."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from golfkit.judging.policy import JudgingPolicy
from golfkit.judging.program import Program
from golfkit.model.holes import Form
from golfkit.model.results import Outcome, Verdict


def either_form(
    programs: Sequence[Program],
    policy: JudgingPolicy,
    assess: Callable[[Program, JudgingPolicy], Outcome],
) -> Outcome:
    """The first form that passes, or else the one that got further.

    A failure is repeated only in the form that is reported. Runs are remembered, so to assess a
    form again costs only those that are new.
    """
    if len(programs) == 1 or programs[0].refusal:
        return assess(programs[0], policy)
    rough = replace(policy, repeats=0, check_luck=False, keep_going=False)
    outcomes = {}
    for program in programs:
        outcome = assess(program, rough)
        if outcome.verdict is Verdict.PASSED:
            outcome = assess(program, policy)
        if outcome.verdict is Verdict.PASSED:
            return outcome
        outcomes[program] = outcome
    furthest = max(outcomes, key=lambda each: (outcomes[each].passed, _fit(outcomes[each])))
    return assess(furthest, policy)


def _fit(outcome: Outcome) -> int:
    """How likely it is that the golfer meant this form, when both fail on one case."""
    is_wrong = outcome.verdict is Verdict.WRONG
    if outcome.form is Form.FUNCTION:
        return 3 if is_wrong else 1
    is_silent = is_wrong and not outcome.failures[0].actual
    return 0 if is_silent else 2
