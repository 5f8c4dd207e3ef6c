"""Finding out which layers of containment work on this machine."""

import shutil
import subprocess
import sys

from golfkit.model.errors import GolfError
from golfkit.runner.isolation import bubblewrap, identity, landlock, seccomp
from golfkit.runner.isolation.view import build_view
from golfkit.runner.jobs import Containment, SandboxMode

REMEDY = "on Linux, install bubblewrap 0.7 or newer (apt install bubblewrap)"


def detect(mode: SandboxMode) -> Containment:
    if mode is SandboxMode.OFF or sys.platform != "linux":
        found = Containment()
    elif program := _working_bubblewrap():
        found = Containment(bubblewrap=program, seccomp=seccomp.is_available())
    else:
        found = Containment(landlock=landlock.abi_version(), seccomp=seccomp.is_available())
    if mode is SandboxMode.REQUIRED and found.gaps:
        raise GolfError(f"a sandbox is required, but entries could reach {found.gaps}; {REMEDY}")
    return found


def _working_bubblewrap() -> str:
    """Being installed is not enough: many containers forbid namespaces."""
    program = shutil.which("bwrap")
    if not program:
        return ""
    words = bubblewrap.command(program, build_view((), ()), identity.can_change_user())
    try:
        subprocess.run(
            [*words, "/bin/sh", "-c", ":"], input=b"", capture_output=True, timeout=30, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return program
