"""The programs that prove a built-in language: one file each, programs/NAME.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")


@dataclass(frozen=True, kw_only=True)
class Proof:
    # Copies stdin, which is lines of UTF-8, to stdout.
    cat: str | None = None
    # Reads a number from stdin and prints twice that. For a language that cannot `cat`.
    double: str | None = None
    # Prints each argument on a line. Wanted exactly when the language takes arguments.
    args: str | None = None
    # Prints é→😀, and ends with status 0.
    utf8: str
    # Never ends, and neither prints nor grows.
    loop: str
    # Optional: prints 1 and then ends by a run-time error, whose message must stay out of stdout.
    error: str | None = None
    # Optional: takes memory without end.
    hog: str | None = None
    # Optional: conventions that golfers rely on, as tables of `source`, `output` and maybe `input`.
    idioms: list[dict[str, str]] = field(default_factory=list)
    # Whether it is small to install and quick to start, and so is proved under --light.
    light: bool = False


def read_proofs():
    paths = sorted(PROGRAMS.glob("*.toml"))
    return {path.stem: Proof(**tomllib.loads(path.read_text("utf-8"))) for path in paths}
