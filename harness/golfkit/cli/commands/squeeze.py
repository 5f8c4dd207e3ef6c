"""Search for a shorter spelling of a file, and write the shortest that passes strictly.

The original is never changed. Python gets a golfer's usual rewrites and a search
for a zlib packing, and JavaScript goes through terser if that is installed. With
--by chars, Python, JavaScript, Ruby and Perl are packed into fewer characters.
Ctrl-C ends the search, and keeps the best so far.

examples:
  golf squeeze HOLE attempt.py
  golf squeeze HOLE attempt.py --seconds 300 --seed 2
  golf squeeze HOLE readable.py --by chars --output packed.py
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import (
    add_file_language,
    add_hole,
    add_judging,
    add_seconds,
    exit_for,
    open_judge,
    read_attempt,
)
from golfkit.model.standings import Measure, size
from golfkit.reports.failure import describe
from golfkit.reports.tables import Table, render
from golfkit.squeezing.search import DEFAULT_SECONDS, Squeeze, squeeze, write_squeezed
from golfkit.support.text import short_path


def configure(parser: ArgumentParser) -> None:
    add_hole(parser)
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="the program")
    add("--by", choices=("bytes", "chars"), default="bytes", help="what to make smaller")
    add("--output", "-o", type=Path, metavar="FILE", help="default: NAME.min.EXT")
    add_seconds(parser, DEFAULT_SECONDS, "time for the search for a packing")
    add("--seed", type=int, help="for the search and the fresh inputs")
    add_file_language(parser)
    add_judging(parser)


def run(options: Namespace, console: Console) -> Exit:
    by = Measure(options.by)
    with open_judge(options, console) as judge:
        hole = judge.workspace.hole(options.hole)
        entry = read_attempt(judge, hole, options.file, options)
        done = squeeze(judge, hole, entry, by, options.seconds, options.seed)
    original = done.original
    if done.best or original.ok:
        console.print(render(_table(done, by)) + "\n")
    if not done.best:
        console.print("nothing shorter passes" if original.ok else describe(hole, original))
        return exit_for([original])
    best = done.tried[done.best]
    path = short_path(write_squeezed(hole, best.entry, options.output))
    for step, times in Counter(done.best.steps).items():
        console.print(f"applied: {step}" + f" ({times} times)" * (times > 1))
    console.print(f"wrote {path}: {size(best, by)} {by}, from {size(original, by)}")
    return Exit.OK


def _table(done: Squeeze, by: Measure) -> Table:
    named = [(each.steps[-1], result) for each, result in done.tried.items()]
    rows = [[name, size(r, by), r.verdict] for name, r in (*named, ("original", done.original))]
    return Table("", ["last step", by, "verdict"], rows)
