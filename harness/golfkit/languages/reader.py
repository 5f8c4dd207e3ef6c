"""Reading the built-in languages, and a workspace's additions and overrides."""

import re
from dataclasses import fields
from pathlib import Path
from typing import Any

from golfkit.model.languages import Language
from golfkit.support.toml import Table

BUILT_IN = Path(__file__).with_name("languages.toml")

KEYS = [field.name for field in fields(Language) if field.name != "name"]
LIST_KEYS = ("program", "run", "compile", "call", "locate", "version", "reads", "hides")
PATH_KEYS = {"program", "reads", "hides"}
TABLE_KEYS = ("env", "warm_env")
PATTERN_KEYS = ("cold_if", "seed_if", "out_of_memory")


def read_languages(overrides: Path | None = None) -> dict[str, Language]:
    languages: dict[str, Language] = {}
    for path in (BUILT_IN, overrides):
        if path and path.exists():
            document = Table.load(path)
            document.require_format()
            for name in document.values:
                if name != "format":
                    languages[name] = _language(name, document.table(name), languages)
            _require_own_extensions(document, languages)
    return languages


def _language(name: str, table: Table, known: dict[str, Language]) -> Language:
    table.allow_only([*KEYS, "extends"])
    parent = table.text("extends", name)
    if parent != name and parent not in known:
        table.fail("extends", f"names {parent}, which is not defined before it")
    values = dict(vars(known[parent])) if parent in known else {}
    if parent != name or not values:
        values.update(name=name, title=name)
    if values.get("run") and "run" in table.values:
        # A warm start and a self-test hold for one command: `perl -p` would echo twice.
        values.update(warm_env={}, echo="")
    values.update({key: _value(table, key) for key in table.values if key != "extends"})
    for key in ("extension", "program"):
        if not values.get(key):
            table.fail(key, "is missing")
    for key in PATH_KEYS & table.values.keys():
        values[key] = tuple(_anchored(path, table.path.parent, key) for path in values[key])
    language = Language(**values)
    if not re.fullmatch(r"[\w+-]+", language.extension):
        table.fail("extension", 'must be letters and digits with no dot, such as "py"')
    if not re.fullmatch(r"\w[\w.+-]*", language.entry_file):
        table.fail("file", "must be a plain file name")
    if not language.run:
        table.fail("run", "must not be empty")
    return language


def _value(table: Table, key: str) -> Any:
    if key == "program" and isinstance(table.values[key], str):
        return (table.text(key),)
    if key == "takes_args":
        return table.flag(key)
    if key in LIST_KEYS:
        return table.texts(key)
    if key in TABLE_KEYS:
        variables = table.table(key)
        return {variable: variables.text(variable) for variable in variables.values}
    if key in PATTERN_KEYS:
        try:
            re.compile(table.text(key).encode())
        except re.error as error:
            table.fail(key, f"is not a regular expression: {error}")
    return table.text(key)


def _anchored(path: str, folder: Path, key: str) -> str:
    """A relative path is from the workspace's root. A program's bare name is for PATH."""
    is_bare = key == "program" and "/" not in path
    return path if is_bare or path.startswith(("~", "{")) else str(folder / path)


def _require_own_extensions(document: Table, languages: dict[str, Language]) -> None:
    owners: dict[str, str] = {}
    for name, language in languages.items():
        owner = owners.setdefault(language.extension, name)
        if owner != name:
            document.fail(f"{name}.extension", f"is also {owner}'s; each language needs its own")
