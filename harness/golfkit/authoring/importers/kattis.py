"""Kattis problem packages, legacy and 2025-09. See https://www.kattis.com/problem-package-format."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from golfkit.authoring.importers.pairs import list_files, paired_cases, warn_of_validator
from golfkit.authoring.importers.problem import (
    WORKABLE_MEMORY_MIB,
    WORKABLE_SECONDS,
    Problem,
    limit,
    notices,
)
from golfkit.model.errors import GolfError
from golfkit.model.holes import KIB, MIB, Comparison, Limits, Settings
from golfkit.support.files import read_text
from golfkit.workspace.settings import OUTPUT_KIB, SOURCE_KIB

MAX_YAML_BYTES = MIB // 4
# The other folders of data/ test the validators, with files that are wrong on purpose.
CASE_GROUPS = ("sample", "secret")
UNSUPPORTED_TYPES = ("interactive", "multi-pass", "submit-answer")
SWITCHES = ("case_sensitive", "space_change_sensitive")
TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")


def read_package(package: Path, folder: Path) -> Problem:
    """Only the cases within `folder`, which is the package or a folder of its data."""
    path, data = package / "problem.yaml", package / "data"
    metadata = _load(path)
    kinds = _words(metadata.get("type")) + _words(metadata.get("validation"))
    if kind := next((kind for kind in kinds if kind in UNSUPPORTED_TYPES), None):
        raise GolfError(f"{path}: the problem is `{kind}`, which a hole cannot be")
    if has_validator := "custom" in kinds or any(package.glob("output_validator*")):
        warn_of_validator(package)
    if (package / "include").is_dir():
        notices.warning("%s is not added to entries", package / "include")
    files = list_files(data if folder == package else folder)
    files = [file for file in files if file.relative_to(data).parts[0] in CASE_GROUPS]
    flags = _words(metadata.get("validator_flags")) + _flags_of_cases(files, data)
    compare, tolerance = _comparison(flags, package)
    credit, url = _credit(metadata)
    name = metadata.get("name")
    titles = _names(name.get("en") or list(name.values()) if isinstance(name, dict) else name)
    settings = Settings(
        title=titles[0] if titles else "",
        credit=credit,
        url=url,
        compare=compare,
        tolerance=tolerance,
        limits=_limits(metadata, path),
    )
    places: dict[str, str] = {}
    cases = paired_cases(files, data, package, places)
    return Problem(folder, settings, cases, has_validator=has_validator, places=places)


def _load(path: Path) -> dict[str, Any]:
    try:
        # This loader builds only text, lists and maps, so a problem named 007 or No stays so.
        document = yaml.load(read_text(path, MAX_YAML_BYTES), yaml.BaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise GolfError(f"{path}, line {line}: not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise GolfError(f"{path}: not valid YAML: {error}") from error
    if not isinstance(document, dict):
        raise GolfError(f"{path} must hold lines of `key: value`")
    return document


def _names(value: object) -> list[str]:
    """Most keys take one item or a list, and an item is text or a map with a `name`."""
    items = value if isinstance(value, list) else [value]
    names = (item.get("name") if isinstance(item, dict) else item for item in items)
    return [name for name in names if isinstance(name, str) and name not in ("", "~", "null")]


def _words(value: object) -> list[str]:
    return " ".join(_names(value)).split()


def _credit(metadata: dict[str, Any]) -> tuple[str, str]:
    credits, source = metadata.get("credits"), metadata.get("source")
    people = credits.get("authors") if isinstance(credits, dict) else credits
    authors = (re.sub(r"<[^<>]*>", "", name) for name in _names(people or metadata.get("author")))
    parts = {
        "": _names(source),
        "by ": [name.strip() for name in authors],
        "rights owner: ": _names(metadata.get("rights_owner")),
        "licence: ": _names(metadata.get("license")),
    }
    sources = source if isinstance(source, list) else [source]
    urls = [metadata.get("source_url"), *(s.get("url") for s in sources if isinstance(s, dict))]
    credit = "; ".join(label + ", ".join(names) for label, names in parts.items() if names)
    return credit, next(iter(_names(urls)), "")


def _limits(metadata: dict[str, Any], path: Path) -> Limits:
    stated = metadata.get("limits") or {}
    if not isinstance(stated, dict):
        raise GolfError(f"{path}: `limits` must hold indented lines of `key: value`")

    def read(key: str, default: float, span: tuple[float, float]) -> float:
        return limit(stated.get(key), default, span, f"{path}: `limits.{key}`")

    seconds = Limits.seconds
    if (legacy := path.with_name(".timelimit")).is_file():
        seconds = limit(read_text(legacy).strip(), seconds, WORKABLE_SECONDS, str(legacy))
    return Limits(
        read("time_limit", seconds, WORKABLE_SECONDS),
        round(read("memory", Limits.memory_mib, WORKABLE_MEMORY_MIB)),
        round(KIB * read("output", Limits.output_kib / KIB, (1, OUTPUT_KIB[1] / KIB))),
        round(read("code", Limits.source_kib, SOURCE_KIB)),
    )


def _flags_of_cases(files: list[Path], data: Path) -> list[str]:
    """A case inherits from the folders above it. A hole has one comparison: the last case's."""
    load = cache(lambda path: _load(path) if path.is_file() else {})

    @cache
    def inherited(folder: Path) -> dict[str, Any]:
        above = inherited(folder.parent) if folder != data else {}
        return {**above, **load(folder / "testdata.yaml"), **load(folder / "test_group.yaml")}

    found = []
    for path in (file for file in files if file.suffix.lower() == ".in"):
        config = inherited(path.parent) | load(path.with_suffix(".yaml"))
        if config.get("args") or path.with_suffix(".files").is_dir():
            raise GolfError(f"{path} comes with arguments or files, and a hole gives only stdin")
        value = config.get("output_validator_args", config.get("output_validator_flags"))
        found.append(_words(value.get("flags") if isinstance(value, dict) else value))
    if any(flags != found[-1] for flags in found):
        used = " ".join(found[-1]) or "none"
        notices.warning("%s: the cases' validator flags differ; the hole takes: %s", data, used)
    return found[-1] if found else []


def _comparison(flags: list[str], package: Path) -> tuple[Comparison, float]:
    """The nearest comparison to the default validator's, with a notice of each difference."""
    tolerances, words = {}, iter(flags)
    for word in words:
        if word in TOLERANCES:
            tolerances[word] = _tolerance(next(words, ""), f"{package}: `{word}`")
        elif word not in SWITCHES:
            notices.warning("%s: the validator flag `%s` is not used", package, word)
    if "case_sensitive" not in flags:
        notices.warning("%s: letter case counts in the hole, though not in the package", package)
    spaces_count = "space_change_sensitive" in flags
    if not tolerances:
        return Comparison.EXACT if spaces_count else Comparison.TOKENS, Settings.tolerance
    both, absolute, relative = map(tolerances.get, TOLERANCES)
    tolerance = max(tolerances.values())
    if spaces_count or (both is None and absolute != relative):
        change = "allows an absolute or a relative error of %g, and any spacing"
        notices.warning(f"%s: unlike the package, the hole {change}", package, tolerance)
    return Comparison.NUMBERS, tolerance


def _tolerance(word: str, where: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", word) or float(word) > 1e6:
        raise GolfError(f"{where} must be followed by a number from 0 to 1e6")
    return float(word)
