"""A language is data: one table of `languages.toml`. docs/languages.md explains the keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Language:
    name: str
    title: str
    extension: str
    program: tuple[str, ...]
    run: tuple[str, ...] = ("{program}", "{entry}")
    compile: tuple[str, ...] = ()
    call: tuple[str, ...] = ()
    takes_args: bool = True
    file: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    warm_env: Mapping[str, str] = field(default_factory=dict)
    cold_if: str = ""
    seed_if: str = ""
    locate: tuple[str, ...] = ()
    version: tuple[str, ...] = ("--version",)
    package: str = ""
    codepage: str = ""
    reads: tuple[str, ...] = ()
    hides: tuple[str, ...] = ()
    out_of_memory: str = ""
    echo: str = ""
    install: str = ""
    highlight: str = "text"
    squeeze: str = ""

    @property
    def entry_file(self) -> str:
        """The fixed name under which every entry runs."""
        return self.file or f"entry.{self.extension}"
