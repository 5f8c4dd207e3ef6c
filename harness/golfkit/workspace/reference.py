"""Calling a hole's reference, and reporting its faults as its author needs them."""

import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from golfkit.model.errors import CheckerError, GolfError, HoleError, blame_hole
from golfkit.model.holes import Case
from golfkit.support.cache import PACKAGE, digest
from golfkit.support.files import read_bytes
from golfkit.support.text import excerpt
from golfkit.workspace.entries import is_clutter
from golfkit.workspace.loader import import_reference


class Reference:
    """Imported on first use. Calls take turns, so a reference need not be thread-safe."""

    def __init__(self, hole: str, path: Path) -> None:
        self.hole = hole
        self.path = path
        self._module: ModuleType | None = None
        self._lock = threading.RLock()

    def offers(self, function: str) -> bool:
        return self.path.exists() and hasattr(self._imported(), function)

    @cached_property
    def digest(self) -> str:
        """Covers the whole folder, since a reference may import or read any of its siblings.

        It is taken once, like the import, so that the two always go together.
        """
        folder = self.path.parent
        names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        kept = sorted(name for name in names if not any(map(is_clutter, name.parts)))
        with blame_hole():
            return digest(kept, *(read_bytes(folder / name) for name in kept))

    def solve(self, text: str) -> str:
        """Answer an input that must be valid, so that any error is the reference's own."""
        return self._text("solve", self._call("solve", text, shown_input=text))

    def answer(self, text: str, source: str) -> str:
        """Answer a person's input, which came from `source` and may be bad."""
        return self._text("solve", self.ask("solve", text, source))

    def tidy(self, text: str, source: str) -> str:
        """A person's input in the form that entries get."""
        return self._text("tidy", self.ask("tidy", text, source)) if self.offers("tidy") else text

    def ask(self, function: str, text: str, source: str) -> Any:
        """Call `function` on a person's input. A ValueError is about the input."""
        try:
            return self._call(function, text, shown_input=text)
        except HoleError as error:
            if isinstance(error.__cause__, ValueError):
                raise GolfError(f"{source}: {error.__cause__}") from None
            raise

    def edge_inputs(self) -> dict[str, str]:
        named = self._call("edge_inputs") if self.offers("edge_inputs") else {}
        if not isinstance(named, dict):
            raise HoleError(f"{self.hole}: edge_inputs() must return a dict of names to inputs")
        return {str(name): self._text("edge_inputs", text) for name, text in named.items()}

    def random_input(self, rng: Random, size: int) -> str:
        return self._text("random_input", self._call("random_input", rng, size))

    def all_inputs(self) -> Iterator[str]:
        inputs = self._call("all_inputs")
        with self._reporting("all_inputs()"):
            yield from (self._text("all_inputs", text) for text in inputs)

    def check(self, case: Case, actual: bytes) -> bool:
        """Output that the checker cannot parse, which it shows by a ValueError, is wrong."""
        output = actual.decode(errors="surrogateescape")
        try:
            verdict = self._call("check", case.input, case.output, output, shown_input=case.input)
        except HoleError as error:
            if isinstance(error.__cause__, ValueError):
                return False
            if error.__cause__:
                raise CheckerError(str(error)) from error
            raise
        if not isinstance(verdict, bool):
            raise CheckerError(f"{self.hole}: check() must return True or False, not {verdict!r}")
        return verdict

    def _call(self, function: str, *arguments: object, shown_input: str | None = None) -> Any:
        if not self.path.exists():
            raise HoleError(f"{self.hole} has no reference; write {function}() in {self.path}")
        if not self.offers(function):
            raise HoleError(f"{self.hole}: the reference has no {function}(); add it: {self.path}")
        with self._lock, self._reporting(f"{function}()", shown_input):
            return getattr(self._imported(), function)(*arguments)

    def _imported(self) -> ModuleType:
        with self._lock:
            if not self._module:
                try:
                    with self._reporting("import"):
                        self._module = import_reference(self.path)
                except HoleError as error:  # Even a ValueError here is not about any input.
                    raise HoleError(str(error)) from None
            return self._module

    def _text(self, function: str, value: object) -> str:
        if not isinstance(value, str):
            kind = type(value).__name__
            raise HoleError(f"{self.hole}: the reference's {function}() gave {kind}, not str")
        with self._reporting(f"{function}()"):
            value.encode()  # A lone surrogate could be neither stored nor sent.
        return value

    @contextmanager
    def _reporting(self, step: str, shown_input: str | None = None) -> Iterator[None]:
        try:
            yield
        except GolfError:
            raise
        except (Exception, SystemExit) as error:
            where = "" if shown_input is None else f" on input {excerpt(shown_input)}"
            message = f"{self.hole}: the reference failed in {step}{where}\n{_own_traceback(error)}"
            raise HoleError(message) from error


def _own_traceback(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error)
    machinery = (str(PACKAGE / "workspace"), "<frozen ")
    summary.stack[:] = [
        frame
        for frame in summary.stack
        if not frame.filename.startswith(machinery)
        and not frame.filename.endswith(("contextlib.py", "importlib/__init__.py"))
    ]
    return "".join(summary.format()).rstrip()
