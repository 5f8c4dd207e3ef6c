"""`golf judge --watch`: a report on every save."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from golfkit.cli.console import Console
from golfkit.contest.boards import record
from golfkit.judging.judge import Judge
from golfkit.model.errors import GolfError
from golfkit.model.holes import Origin
from golfkit.model.results import Entry, Result
from golfkit.reports.failure import describe
from golfkit.support.extras import extra
from golfkit.support.text import count, visible
from golfkit.workspace.hole import Hole

# Files are also compared this often, for folders where the system reports no changes.
RECHECK_MILLISECONDS = 1000


def watch(
    judge: Judge,
    hole: Hole,
    entries: Sequence[Entry],
    judge_fully: Callable[[list[Entry]], list[Result]],
    console: Console,
) -> NoReturn:
    with extra("watch"):
        import watchfiles
    paths = {entry.path.resolve() for entry in entries}
    last: dict[Path, Result] = {}

    def report_if_changed(entry: Entry) -> None:
        previous = last.get(entry.path)
        if previous and previous.entry.source == entry.source:
            return
        result = last[entry.path] = (
            _fail_again(judge, hole, entry, previous) or judge_fully([entry])[0]
        )
        console.print(f"[{time.strftime('%H:%M:%S')}] {describe(hole, result)}")
        rivals = [other for other in hole.entries() if other.path.resolve() not in paths]
        best = record(judge, hole, rivals)
        marks = {"the last save": previous, "the record": best}
        if best and best.entry.language != entry.language:
            compatriots = [other for other in rivals if other.language == entry.language]
            marks[f"the {entry.language.title} record"] = record(judge, hole, compatriots)
        gaps = (_gap(result, other, name) for name, other in marks.items() if other)
        console.print("".join(f"  {visible(gap)}\n" for gap in gaps))

    for entry in entries:
        report_if_changed(entry)
    console.notice("watching for saves; Ctrl-C stops")
    # Folders are watched, not files, because many editors save by renaming a new file into place.
    for _ in watchfiles.watch(
        *{path.parent for path in paths},
        watch_filter=lambda _, changed: Path(changed) in paths,
        recursive=False,
        step=20,
        rust_timeout=RECHECK_MILLISECONDS,
        yield_on_timeout=True,
    ):
        for entry in entries:
            try:
                report_if_changed(hole.attempt(entry.path, entry.language))
            except GolfError as error:
                console.notice(str(error))
    raise KeyboardInterrupt


def _fail_again(judge: Judge, hole: Hole, entry: Entry, previous: Result | None) -> Result | None:
    """The last failing case is the likeliest to fail again, so it runs first."""
    if not (previous and previous.failure):
        return None
    case = previous.failure.case
    if case.origin is not Origin.FRESH and case not in hole.cases():  # It has been corrected.
        return None
    (result,) = judge.judge(hole, [entry], cases=[case])
    return None if result.ok else replace(result, total=0)


def _gap(result: Result, other: Result, name: str) -> str:
    gap, mark = result.size.bytes - other.size.bytes, f"{name} ({other.size.bytes})"
    if not gap:
        return f"level with {mark}"
    return f"{count(abs(gap), 'byte')} {'longer' if gap > 0 else 'shorter'} than {mark}"
