"""Make a workspace in DIR, with the bundled holes and a workflow for pull requests.

No file is overwritten, so DIR may be a repository that you have already.

examples:
  golf init club
  golf init club --empty --install-from https://example.org/golfkit.git
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from golfkit.authoring.scaffolding import WORKFLOW, init_workspace
from golfkit.cli.console import Console, Exit
from golfkit.support.text import count, shell, short_path

REMINDERS = {
    ".gitattributes": "; make sure that it has `golf/** -text`, or git may change entries' bytes",
    WORKFLOW: "; GOLFKIT_SOURCE in it says where golfkit is installed from",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="made if it is missing")
    add("--empty", action="store_true", help="leave out the bundled holes")
    add(
        "--install-from",
        metavar="SOURCE",
        help="the git URL or pip requirement that the workflow installs golfkit from "
        "(default: the repository variable GOLFKIT_SOURCE)",
    )


def run(options: Namespace, console: Console) -> Exit:
    root: Path = options.folder
    done = init_workspace(root, empty=options.empty, install_from=options.install_from)
    for path in done.left:
        console.notice(f"{path} is left as it was{REMINDERS.get(str(path.relative_to(root)), '')}")
    if done.obstacle:
        console.notice(f"the bundled holes are not copied, as they clash with {done.obstacle}")
    if root / WORKFLOW in done.written and not options.install_from:
        console.notice(f"before taking pull requests, set GOLFKIT_SOURCE in {root / WORKFLOW}")
    if done.written:
        console.print(f"{short_path(root)}: {count(len(done.written), 'file')} written")
    else:
        console.print(f"{short_path(root)} is a workspace already; nothing written")
    start = "golf new HOLE" if options.empty else "golf holes"
    console.print(f"next: {shell('cd', root)} && {start}")
    return Exit.OK
