"""The usual test of an entry: a hole's cases, with the verdict cached if they are stored ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from golfkit.judging import serial
from golfkit.judging.program import Program
from golfkit.judging.verdict import JudgingPolicy, Trial
from golfkit.model.errors import HoleError
from golfkit.model.holes import Case, Comparison
from golfkit.model.results import Outcome
from golfkit.support.cache import Cache, digest, harness_digest
from golfkit.workspace.hole import Hole

Advance = Callable[[float], None]  # Hears of each further share of the work that is done.
Test = Callable[[Program, Advance], Outcome]


def on_cases(cases: Sequence[Case], policy: JudgingPolicy) -> Test:
    def test(program: Program, advance: Advance) -> Outcome:
        if not cases:
            hole = program.entry.hole
            raise HoleError(f"{hole} has no cases; run `golf generate` or `golf import`")
        return Trial(program, policy, on_case=partial(advance, 1 / len(cases))).run(cases)

    return test


def on_stored_cases(hole: Hole, policy: JudgingPolicy, cache: Cache | None) -> Test:
    """The key covers everything that can change a verdict."""
    stored = hole.case_set()
    rules = replace(hole.settings, title="", credit="", url="")
    checker = (hole.name, hole.reference.digest) if rules.compare is Comparison.CHECKER else ()
    conditions = digest(rules, stored.digest, checker, policy, harness_digest())

    def test(program: Program, advance: Advance) -> Outcome:
        key = digest(program.entry.source, program.toolchain.identity, conditions)
        if cache and (known := cache.get(key)):
            return serial.decode(known)
        outcome = on_cases(stored.cases, policy)(program, advance)
        if cache:
            cache.put(key, serial.encode(outcome))
        return outcome

    return test
