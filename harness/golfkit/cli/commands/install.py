"""Install languages under your data folder, with no root and no change to PATH.

Each comes from conda-forge, PyPI or npm at a pinned version, and must pass its self-test. For
those that only Debian has, this prints the apt command, and exits with 1.

examples:
  golf install ruby lua
  golf install --missing
  golf install --missing --dry-run
  golf install --remove lua
"""

import shlex
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from golfkit.cli.console import Console, Exit
from golfkit.cli.options import add_root
from golfkit.installing.installer import Report, install, remove
from golfkit.installing.needs import can_run, missing_languages
from golfkit.installing.steps import require_tools
from golfkit.model.errors import GolfError
from golfkit.model.languages import Language, Recipe
from golfkit.runner.isolation.detect import detect
from golfkit.runner.jobs import SandboxMode
from golfkit.runner.toolchains.store import folder_for, installed_folder, store_folder
from golfkit.support.text import visible
from golfkit.workspace.workspace import Workspace

LOG_SECONDS = 15


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "languages", nargs="*", default=[], metavar="LANGUAGE", help="a name from `golf doctor`"
    )
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--missing", action="store_true", help="what the entries need and lack")
    group.add_argument("--remove", action="store_true", help="delete what was installed")
    parser.add_argument("--dry-run", action="store_true", help="say what would be done, and stop")
    add_root(parser)


def run(options: Namespace, console: Console) -> Exit:
    if not (options.languages or options.missing):
        raise GolfError("name the languages, or give --missing; `golf doctor` lists them")
    workspace = Workspace(options.root)
    asked = [workspace.language(name) for name in options.languages]
    asked += missing_languages(workspace) if options.missing else []
    languages = list({language.name: language for language in asked}.values())
    if options.remove:
        for language in languages:
            console.print(visible(_remove(language, options.dry_run, console)))
        return Exit.OK
    if not languages:
        console.print("Every entry's language is here already.")
    recipes = [(language, language.recipe) for language in languages if language.recipe]
    _announce(recipes, console)
    failed = False
    if not options.dry_run:
        for _, recipe in recipes:
            if not installed_folder(recipe):
                require_tools(recipe)
        failed = False in [_install(*each, workspace, console) for each in recipes]
    others = [language for language in languages if not language.recipe]
    lacking = _advise(others, workspace, console)
    return Exit.COULD_NOT_RUN if failed else Exit.FAILED if lacking else Exit.OK


def _announce(recipes: list[tuple[Language, Recipe]], console: Console) -> None:
    new = [(language, recipe) for language, recipe in recipes if not installed_folder(recipe)]
    if new:
        total = sum({folder_for(recipe): recipe.megabytes for _, recipe in new}.values())
        size = f"about {total:,} MB " if total else ""
        console.print(visible(f"To install, {size}in {store_folder()}:"))
    for language, recipe in new:
        size = f", {recipe.megabytes:,} MB" if recipe.megabytes else ""
        console.print(
            visible(f"  {language.title}: {recipe.packages[0]} from {recipe.source}{size}")
        )


def _install(language: Language, recipe: Recipe, workspace: Workspace, console: Console) -> bool:
    state = "was installed already" if installed_folder(recipe) else "is installed"
    try:
        with _progress(language, recipe, console) as report:
            containment = detect(SandboxMode.AUTO)
            toolchain = install(language, recipe, containment, workspace.secrets, report)
    except (GolfError, OSError) as error:
        console.notice(f"cannot install {language.title}: {error}")
        return False
    console.print(visible(f"{language.title} {state}: {toolchain.version or recipe.packages[0]}"))
    return True


def _remove(language: Language, is_dry_run: bool, console: Console) -> str:
    if recipe := language.recipe:
        if is_dry_run and installed_folder(recipe):
            return f"To remove: {folder_for(recipe)}"
        with _progress(language, recipe, console) as report:
            if not is_dry_run and remove(recipe, report):
                return f"{language.title} is removed from {store_folder()}"
    return f"{language.title} was not installed by golf"


def _advise(languages: list[Language], workspace: Workspace, console: Console) -> bool:
    """Say how to get those with no recipe, and whether any is lacking."""
    lacking = [language for language in languages if not can_run(language, workspace)]
    for language in languages:
        if language not in lacking:
            console.print(visible(f"{language.title} is here already"))
        elif not language.apt:
            remedy = language.remedy or f"put {language.program[0]} on PATH"
            console.print(visible(f"{language.title} has no recipe: {remedy}"))
    if from_debian := [language for language in lacking if language.apt]:
        packages = dict.fromkeys(package for language in from_debian for package in language.apt)
        titles = ", ".join(language.title for language in from_debian)
        console.print(visible(f"Only Debian has {titles}:"))
        console.print(visible(f"  sudo apt install --no-install-recommends {shlex.join(packages)}"))
    return bool(lacking)


@contextmanager
def _progress(language: Language, recipe: Recipe, console: Console) -> Iterator[Report]:
    """A bar on a terminal, or else a line for each step and now and then."""
    if not sys.stderr.isatty():
        last_step, last_time = "", 0.0

        def log(doing: str, megabytes: int) -> None:
            nonlocal last_step, last_time
            if doing != last_step or time.monotonic() > last_time + LOG_SECONDS:
                so_far = f", {megabytes:,} MB so far" if doing == last_step else ""
                console.notice(f"{language.title}: {doing}{so_far}")
                last_step, last_time = doing, time.monotonic()

        yield log
        return
    from rich.console import Console as Terminal
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), "{task.completed} MB"
    terminal = Terminal(file=sys.stderr)
    with Progress(*columns, TimeElapsedColumn(), console=terminal, transient=True) as bar:
        task, title = bar.add_task("", total=recipe.megabytes + 1), visible(language.title)
        yield lambda doing, size: bar.update(task, description=f"{title}: {doing}", completed=size)
