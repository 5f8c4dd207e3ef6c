"""Finding a language's real program, behind any version manager's shim."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from golfkit.model.errors import UnavailableError
from golfkit.model.languages import Language
from golfkit.runner.isolation.view import HARNESS_PYTHON
from golfkit.support.cache import Cache, digest, harness_digest

ASK_SECONDS = 60


@dataclass(frozen=True)
class Installation:
    program: str
    stamp: str
    version: str
    codepage: str = ""
    reads: list[str] = field(default_factory=list)
    hides: list[str] = field(default_factory=list)


def discover(language: Language, cache: Cache) -> Installation:
    """The first candidate that answers. A shim may exist for a version that is not enabled."""
    for candidate in _candidates(language):
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            return _inspect(language, candidate, cache)
    wanted = " or ".join(language.program)
    remedy = f"; install it: {language.remedy}" if language.remedy else ""
    raise UnavailableError(f"{language.title} needs a working {wanted}{remedy}")


def _candidates(language: Language) -> Iterator[str]:
    # Beside the harness's own Python is where `pip install` puts a golfing language.
    folders = [*os.get_exec_path(), os.path.dirname(sys.executable)]
    for name in language.program:
        program = os.path.expanduser(name.replace("{harness}", HARNESS_PYTHON))
        for path in [program] if "/" in program else [f"{f}/{program}" for f in folders if f]:
            if os.path.isfile(path) and os.access(path, os.X_OK):
                yield os.path.abspath(path)


def _inspect(language: Language, candidate: str, cache: Cache) -> Installation:
    def key(program: str) -> str:
        return digest("installation", language, program, _stamp(program), harness_digest())

    # Only a real program is ever stored, so a shim is asked every time where it leads today.
    if known := cache.get(key(candidate)):
        return Installation(**known)
    program = _locate(language, candidate)
    if known := cache.get(key(program)):
        found = Installation(**known)
    elif language.package:
        probe = Path(__file__).with_name("package_probe.py")
        answer = _ask(_python_of(program), "-I", str(probe), language.package, language.codepage)
        found = Installation(program, _stamp(program), **json.loads(answer))
    else:
        version = _ask(program, *language.version) if language.version else ""
        found = Installation(program, _stamp(program), version.partition("\n")[0].strip())
    cache.put(key(program), vars(found))
    if os.path.samefile(program, candidate):
        cache.put(key(candidate), vars(found))
    return found


def _locate(language: Language, candidate: str) -> str:
    if not language.locate:
        return os.path.realpath(candidate)
    answer = Path(_ask(candidate, *language.locate).rpartition("\n")[2])
    if answer.is_dir():
        answer = answer / "bin" / Path(candidate).name
    # A virtual environment's python is a link that must be called by its own name.
    in_environment = (answer.parent.parent / "pyvenv.cfg").exists()
    return str(answer.parent.resolve() / answer.name if in_environment else answer.resolve())


def _python_of(script: str) -> str:
    beside = Path(script).with_name("python3")
    if beside.exists():
        return str(beside)
    return os.fsdecode(Path(script).read_bytes().partition(b"\n")[0].removeprefix(b"#!").strip())


def _stamp(program: str) -> str:
    found = os.stat(program)
    return f"{found.st_size}-{found.st_mtime_ns}"


def _ask(*command: str) -> str:
    done = subprocess.run(command, input=b"", capture_output=True, timeout=ASK_SECONDS, check=True)
    return (done.stdout or done.stderr).decode(errors="replace").strip()
