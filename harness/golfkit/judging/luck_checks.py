"""The extra runs that show whether a clean sheet was luck."""

import re
import time
from collections.abc import Iterator, Sequence
from itertools import count

from golfkit.judging.program import Attempt, Program
from golfkit.model.holes import Case

FIRST_REPEAT_SEED = 10_000_001
CHEAP_CASE_SECONDS = 0.03
# A thorough encore runs every case again, as often as fits in this much CPU time.
RERUN_SECONDS, MAX_RERUNS = 10, 7
# A generator that is seeded from the clock gives the same draws for a whole second.
MAY_READ_CLOCK = re.compile(rb"srand|time|date|clock|now", re.IGNORECASE)
CLOCK_SECONDS = 8


def luck_rounds(
    program: Program, cases: Sequence[Case], costs: Sequence[float], repeats: int, thorough: bool
) -> Iterator[list[Attempt]]:
    """`costs` are the CPU seconds of the cases that ran. Every attempt has a new hash seed."""
    seeds = count(FIRST_REPEAT_SEED)
    affordable = CHEAP_CASE_SECONDS + 2 * min(costs)
    cheap = [case for case, cost in zip(cases, costs, strict=False) if cost <= affordable]
    sample = [cheap[(len(cheap) - 1) * turn // repeats] for turn in range(1, repeats + 1)]
    yield list(zip(sample, seeds, strict=False))
    if not thorough:
        return
    if any("{seed}" in value for value in program.entry.language.env.values()):
        reruns = min(MAX_RERUNS, 1 + int(RERUN_SECONDS / max(sum(costs), 1)))
        yield list(zip([*cases] * reruns, seeds, strict=False))
    if MAY_READ_CLOCK.search(program.entry.source):
        for _ in range(CLOCK_SECONDS):
            time.sleep(1.01 - time.time() % 1)
            yield list(zip(sample[:: repeats // 4 or 1], seeds, strict=False))
