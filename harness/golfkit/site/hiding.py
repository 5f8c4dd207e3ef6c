"""Results for a contest that is still running, with nothing left that tells how an entry works."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from golfkit.model.results import Entry, Result, Size


def without_code(results: Iterable[Result]) -> Iterator[Result]:
    """Built from what may be shown, so that a field added to `Result` starts out hidden.

    A label can name the trick, and a count of characters gives a packed entry away. Messages,
    output and stderr can quote the source.
    """
    seen: Counter[tuple[str | None, str]] = Counter()
    for result in sorted(results, key=lambda result: (result.size.bytes, result.cpu_seconds)):
        entry = result.entry
        golfer, extension = key = entry.golfer, entry.language.extension
        seen[key] += 1
        path = Path(f"{golfer}.{seen[key]}.{extension}")
        yield Result(
            result.verdict,
            result.passed,
            result.total,
            result.cpu_seconds,
            entry=Entry(entry.hole, path, entry.language, b"", golfer),
            size=Size(result.size.bytes, result.size.bytes),
            toolchain=result.toolchain,
        )
