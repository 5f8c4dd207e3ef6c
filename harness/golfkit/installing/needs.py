"""Which languages a workspace's entries need and this machine lacks."""

from contextlib import closing

from golfkit.model.errors import UnavailableError
from golfkit.model.languages import Language
from golfkit.runner.toolchains.discovery import discover
from golfkit.support.cache import Cache
from golfkit.workspace.entries import read_folder
from golfkit.workspace.workspace import Workspace


def missing_languages(workspace: Workspace) -> list[Language]:
    """The known-wrong programs count too, since `golf check` runs them."""
    layout = workspace.layout
    used = {
        entry.language.name: entry.language
        for hole in workspace.hole_names()
        for folder in (layout.entries(hole), layout.wrong_programs(hole))
        for entry in read_folder(hole, folder, workspace.languages)
    }
    return [used[name] for name in sorted(used) if not is_present(used[name])]


def is_present(language: Language) -> bool:
    with closing(Cache()) as cache:
        try:
            discover(language, cache)
        except UnavailableError:
            return False
    return True
