"""A folder of programs, each named `GOLFER[.LABEL].EXTENSION`."""

import logging
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from golfkit.model.errors import GolfError, HoleError
from golfkit.model.holes import KIB
from golfkit.model.languages import Language
from golfkit.model.results import Entry
from golfkit.support.files import create_file, locked, read_bytes
from golfkit.workspace.settings import SOURCE_KIB

MAX_ENTRY_BYTES = SOURCE_KIB[1] * KIB

notices = logging.getLogger("golfkit")


def is_clutter(name: str) -> bool:
    """What editors, file managers and installers leave about."""
    return (
        name.startswith((".", "#"))
        or name.endswith(("~", ".swp", ".bak", ".orig", ".pyc"))
        or name.lower() in ("readme", "readme.md", "__pycache__", "thumbs.db", "desktop.ini")
    )


def language_of(path: Path, languages: Mapping[str, Language]) -> Language | None:
    by_extension = {f".{language.extension}": language for language in languages.values()}
    return by_extension.get(path.suffix)


def golfer_of(path: Path) -> str:
    # macOS may hand back accents as separate characters.
    return unicodedata.normalize("NFC", path.name.partition(".")[0])


def read_entry(hole: str, path: Path, languages: Mapping[str, Language]) -> Entry:
    # A link could pass off the reference, or any private file, as an entry.
    if path.is_symlink() or not path.is_file():
        raise GolfError(f"{path} is not a plain file")
    if not (language := language_of(path, languages)):
        raise GolfError(f"{path} has the extension of no known language")
    return Entry(hole, path, language, read_bytes(path, MAX_ENTRY_BYTES), golfer_of(path))


def list_folder(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise HoleError(f"cannot read {folder}: {error.strerror}") from error


def read_folder(hole: str, folder: Path, languages: Mapping[str, Language]) -> list[Entry]:
    entries = []
    for path in list_folder(folder):
        try:
            entries.append(read_entry(hole, path, languages))
        except GolfError as error:
            notices.warning("%s; skipped", error)
    return entries


def store(
    entry: Entry, label: str, folder: Path, languages: Mapping[str, Language]
) -> tuple[Entry, bool]:
    with locked(folder):
        for other in read_folder(entry.hole, folder, languages):
            if replace(other, path=entry.path) == entry:
                return other, False
        path = next(
            folder / name
            for name in _free_names(entry, label)
            if create_file(folder / name, entry.source)
        )
    return replace(entry, path=path), True


def _free_names(entry: Entry, label: str) -> Iterator[str]:
    size, extension = len(entry.source), entry.language.extension
    yield f"{entry.golfer}.{label}.{extension}" if label else f"{entry.golfer}.{extension}"
    stem = f"{entry.golfer}.{label}-{size}" if label else f"{entry.golfer}.{size}"
    yield f"{stem}.{extension}"
    yield from (f"{stem}-{number}.{extension}" for number in count(2))
