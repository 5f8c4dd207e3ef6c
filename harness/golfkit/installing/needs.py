"""Which languages a workspace's entries need and this machine lacks."""

from golfkit.model.errors import SandboxError, UnavailableError
from golfkit.model.languages import Language
from golfkit.runner.isolation.detect import detect
from golfkit.runner.jobs import SandboxMode
from golfkit.runner.toolchains.prepare import prepare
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
    return [used[name] for name in sorted(used) if not can_run(used[name], workspace)]


def can_run(language: Language, workspace: Workspace) -> bool:
    """A copy that fails its self-test is as good as none."""
    try:
        prepare(language, detect(SandboxMode.AUTO), workspace.secrets)
    except (UnavailableError, SandboxError):
        return False
    return True
