"""Print a hole's statement, or the whole input of one of its cases.

examples:
  golf show HOLE
  golf show HOLE --case golden/random-7 > input.txt
"""

from argparse import ArgumentParser, Namespace

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_hole, find_case, open_hole


def configure(parser: ArgumentParser) -> None:
    add_hole(parser)
    parser.add_argument("--case", metavar="NAME", help="print this case's input")
    parser.add_argument("--expected", action="store_true", help="print its expected output instead")


def run(options: Namespace, console: Console) -> Exit:
    hole = open_hole(options)
    if options.case:
        case = find_case(hole, options.case)
        console.print_data(case.output if options.expected else case.input)
    else:
        console.print_data(hole.statement().rstrip("\n") + "\n")
    return Exit.OK
