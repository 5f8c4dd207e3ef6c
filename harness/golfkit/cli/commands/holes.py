"""List the holes, with how many cases and entries each has.

examples:
  golf holes
  golf holes --format json
"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_format, add_root
from golfkit.model.errors import HoleError
from golfkit.reports.json_output import FORMAT
from golfkit.reports.tables import Table, render
from golfkit.support.cache import Cache, digest, harness_digest
from golfkit.workspace.hole import Hole
from golfkit.workspace.workspace import Workspace

HEADERS = ("hole", "title", "input", "cases", "entries")


def configure(parser: ArgumentParser) -> None:
    add_root(parser)
    add_format(parser, "markdown", "csv", "html", "latex")


def run(options: Namespace, console: Console) -> Exit:
    workspace = Workspace(options.root)
    with closing(Cache()) as cache:
        found = (_row(workspace, name, cache) for name in workspace.hole_names())
        rows = list(console.without_broken_holes(found))
    if options.format == "json":
        holes = [dict(zip(HEADERS, row, strict=True)) for row in rows]
        console.print(json.dumps({"format": FORMAT, "holes": holes}, indent=2))
    elif rows or console.skipped_a_hole:
        console.print(render(Table("", HEADERS, rows), options.format))
    else:
        console.notice("there are no holes yet; add one with `golf new` or `golf import`")
    return Exit.COULD_NOT_RUN if console.skipped_a_hole else Exit.OK


def _row(workspace: Workspace, name: str, cache: Cache) -> list[object] | HoleError:
    try:
        hole = workspace.hole(name)
        settings = hole.settings
        return [
            name,
            settings.title,
            settings.input,
            _count_cases(hole, cache),
            len(hole.entries()),
        ]
    except HoleError as error:
        return error


def _count_cases(hole: Hole, cache: Cache) -> int:
    """Remembered, because parsing the case files is most of this command's time."""
    stored = hole.case_set()
    key = digest("cases", stored.digest, hole.settings, harness_digest())
    if (known := cache.get(key)) is None:
        cache.put(key, known := len(stored.in_file_order))
    return int(known)
