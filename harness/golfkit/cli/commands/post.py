"""Print an entry as a Code Golf Stack Exchange answer.

The golfer's longer passing entries in the language are struck out in the heading.

examples:
  golf post golf/HOLE/ada.py
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_judging, add_root, exit_for, open_judge
from golfkit.contest.ranking import earlier_sizes
from golfkit.model.errors import GolfError
from golfkit.reports.failure import describe
from golfkit.reports.post import format_post


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("entry", type=Path, metavar="ENTRY", help="golf/HOLE/FILE, or HOLE/FILE")
    add_root(parser)
    add_judging(parser)


def run(options: Namespace, console: Console) -> Exit:
    with open_judge(options, console) as judge:
        path, workspace = options.entry, judge.workspace
        if not path.exists():
            path = workspace.layout.entries(path.parent.name) / path.name
        folder = path.absolute().parent.resolve()
        if folder.parent != workspace.layout.all_entries.resolve() or not path.exists():
            raise GolfError(f"{options.entry} is not a stored entry; `golf submit` stores one")
        hole = workspace.hole(folder.name)
        entry = hole.attempt(path)
        key = entry.golfer, entry.language
        older = [other for other in hole.entries() if (other.golfer, other.language) == key]
        longer = [other for other in older if other.name != entry.name]
        result, *others = judge.judge(hole, [entry, *longer])
    if result.ok:
        console.print(format_post(result, earlier_sizes(result, others)))
    else:
        console.notice(f"only a passing entry can be posted\n{describe(hole, result)}")
    return exit_for([result])
