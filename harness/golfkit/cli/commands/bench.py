"""Time the passing entries and the reference, through pytest-benchmark.

A round is the CPU time for all of a hole's stored cases. Saved runs go to
.benchmarks/ in the workspace.

examples:
  golf bench HOLE
  golf bench HOLE --lang python --save before
  golf bench HOLE --lang python --compare before
"""

import re
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_holes, add_judging, between, open_judge
from golfkit.contest.boards import entries_in
from golfkit.contest.timing import subjects
from golfkit.judging.holes import judge_each_hole
from golfkit.model.errors import GolfError
from golfkit.support.extras import extra
from golfkit.support.text import visible
from golfkit.support.toml import suggestion
from golfkit.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    add_holes(parser)
    add = parser.add_argument
    add("--lang", action="append", default=[], help="time only this language; may be repeated")
    add("--rounds", type=between(1, 1000), default=5, metavar="N", help="default: %(default)s")
    add("--save", metavar="NAME", help="save the run under this name")
    add("--compare", metavar="NAME", help="show a saved run beside this one")
    add_judging(parser)


def run(options: Namespace, console: Console) -> Exit:
    with extra("bench"):
        from golfkit.suites.timing import Plan, run_timings
    layout = Workspace(options.root).layout
    if options.save is not None:
        layout.require_writable()
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}", options.save):
            raise GolfError("--save takes a name of ASCII letters, digits, -, _ and .")
    saved = _saved_run(layout.timings, options.compare) if options.compare else None
    with open_judge(options, console) as judge:
        judged = judge_each_hole(judge, options.holes, entries_in(judge.workspace, options.lang))
        timed = [
            replace(subject, hole=visible(subject.hole), name=visible(subject.name))
            for hole, results in console.without_broken_holes(judged)
            for subject in subjects(judge, hole, results)
        ]
        if not timed:
            raise GolfError("there is no reference or passing entry to time")
        console.end_progress()
        with redirect_stdout(console.stdout):
            is_done = run_timings(Plan(timed, options.rounds), layout.timings, options.save, saved)
    if console.skipped_a_hole:
        return Exit.COULD_NOT_RUN
    return Exit.OK if is_done else Exit.FAILED


def _saved_run(storage: Path, name: str) -> Path:
    """pytest-benchmark names a run NUMBER_NAME.json. Of two with one name, the later wins."""
    paths = sorted(storage.glob("*/*.json"), key=lambda path: path.name)
    runs = {path.stem.partition("_")[2]: path for path in paths}
    if name not in runs:
        raise GolfError(f"no run is saved as {name}{suggestion(name, runs)}")
    return runs[name]
