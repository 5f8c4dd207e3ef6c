"""List the holes, with how many cases and entries each has.

examples:
  golf holes
  golf holes --format json
"""

import json
from argparse import ArgumentParser, Namespace

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_format, add_root
from golfkit.model.errors import HoleError
from golfkit.reports.json_output import FORMAT
from golfkit.reports.tables import Table, render
from golfkit.workspace.workspace import Workspace

HEADERS = ("hole", "title", "input", "cases", "entries")


def configure(parser: ArgumentParser) -> None:
    add_root(parser)
    add_format(parser, "markdown", "csv", "html", "latex")


def run(options: Namespace, console: Console) -> Exit:
    workspace = Workspace(options.root)
    rows = list(console.without_broken_holes(_row(workspace, n) for n in workspace.hole_names()))
    if options.format == "json":
        holes = [dict(zip(HEADERS, row, strict=True)) for row in rows]
        console.print(json.dumps({"format": FORMAT, "holes": holes}, indent=2))
    elif rows or console.skipped_a_hole:
        console.print(render(Table("", HEADERS, rows), options.format))
    else:
        console.notice("there are no holes yet; add one with `golf new` or `golf import`")
    return Exit.COULD_NOT_RUN if console.skipped_a_hole else Exit.OK


def _row(workspace: Workspace, name: str) -> list[object] | HoleError:
    try:
        hole = workspace.hole(name)
        settings = hole.settings
        return [name, settings.title, settings.input, len(hole.cases()), len(hole.entries())]
    except HoleError as error:
        return error
