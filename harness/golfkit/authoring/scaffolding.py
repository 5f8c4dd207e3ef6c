"""Writing new workspaces and holes. No file is ever overwritten."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from urllib.parse import urlsplit

from golfkit.authoring.golden import golden_cases
from golfkit.model.errors import GolfError
from golfkit.model.holes import Case, Comparison, InputKind, Settings
from golfkit.support.cache import PACKAGE
from golfkit.support.files import create_file, locked, read_bytes, read_text
from golfkit.support.text import escape_markdown
from golfkit.support.toml import FORMAT, toml_string
from golfkit.workspace.layout import Layout
from golfkit.workspace.names import hole_name
from golfkit.workspace.reference import Reference
from golfkit.workspace.workspace import Workspace, bundled_root

TEMPLATES = PACKAGE / "templates"
WORKFLOW = ".github/workflows/golf.yml"
# Under their real names, the templates would act on golfkit's own repository.
WORKSPACE_TEMPLATES = {
    "README.md": "README.md",
    ".gitattributes": "gitattributes",
    ".gitignore": "gitignore",
    WORKFLOW: "workflow.yml",
}
KEEP = ".gitkeep"  # Git stores no empty folder.
SOURCE_VARIABLE = b"${{ vars.GOLFKIT_SOURCE }}"
MAX_EXAMPLE_CHARS = 2000
STARTER_TASKS = {
    InputKind.STDIN: "Read a line of whole numbers from stdin, and print their sum.",
    InputKind.ARGS: "Print each command-line argument backwards, on a line of its own.",
    InputKind.NONE: "Print the squares of 1 to 20, one to a line.",
    InputKind.FUNCTION: "Write a Python function `p(numbers)` that returns the running totals.",
}


@dataclass(frozen=True)
class Setup:
    """`left` holds the files that were there with other contents.

    An `obstacle` is the owner's file that kept the bundled holes out.
    """

    written: tuple[Path, ...]
    left: tuple[Path, ...]
    obstacle: Path | None = None


def init_workspace(root: Path, *, empty: bool = False, install_from: str | None = None) -> Setup:
    layout = Layout(root)
    files = {
        root / name: read_bytes(TEMPLATES / "workspace" / template)
        for name, template in WORKSPACE_TEMPLATES.items()
    }
    if install_from is not None:
        source = json.dumps(_pip_source(install_from), ensure_ascii=False).encode()
        files[root / WORKFLOW] = files[root / WORKFLOW].replace(SOURCE_VARIABLE, source)
    folders = (layout.all_cases, layout.all_entries, layout.all_references)
    for folder in (root, *folders, *(path.parent for path in files), root / ".github"):
        if os.path.lexists(folder) and not folder.is_dir():
            raise GolfError(f"{folder} must be a folder; move it away, or choose another DIR")
    files |= {folder / KEEP: b"" for folder in folders}
    bundle = {} if empty else {root / name: data for name, data in _bundled_files()}
    if not (obstacle := _obstacle(layout, bundle)):
        files |= bundle
    left = tuple(path for path, data in files.items() if _differs(path, data))
    missing = [path for path in files if not os.path.lexists(path)]
    return Setup(tuple(path for path in missing if create_file(path, files[path])), left, obstacle)


def _pip_source(source: str) -> str:
    """What to give pip, which needs `git+` before a repository's address."""
    source = re.sub(r"^(git@[\w.-]+):", r"ssh://\1/", source.strip())
    if not source.isprintable() or source[:1] in "-" or "${{" in source:
        raise GolfError("--install-from takes one git URL or pip requirement, with no ${{ in it")
    if re.fullmatch(r"golfkit([^-\w.][^/]*)?", source, re.IGNORECASE):
        raise GolfError(
            "golfkit is not on PyPI, so pip could fetch a stranger's package by that name; "
            "give --install-from a git URL or a wheel's address"
        )
    if re.search(r"://[^/@]*:[^/@]*@", source):
        raise GolfError("--install-from holds a password, which anyone could read in the workflow")
    if not re.match(r"(https?|ssh|git)://[^/\[]*/", source):
        return source
    is_archive = urlsplit(source).path.endswith((".whl", ".zip", ".gz", ".tgz", ".bz2", ".xz"))
    return source if is_archive else f"git+{source}"


def _bundled_files() -> Iterator[tuple[Path, bytes]]:
    bundle = Layout(bundled_root())
    for folder in (bundle.all_references, bundle.all_cases, bundle.all_entries):
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(bundle.root)
            if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in name.parts):
                yield name, read_bytes(path)


def _obstacle(layout: Layout, bundle: Mapping[Path, bytes]) -> Path | None:
    """Mixed with other holes or modules of their names, the bundled files would break both."""
    for path, data in bundle.items():
        if not path.is_relative_to(layout.all_entries) and _differs(path, data):
            return path
    ours = {folder for path in bundle for folder in (path, *path.parents)}
    modules = {_module(path.stem) for path in ours if path.parent == layout.all_references}
    theirs = (*layout.all_cases.glob("*"), *layout.all_references.glob("*"))
    return next((p for p in theirs if p not in ours and _module(p.stem) in modules), None)


