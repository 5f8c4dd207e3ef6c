"""Asking a pool for each language's toolchain once, however many threads want it."""

import logging
import threading
from collections import defaultdict

from golfkit.model.errors import GolfError, SandboxError, UnavailableError
from golfkit.model.languages import Language
from golfkit.runner.isolation.detect import REMEDY
from golfkit.runner.jobs import Toolchain
from golfkit.runner.pool import Pool

notices = logging.getLogger("golfkit")


class Toolchains:
    def __init__(self, pool: Pool, warn_of_gaps: bool) -> None:
        self._pool = pool
        self._known: dict[str, Toolchain | GolfError] = {}
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._warnings_left = threading.Semaphore(warn_of_gaps)

    def get(self, language: Language) -> Toolchain:
        """Raises `UnavailableError` or `SandboxError` when the language cannot run."""
        with self._locks[language.name]:
            if language.name not in self._known:
                self._known[language.name] = self._ask(language)
        known = self._known[language.name]
        if isinstance(known, GolfError):
            raise type(known)(str(known))
        return known

    def _ask(self, language: Language) -> Toolchain | GolfError:
        try:
            toolchain = self._pool.toolchain(language)
        except (UnavailableError, SandboxError) as error:
            return error
        gaps = toolchain.containment.gaps
        if gaps and self._warnings_left.acquire(blocking=False):
            notices.warning("entries can reach %s; to contain them %s", gaps, REMEDY)
        return toolchain
