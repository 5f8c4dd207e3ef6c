"""Write each hole's golden cases from its reference.

Nothing is written for a hole whose reference disagrees with a published value.
Secret cases that were drawn before keep their inputs, and get its answers.

examples:
  golf generate
  golf generate HOLE
  golf generate HOLE --secret 50
"""

from argparse import ArgumentParser, Namespace

from golfkit.authoring.generation import generate
from golfkit.authoring.secret_cases import MAX_DRAWN
from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_holes, between
from golfkit.model.errors import HoleError
from golfkit.support.text import count, visible
from golfkit.workspace.hole import Hole
from golfkit.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    add_holes(parser)
    parser.add_argument(
        "--secret",
        type=between(1, MAX_DRAWN),
        default=0,
        metavar="N",
        help="draw N secret cases, in place of those drawn before",
    )


def run(options: Namespace, console: Console) -> Exit:
    workspace = Workspace(options.root)
    worst = Exit.OK
    for name in workspace.select(options.holes):
        try:
            hole = workspace.hole(name)
            if options.holes or hole.reference.offers("solve"):
                worst = max(worst, _generate(hole, options.secret, console))
            else:
                console.print(f"{visible(name)}: skipped, as it has no reference")
        except HoleError as error:
            console.notice(str(error))
            worst = Exit.COULD_NOT_RUN
    return worst


def _generate(hole: Hole, secret: int, console: Console) -> Exit:
    name, done = visible(hole.name), generate(hole, secret=secret)
    if done.disagreements:
        console.print(f"{name}: nothing written, as the reference disagrees with published values")
        console.print("\n".join(f"  {visible(problem)}" for problem in done.disagreements))
        return Exit.FAILED
    state = "written" if done.changed else "unchanged"
    console.print(f"{name}: {count(done.cases, 'golden case')}, {state}")
    if done.secret:
        state = "drawn" if secret else "corrected"
        console.print(f"{name}: {count(done.secret, 'secret case')}, {state}")
    if done.secret < secret:
        console.notice(f"{name}: the reference gave no more inputs that are not cases already")
    return Exit.OK