def _differs(path: Path, data: bytes) -> bool:
    is_same = path.is_file() and path.stat().st_size == len(data) and read_bytes(path) == data
    return os.path.lexists(path) and not is_same


def new_hole(
    workspace: Workspace, name: str, kind: InputKind = InputKind.STDIN, title: str = ""
) -> list[Case]:
    """Write a starter hole, and give the golden cases that it starts with."""
    layout, template = workspace.layout, TEMPLATES / "references" / f"{kind}_hole.py"
    hole_name(name)
    layout.require_writable()
    is_function = kind is InputKind.FUNCTION
    settings = Settings(
        title=one_line(title) or name,
        input=kind,
        function="p" if is_function else "",
        compare=Comparison.JSON if is_function else Settings.compare,
    )
    with locked(layout.all_cases):
        if layout.cases(name).is_file() or any(layout.cases(name).glob("*")):
            raise GolfError(f"{layout.cases(name)} exists already; edit it, or choose another name")
        require_own_reference(workspace, name)
        files = hole_files(layout, name, settings, STARTER_TASKS[kind])
        write_hole(layout, name, {layout.reference(name): read_text(template).encode()} | files)
        hole = workspace.hole(name)
        hole.write_golden(cases := golden_cases(hole))
    return cases


def require_own_reference(workspace: Workspace, name: str, may_exist: bool = False) -> None:
    """Refuse a name that would make another's module the hole's reference, or hide one."""
    layout, remedy = workspace.layout, "choose another name"
    for other in workspace.hole_names():
        if other != name and _module(other) == _module(name):
            raise GolfError(f"{name} would share a reference with the hole {other}; {remedy}")
    reference = layout.reference(name)
    for path in layout.all_references.glob("*"):
        is_module = path.suffix == ".py" or any(path.glob("*.py"))
        if not is_module or path.stem.casefold() != _module(name):
            continue
        if not (may_exist and path == reference and Reference(name, path).offers("solve")):
            raise GolfError(f"{name}'s reference would clash with {path}; {remedy}")


def _module(name: str) -> str:
    # Some file systems ignore letter case.
    return name.replace("-", "_").casefold()


def hole_files(
    layout: Layout, name: str, settings: Settings, task: str, example: Case | None = None
) -> dict[Path, bytes]:
    """`hole.toml` comes last, since it marks a hole as made."""
    return {
        layout.entries(name) / KEEP: b"",
        layout.statement(name): _statement(settings, task, example).encode(),
        layout.settings(name): _format_settings(settings).encode(),
    }


def write_hole(layout: Layout, name: str, files: Mapping[Path, bytes]) -> None:
    """Write every file that is missing, or none."""
    written = []
    try:
        for path, data in files.items():
            if create_file(path, data):
                written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        for folder in (layout.cases(name), layout.entries(name)):
            with suppress(OSError):
                folder.rmdir()
        raise


def one_line(text: str) -> str:
    joiners = "\u200c\u200d"  # Unprintable alone, but part of emoji and of Persian words.
    return " ".join("".join(c if c.isprintable() or c in joiners else " " for c in text).split())


def _format_settings(settings: Settings) -> str:
    """Defaults are written as comments, to show the author what can change."""
    values, defaults = (vars(each) | vars(each.limits) for each in (settings, Settings("")))
    keys = ["title", "credit", "url", "input", "compare", *vars(settings.limits)]
    if settings.function:
        keys.insert(keys.index("compare"), "function")
    if settings.tolerance != Settings.tolerance:
        keys.insert(keys.index("seconds"), "tolerance")
    lines = [f"format = {FORMAT}"]
    for key in keys:
        value = values[key]
        text = toml_string(value) if isinstance(value, str) else repr(value).removesuffix(".0")
        lines.append(f"# {key} = {text}" if value == defaults[key] else f"{key} = {text}")
    return "\n".join(lines) + "\n"


def _statement(settings: Settings, task: str, example: Case | None) -> str:
    blocks = [f"# {escape_markdown(settings.title)}", task]
    if example and len(example.input + example.output) <= MAX_EXAMPLE_CHARS:
        blocks.append("## Example")
        for role, text in (("Input", example.input), ("Output", example.output)):
            code = indent(text.rstrip("\n"), "    ")
            blocks += [f"{role}:", code] if text.strip() else [f"{role}: none."]
    if settings.credit:
        is_link = re.fullmatch(r"https?://[^\s<>]+", settings.url)
        link = f" <{settings.url}>" if is_link else f" {escape_markdown(settings.url)}".rstrip()
        blocks += ["## Credit", f"Source: {escape_markdown(settings.credit)}{link}"]
    return "\n\n".join(blocks) + "\n"
