"""The seam: jobs go to a `concurrent.futures.Executor`, here or on a cluster."""

import os
import threading
from collections.abc import Callable, Collection
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from golfkit.model.languages import Language
from golfkit.runner.isolation.detect import detect
from golfkit.runner.jobs import Batch, Containment, Job, SandboxMode, Toolchain
from golfkit.runner.sandbox.run import run_job
from golfkit.runner.toolchains.prepare import prepare


class Pool(Protocol):
    """Somewhere to run jobs. Every method may be called from any thread."""

    size: int

    def toolchain(self, language: Language) -> Toolchain: ...

    def submit(self, job: Job) -> Future[Batch]: ...

    def wait(self, pending: Collection[Future[Batch]]) -> set[Future[Batch]]:
        """Block until at least one is done, and return those that are."""

    def cancel(self, future: Future[Batch]) -> None: ...

    def close(self) -> None:
        """Stop everything that is running, and refuse more."""


def core_count() -> int:
    affinity: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class LocalPool:
    """Threads suffice, since the work is done by the sandboxes that they wait on."""

    def __init__(self, jobs: int | None, mode: SandboxMode, secrets: tuple[str, ...]) -> None:
        self.size = jobs or core_count()
        self.containment: Containment = detect(mode)
        self._secrets = secrets
        self._executor = ThreadPoolExecutor(self.size, "golfkit-job")
        self._cancellers: dict[Future[Batch], threading.Event] = {}
        self._lock = threading.Lock()

    def toolchain(self, language: Language) -> Toolchain:
        return prepare(language, self.containment, self._secrets)

    def submit(self, job: Job) -> Future[Batch]:
        cancelled = threading.Event()
        with self._lock:
            future = self._executor.submit(run_job, job, cancelled)
            self._cancellers[future] = cancelled
        future.add_done_callback(self._cancellers.pop)
        return future

    def wait(self, pending: Collection[Future[Batch]]) -> set[Future[Batch]]:
        return futures.wait(pending, return_when=futures.FIRST_COMPLETED).done

    def cancel(self, future: Future[Batch]) -> None:
        if cancelled := self._cancellers.get(future):
            cancelled.set()

    def close(self) -> None:
        with self._lock:
            self._executor.shutdown(wait=False)
        for future in self._cancellers.copy():
            self.cancel(future)
        self._executor.shutdown()
