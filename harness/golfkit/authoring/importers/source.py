"""Telling which format a file or folder is in."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from golfkit.authoring.importers.arc import GROUPS, read_arc
from golfkit.authoring.importers.bfile import read_bfile
from golfkit.authoring.importers.companion import read_companion
from golfkit.authoring.importers.pairs import list_files, read_pairs
from golfkit.authoring.importers.problem import Problem
from golfkit.model.errors import GolfError
from golfkit.support.files import read_text


def read_problem(source: Path) -> Problem:
    if source.is_dir():
        return _read_folder(source.resolve())
    if source.suffix.lower() in (".zip", ".kpp", ".gz", ".tgz", ".bz2", ".xz", ".tar"):
        raise GolfError(f"{source} is an archive; unpack it, and import what it holds")
    if source.suffix.lower() in (".in", ".ans", ".out", ".yaml"):
        raise GolfError(f"{source} is one file of a problem; import its folder")
    text = read_text(source)
    if source.suffix.lower() != ".json" and not text.lstrip().startswith(("{", "[")):
        return read_bfile(text, source)
    document = _parse_json(text, source)
    if isinstance(document, dict) and "tests" in document:
        return read_companion(document, source)
    if isinstance(document, dict) and document.keys() & GROUPS:
        return read_arc(document, source)
    raise GolfError(
        f"{source} must be one JSON object, with `tests` (Competitive Companion) "
        "or with `train` and `test` (an ARC task)"
    )


def _read_folder(folder: Path) -> Problem:
    above_data = (path.parent for path in (folder, *folder.parents) if path.name == "data")
    for package in (folder, *above_data):
        if (package / "problem.yaml").is_file() and (package / "data").is_dir():
            from golfkit.authoring.importers.kattis import (
                read_package,  # Only this format needs YAML.
            )

            return read_package(package, folder)
    files = list_files(folder)
    if nested := next((path.parent for path in files if path.name == "problem.yaml"), None):
        if nested == folder:
            raise GolfError(f"{folder} has problem.yaml, so its cases belong under data/secret/")
        raise GolfError(f"{folder} holds problem packages; import one at a time, such as {nested}")
    return read_pairs(folder, files)


def _parse_json(text: str, path: Path) -> object:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(members := dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise GolfError(f"{path}: `{key}` comes twice in one object; remove one")
        return members

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        place = f"{path}, line {error.lineno}, column {error.colno}"
        raise GolfError(f"{place}: not valid JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise GolfError(f"{path} has too long a number, or too many brackets deep") from error
