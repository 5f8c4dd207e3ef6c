"""Judge any files on a hole's stored cases. Nothing is stored.

examples:
  golf judge HOLE attempt.py
  golf judge HOLE attempt.py --watch
  golf judge HOLE attempt.pl --all
  golf judge HOLE attempt.c --input mine.txt
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import (
    add_file_language,
    add_format,
    add_hole,
    add_judging,
    exit_for,
    open_judge,
    read_attempt,
    read_input,
)
from golfkit.model.errors import GolfError
from golfkit.model.holes import Case
from golfkit.reports.failure import describe
from golfkit.reports.json_output import document, result_record
from golfkit.rules.inputs import validate
from golfkit.workspace.hole import Hole


def configure(parser: ArgumentParser) -> None:
    add_hole(parser)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="programs to judge")
    parser.add_argument("--watch", action="store_true", help="judge again on every save")
    parser.add_argument("--all", action="store_true", help="go on past failures")
    parser.add_argument(
        "--input", type=Path, metavar="FILE", help="run only this input (- for stdin)"
    )
    add_file_language(parser)
    add_format(parser, "markdown", "csv", "html", "latex")
    add_judging(parser)


def run(options: Namespace, console: Console) -> Exit:
    if options.watch and options.format != "table":
        raise GolfError("--watch prints plain reports, so drop --format")
    with open_judge(options, console) as judge:
        hole = judge.workspace.hole(options.hole)
        entries = [read_attempt(judge, hole, path, options) for path in options.files]
        cases = [_own_case(hole, options.input)] if options.input else None
        policy = replace(judge.policy, keep_going=options.all)
        if options.watch:
            from golfkit.cli.watch import watch

            watch(
                judge,
                hole,
                entries,
                partial(judge.judge, hole, cases=cases, policy=policy),
                console,
            )
        results = judge.judge(hole, entries, cases=cases, policy=policy)
    if options.format == "json":
        console.print(document(map(result_record, results)))
    elif options.format == "table":
        console.print("\n".join(describe(hole, result) for result in results))
    else:
        from golfkit.reports.leaderboard import results_table
        from golfkit.reports.tables import render

        console.print(render(results_table(results), options.format))
    return exit_for(results)


def _own_case(hole: Hole, path: Path) -> Case:
    text, source = read_input(hole, path)
    text = hole.reference.tidy(text, source)
    case = Case("input", text, hole.reference.answer(text, source))
    try:
        validate(hole.settings, case)
    except ValueError as error:
        raise GolfError(f"{source}: {error}") from error
    return case
