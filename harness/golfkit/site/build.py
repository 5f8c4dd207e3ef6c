"""Judging every hole and writing its pages, one hole at a time."""

import logging
from collections import defaultdict
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

from golfkit.contest.ranking import rank
from golfkit.judging.holes import judge_each_hole
from golfkit.judging.judge import Judge
from golfkit.model.errors import GolfError, HoleError
from golfkit.model.results import Result
from golfkit.model.standings import Board
from golfkit.pictures.replay import asset
from golfkit.site import addresses
from golfkit.site.folder import SiteFolder
from golfkit.site.hiding import without_code
from golfkit.site.pages import Pages
from golfkit.support.files import locked
from golfkit.workspace.hole import Hole
from golfkit.workspace.layout import Layout

REPLAY_ASSETS = ("theme.css", "replay.css", "replay.js")
SITE_ASSETS = ("site.css", "tables.js")

notices = logging.getLogger("golfkit")


@dataclass(frozen=True)
class Built:
    """`leftovers` are stale files that were kept, because someone has changed them."""

    holes: int
    entries: int
    skipped: list[HoleError]
    leftovers: list[Path]


def build_site(judge: Judge, root: Path, title: str, hide_code: bool) -> Built:
    _require_apart(root, judge.workspace.layout)
    pages = Pages(title, hide_code)
    boards, skipped, entries = [], [], 0
    with locked(root):
        folder = SiteFolder(root)
        folder.require_free(addresses.FRONT_PAGE)  # It is written last, after the long wait.
        folder.write(_assets())
        for judged in judge_each_hole(judge, (), Hole.entries):
            try:
                if isinstance(judged, HoleError):
                    raise judged
                board = _write_hole(folder, pages, *judged, hide_code)
            except HoleError as error:
                skipped.append(error)
            else:
                entries += len(board.standings)
                # Failures hold whole outputs, and the front page has no use for them.
                boards.append(replace(board, standings=tuple(board.ranked)))
        folder.write({addresses.FRONT_PAGE: pages.front(boards)})
        return Built(len(boards), entries, skipped, folder.remove_stale())


def _require_apart(root: Path, layout: Layout) -> None:
    for own in (layout.all_cases, layout.all_entries, layout.all_references):
        if root.resolve().is_relative_to(own.resolve()):
            raise GolfError(f"{root} is in the workspace's {own.name}/; choose another folder")


def _assets() -> dict[str, bytes]:
    own = resources.files(__package__) / "assets"
    return {
        ".nojekyll": b"",  # GitHub Pages must serve the files as they are.
        **{f"assets/{name}": asset(name).encode() for name in REPLAY_ASSETS},
        **{f"assets/{name}": (own / name).read_bytes() for name in SITE_ASSETS},
    }


def _write_hole(
    folder: SiteFolder, pages: Pages, hole: Hole, results: list[Result], hide_code: bool
) -> Board:
    for result in results:
        if not result.verdict.is_about_entry:
            notices.warning("%s", result.message)
    if hide_code:
        results = list(without_code(results))
    board = Board(hole.name, hole.settings.title, rank(results))
    files = {addresses.hole_page(hole.name): pages.hole(hole, board)}
    by_golfer = defaultdict(list)
    for result in results:
        by_golfer[result.entry.golfer].append(result)
    for standing in board.standings:
        entry = standing.result.entry
        files[addresses.entry_page(entry)] = pages.entry(hole, standing, by_golfer[entry.golfer])
        if not hide_code:
            files[addresses.download(entry)] = entry.source
    folder.write(files)
    return board
