"""Try mechanical ways to shorten a file, and write the shortest that passes.

The original is never changed. Python also goes through python-minifier and
zlib packing, and with --by chars through two-to-one packing.

examples:
  golf squeeze HOLE attempt.py
  golf squeeze HOLE readable.py --by chars --output packed.py
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import (
    add_file_language,
    add_hole,
    add_judging,
    exit_for,
    open_judge,
    read_attempt,
)
from golfkit.model.standings import Measure, size
from golfkit.reports.failure import describe
from golfkit.reports.tables import Table, render
from golfkit.squeezing.search import squeeze, write_squeezed
from golfkit.support.text import short_path


def configure(parser: ArgumentParser) -> None:
    add_hole(parser)
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="the program")
    add("--by", choices=("bytes", "chars"), default="bytes", help="what to make smaller")
    add("--output", "-o", type=Path, metavar="FILE", help="default: NAME.min.EXT")
    add_file_language(parser)
    add_judging(parser)


def run(options: Namespace, console: Console) -> Exit:
    by = Measure(options.by)
    with open_judge(options, console) as judge:
        hole = judge.workspace.hole(options.hole)
        done = squeeze(judge, hole, read_attempt(judge, hole, options.file, options), by)
    rows = [[method, size(result, by), result.verdict] for method, result in done.tried.items()]
    console.print(render(Table("", ["method", by, "verdict"], rows)) + "\n")
    original = done.tried["original"]
    if done.best:
        best = done.tried[done.best]
        path = short_path(write_squeezed(hole, best.entry, options.output))
        console.print(f"wrote {path}: {size(best, by)} {by}, from {size(original, by)}")
        return Exit.OK
    console.print("nothing shorter passes" if original.ok else describe(hole, original))
    return exit_for([original])
