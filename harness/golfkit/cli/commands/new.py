"""Start a hole of your own: a small one that works, for you to edit.

examples:
  golf new digit-sum
  golf new mirror --input args --title "Mirror, Mirror"
"""

from argparse import ArgumentParser, Namespace

from golfkit.authoring.scaffolding import new_hole
from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_root
from golfkit.model.holes import InputKind
from golfkit.support.text import count, short_path
from golfkit.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("hole", metavar="HOLE", help="a name of letters, digits, - and _")
    add("--input", choices=list(map(str, InputKind)), default="stdin", help="how input arrives")
    add("--title", default="", help="default: the name")
    add_root(parser)


def run(options: Namespace, console: Console) -> Exit:
    workspace, name = Workspace(options.root), options.hole
    cases = new_hole(workspace, name, InputKind(options.input), options.title)
    layout = workspace.layout
    console.print(f"{name}: a starter hole with {count(len(cases), 'golden case')}")
    console.print(f"  statement  {short_path(layout.statement(name))}")
    console.print(f"  settings   {short_path(layout.settings(name))}")
    console.print(f"  reference  {short_path(layout.reference(name))}")
    console.print(f"next: edit those, then run golf generate {name}")
    return Exit.OK
