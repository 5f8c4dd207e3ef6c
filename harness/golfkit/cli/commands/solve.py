"""Run a hole's reference on a file, or on stdin.

examples:
  echo 23 | golf solve HOLE
  golf solve HOLE input.txt
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_hole, open_hole, read_input


def configure(parser: ArgumentParser) -> None:
    add_hole(parser)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: stdin")


def run(options: Namespace, console: Console) -> Exit:
    hole = open_hole(options)
    console.print_data(hole.reference.answer(*read_input(hole, options.file)))
    return Exit.OK
