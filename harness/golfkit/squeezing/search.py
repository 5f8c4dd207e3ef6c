"""Finding the shortest mechanical rewrite of an entry that still passes."""

from codecs import BOM_UTF8
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from golfkit.judging.judge import Judge
from golfkit.model.errors import GolfError
from golfkit.model.results import Entry, Result
from golfkit.model.standings import Measure, size
from golfkit.support.extras import extra
from golfkit.support.files import create_file
from golfkit.workspace.hole import Hole


@dataclass(frozen=True)
class Squeeze:
    """`tried` maps each method to its result, shortest first, with the original as "original"."""

    tried: dict[str, Result]
    best: str | None


def squeeze(judge: Judge, hole: Hole, entry: Entry, by: Measure = Measure.BYTES) -> Squeeze:
    """`best` is None unless a rewrite passes, and is shorter than an original that does."""
    methods = _candidates(entry, hole.settings.function, by)
    results = judge.judge(hole, [replace(entry, source=source) for source in methods])
    pairs = sorted(zip(methods.values(), results, strict=True), key=lambda pair: size(pair[1], by))
    best = next((method for method, result in pairs if result.ok), None)
    return Squeeze(dict(pairs), None if best == "original" else best)


def write_squeezed(hole: Hole, entry: Entry, output: Path | None) -> Path:
    """Never over another file, and never into `golf/`, which only `submit` adds to."""
    if output:
        if not create_file(output, entry.source):
            raise GolfError(f"{output} exists already; choose another --output")
        return output
    if entry.golfer:
        hole.layout.require_writable()
    folder = hole.layout.root if entry.golfer else entry.path.parent
    tags = (".min" if number == 1 else f".min{number}" for number in count(1))
    paths = (folder / f"{entry.path.stem}{tag}{entry.path.suffix}" for tag in tags)
    return next(path for path in paths if create_file(path, entry.source))


def _candidates(entry: Entry, function: str, by: Measure) -> dict[bytes, str]:
    found = {entry.source: "original"}
    plain = entry.source.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    found.setdefault(plain.rstrip(b"\n"), "stripped")
    # A CR in a string, or a final newline, may be needed.
    found.setdefault(entry.source.removeprefix(BOM_UTF8).rstrip(b"\r\n"), "ends stripped")
    found.setdefault(plain, "BOM and CRs stripped")
    if entry.language.squeeze != "python":
        return found
    with extra("squeeze"):
        from golfkit.squeezing import python as packing
    bases = {plain.rstrip(b"\n"): ""}
    names = ("minified", "minified, names kept")
    for source, method in zip(packing.minified(plain, function), names, strict=False):
        found.setdefault(source, method)
        bases.setdefault(source, f"{method}, ")
    for source, method in bases.items():
        if by is Measure.CHARS:
            found.setdefault(packing.two_to_one(source) or entry.source, f"{method}two-to-one")
        found.setdefault(packing.deflated(source), f"{method}zlib")
    return found
