"""The report of `golf check`."""

from collections.abc import Sequence

from golfkit.authoring.checking import CHECKER, HoleCheck, wrong_program_problem
from golfkit.model.results import Result, Verdict
from golfkit.reports.failure import describe
from golfkit.support.text import indent, short_path, visible

MAX_PROBLEMS = 10


def describe_check(checked: HoleCheck) -> str:
    lines = []
    for tally in checked.tallies:
        claim = "pass the checker" if tally.title == CHECKER else "match the reference"
        summary = f"{visible(tally.title)}: {tally.agreed} of {tally.total} {claim}"
        problems = [visible(problem, keep="\n") for problem in tally.problems]
        lines += _section(summary, problems, MAX_PROBLEMS)
    if not checked.tallies:
        lines.append("skip  there is no reference to hold the cases against")

    entries, wrong = _available(checked.entries), _available(checked.wrong_programs)
    broken = [describe(checked.hole, result) for result in entries if not result.ok]
    lines += _section(f"entries: {len(entries) - len(broken)} of {len(entries)} pass", broken)
    if wrong:
        missed = [
            f"{short_path(result.entry.path)} {visible(problem)}"
            for result in wrong
            if (problem := wrong_program_problem(result))
        ]
        lines += _section(
            f"wrong programs: {len(wrong) - len(missed)} of {len(wrong)} fail", missed
        )
    lines += (
        f"skip  {short_path(result.entry.path)}: {visible(result.message)}"
        for result in (*checked.entries, *checked.wrong_programs)
        if result.verdict is Verdict.UNAVAILABLE
    )
    return "\n".join([visible(checked.hole.name), *map(indent, lines)])


def _available(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.verdict is not Verdict.UNAVAILABLE]


def _section(summary: str, problems: list[str], most: int | None = None) -> list[str]:
    if most and len(problems) > most + 2:  # The last line may be the remedy.
        problems = [*problems[:most], f"({len(problems) - most - 1} more)", problems[-1]]
    return [f"{'FAIL' if problems else 'ok':6}{summary}", *(indent(p, 6) for p in problems)]
