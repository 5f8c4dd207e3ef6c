"""Judging the entries that a pull request adds, by the rules of the workspace that it targets."""

import os
from collections.abc import Iterator
from pathlib import Path

from golfkit.contest.submission import Submission
from golfkit.fuzzing.strict import FRESH_SECONDS, judge_strictly
from golfkit.judging.judge import Judge
from golfkit.model.errors import GolfError, HoleError
from golfkit.model.results import Entry
from golfkit.support.files import read_bytes
from golfkit.workspace.entries import list_folder, read_entry
from golfkit.workspace.layout import Layout
from golfkit.workspace.names import person_name


def review(
    judge: Judge, proposal: Path, seconds: float = FRESH_SECONDS
) -> Iterator[Submission | str]:
    """Each new or changed entry's result, or why a change cannot be accepted.

    Nothing is read from `proposal` but the files under its `golf/`.
    """
    workspace, proposed = judge.workspace, Layout(proposal).all_entries
    if proposed.is_symlink() or not proposed.is_dir():
        raise GolfError(f"{proposal} has no golf/ folder")
    for name in workspace.hole_names():
        for path in list_folder(workspace.layout.entries(name)):
            if not os.path.lexists(proposed / name / path.name):
                yield f"golf/{name}/{path.name} is removed, but entries are only ever added"
    for folder in list_folder(proposed):
        is_folder = folder.is_dir() and not folder.is_symlink()
        for path in list_folder(folder) if is_folder else [folder]:
            if _is_unchanged(path, workspace.layout.all_entries / path.relative_to(proposed)):
                continue
            try:
                if not is_folder:
                    raise GolfError(f"{path} must be a folder, named after a hole")
                (name,) = workspace.select([folder.name])
                entry = read_entry(name, path, workspace.languages)
                person_name(entry.golfer or "")
            except GolfError as error:
                yield str(error)
            else:
                yield _judged(judge, entry, seconds)


def _judged(judge: Judge, entry: Entry, seconds: float) -> Submission | str:
    try:
        return Submission(*judge_strictly(judge, judge.workspace.hole(entry.hole), entry, seconds))
    except HoleError as error:
        return f"{entry.path} could not be judged: {error}"


def _is_unchanged(path: Path, base: Path) -> bool:
    if path.is_symlink() or not (path.is_file() and base.is_file()):
        return False
    return path.stat().st_size == base.stat().st_size and read_bytes(path) == read_bytes(base)
