"""Make a hole from outside files, or add their cases to a hole.

SOURCE is one of:
  an OEIS b-file
  a folder of NAME.in with NAME.out or NAME.ans, such as a Kattis package
  Competitive Companion's JSON
  an ARC task's JSON

Of a hole that exists, only published.toml changes, and it keeps its cases.

examples:
  golf import fibonacci b000045.txt --first 90
  golf import task001 task001.json
  golf import hello problems/hello --replace
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from golfkit.authoring.importers.source import read_problem
from golfkit.authoring.importing import MAX_CASES, Import, Request, import_holes
from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_root, between
from golfkit.support.text import count, short_path
from golfkit.workspace.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("hole", metavar="HOLE", help="a new name, or one from `golf holes`")
    add("source", type=Path, metavar="SOURCE", help="a file or a folder")
    add("--first", type=between(1, MAX_CASES), metavar="N", help="take only the first N cases")
    add("--replace", action="store_true", help="drop the published cases that the hole has")
    add("--secret", action="store_true", help="keep the source's secret cases from golfers")
    add("--title", default="", help="the hole's title (default: the source's)")
    add("--credit", default="", help="who made the problem (default: what the source says)")
    add("--url", default="", help="where the problem is (default: what the source says)")
    add_root(parser)


def run(options: Namespace, console: Console) -> Exit:
    workspace, name = Workspace(options.root), options.hole
    request = Request(
        options.first, options.replace, options.secret, options.title, options.credit, options.url
    )
    (done,) = import_holes(workspace, [(name, read_problem(options.source))], request)
    console.print(f"{name}: {_summary(done, request)}")
    if done.files:
        statement = short_path(workspace.layout.statement(name))
        console.print(f"next: describe the task in {statement}, and run golf judge {name} FILE")
    return Exit.OK


def _summary(done: Import, request: Request) -> str:
    total = " and ".join(count(change.total, f"{change.origin} case") for change in done.changes)
    if done.files:
        return f"a new hole with {total}"
    if request.replace_cases:
        return f"{total}, in place of the old ones"
    added = sum(change.added for change in done.changes)
    return f"{total}, {f'{added:,} new' if added else 'unchanged'}"
