"""Run the regression check. It writes nothing.

References must match the published values, golden cases must match the
references, every entry must pass, and every wrong/ program must fail.

examples:
  golf check
  golf check HOLE --no-cache
"""

from argparse import ArgumentParser, Namespace

from golfkit.authoring.checking import check
from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_holes, add_judging, open_judge
from golfkit.model.results import Verdict
from golfkit.reports.regression import describe_check
from golfkit.support.text import count


def configure(parser: ArgumentParser) -> None:
    add_holes(parser)
    add_judging(parser, cluster=True)


def run(options: Namespace, console: Console) -> Exit:
    passed = failed = 0
    could_not_run = False
    with open_judge(options, console) as judge:
        for checked in console.without_broken_holes(check(judge, options.holes)):
            console.print(describe_check(checked))
            passed += checked.ok
            failed += not checked.ok
            results = (*checked.entries, *checked.wrong_programs)
            could_not_run |= any(result.verdict is Verdict.HARNESS_ERROR for result in results)
    unchecked = "; others could not be checked" if console.skipped_a_hole else ""
    console.print(f"{passed} of {count(passed + failed, 'hole')} in order{unchecked}")
    if could_not_run or console.skipped_a_hole:
        return Exit.COULD_NOT_RUN
    return Exit.FAILED if failed else Exit.OK
