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

from golfkit.authoring.importing import MAX_CASES, import_hole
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
    add("--title", default="", help="the hole's title (default: the source's)")
    add("--credit", default="", help="who made the problem (default: what the source says)")
    add("--url", default="", help="where the problem is (default: what the source says)")
    add_root(parser)


def run(options: Namespace, console: Console) -> Exit:
    workspace, name = Workspace(options.root), options.hole
    done = import_hole(
        workspace,
        name,
        options.source,
        first=options.first,
        replace_cases=options.replace,
        title=options.title,
        credit=options.credit,
        url=options.url,
    )
    total = count(done.total, "published case")
    if done.is_new_hole:
        console.print(f"{name}: a new hole with {total}")
        statement = short_path(workspace.layout.statement(name))
        console.print(f"next: describe the task in {statement}, and run golf judge {name} FILE")
    elif options.replace:
        console.print(f"{name}: {total}, in place of the old ones")
    else:
        console.print(f"{name}: {total}, {f'{done.added:,} new' if done.added else 'unchanged'}")
    return Exit.OK
