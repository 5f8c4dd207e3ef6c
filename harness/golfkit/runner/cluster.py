"""The same jobs on a Dask cluster. Dask schedules them; this picks who may run each."""

import logging
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent import futures
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from distributed import Client

from golfkit import __version__
from golfkit.model.errors import GolfError, SandboxError, UnavailableError
from golfkit.model.languages import Language
from golfkit.runner.isolation.detect import detect
from golfkit.runner.jobs import Batch, Job, SandboxMode, Toolchain
from golfkit.runner.sandbox.run import run_job
from golfkit.runner.toolchains.prepare import prepare
from golfkit.support.cache import harness_digest

Value = TypeVar("Value")

CONNECT_SECONDS = 5
LOOK_SECONDS, LOOKS_A_ROLL_CALL = 0.1, 10

notices = logging.getLogger("golfkit")


def build() -> str:
    """Two checkouts can share a version number and still judge differently."""
    return f"{__version__} ({harness_digest()[:8]})"


def prepare_here(language: Language, mode: SandboxMode, secrets: tuple[str, ...]) -> Toolchain:
    return prepare(language, detect(mode), secrets)


class ClusterPool:
    """Uses the workers that are there when it connects."""

    def __init__(
        self, address: str, jobs: int | None, mode: SandboxMode, secrets: tuple[str, ...]
    ) -> None:
        if not re.fullmatch(r"((tcp|tls)://)?[^/\s]+:\d{1,5}", address):
            raise GolfError(f"{address!r} is not a scheduler's address, such as tcp://HOST:8786")
        self._address, self._mode, self._secrets = address, mode, secrets
        self._crews: dict[str, list[str]] = {}
        self._crew_of: WeakKeyDictionary[Future[Any], list[str]] = WeakKeyDictionary()
        self._closed = threading.Event()
        with self._talking():
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        try:
            self._workers = self._enlist()
        except BaseException:
            self.close()
            raise
        self.size = jobs or sum(self._workers.values())

    def toolchain(self, language: Language) -> Toolchain:
        """The one that most workers share, so that an entry is judged by a single toolchain."""
        asked = {
            worker: self._submit([worker], prepare_here, language, self._mode, self._secrets)
            for worker in self._workers
        }
        crews, errors = defaultdict(list), []
        for worker, future in asked.items():
            try:
                self._wait(future, self._closed)
                crews[repr(future.result())].append(worker)
            except GolfError as error:
                errors.append(type(error)(f"worker {worker}: {error}"))
        if not crews:
            raise next((e for e in errors if not isinstance(e, UnavailableError)), errors[0])
        crew = self._crews[language.name] = max(crews.values(), key=len)
        if idle := [worker for worker in asked if worker not in crew]:
            message = "%s runs on %d of %d workers; it is missing or differs on %s"
            notices.warning(message, language.title, len(crew), len(asked), ", ".join(idle))
        return asked[crew[0]].result()

    def run(self, job: Job, stop: threading.Event) -> Batch:
        future = self._submit(self._crews[job.toolchain.language.name], run_job, job)
        return future.result() if self._wait(future, stop) else Batch(())

    def _wait(self, future: Future[Value], stop: threading.Event) -> bool:
        """Dask would wait for ever for a worker that may run a job, so the roll is called."""
        for look in count(1):
            if futures.wait([future], LOOK_SECONDS).done:
                break
            if stop.is_set():
                future.cancel()
                return False
            is_due = look % LOOKS_A_ROLL_CALL == 0
            if is_due and self._roll_call().keys().isdisjoint(self._crew_of[future]):
                raise GolfError(
                    "every worker that could run a job has left the cluster; "
                    "start one and run this again, which resumes from the cache"
                )
        with self._talking():
            error = future.exception()
        if error and not isinstance(error, GolfError):
            self._roll_call()
            raise SandboxError(f"a job failed on the cluster: {error!r}")
        return True

    def close(self) -> None:
        self._closed.set()
        self._client.close(timeout=CONNECT_SECONDS)

    def _submit(self, crew: list[str], task: Callable[..., Value], *given: object) -> Future[Value]:
        with self._talking():
            executor = self._client.get_executor(workers=crew, pure=False)
            future: Future[Value] = executor.submit(task, *given)
        self._crew_of[future] = crew
        return future

    def _enlist(self) -> dict[str, int]:
        """The threads of each worker that has this very golfkit."""
        deadline = time.monotonic() + CONNECT_SECONDS
        while not (threads := self._roll_call()):
            if time.monotonic() > deadline:
                raise GolfError(f"the cluster has no workers; run `dask worker {self._address}`")
            time.sleep(0.2)
        try:  # The scheduler unpickles tasks too.
            self._client.run_on_scheduler(build)
        except Exception as error:
            raise GolfError(f"install golfkit {build()} for the scheduler: {error}") from error
        with self._talking():
            builds = self._client.run(build, workers=list(threads), on_error="return")
        for worker, found in builds.items():
            if found != build():
                del threads[worker]
                has = f"golfkit {found}" if isinstance(found, str) else "no working golfkit"
                notices.warning("worker %s has %s, not %s; it is left out", worker, has, build())
        if not threads:
            raise GolfError(f"no worker has golfkit {build()}; install the same one everywhere")
        return threads

    def _roll_call(self) -> dict[str, int]:
        with self._talking():
            if self._client.status != "running":
                raise OSError("the connection was lost")
            return dict(self._client.nthreads())

    @contextmanager
    def _talking(self) -> Iterator[None]:
        if self._closed.is_set():
            raise CancelledError
        try:
            yield
        except Exception as error:  # Dask reports a lost scheduler in many ways.
            raise GolfError(
                f"cannot reach the Dask scheduler at {self._address}: {str(error) or repr(error)}; "
                "check that `dask scheduler` runs there"
            ) from error
