"""The judge: one pool, one cache and one look at each toolchain, for any number of entries."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Self

from golfkit.judging import verdict_cache
from golfkit.judging.dispatch import Dispatcher
from golfkit.judging.program import Program
from golfkit.judging.progress import Progress
from golfkit.judging.trial import Rigour, Trial
from golfkit.model.errors import CheckerError, GolfError, HoleError, SandboxError, UnavailableError
from golfkit.model.holes import Case
from golfkit.model.languages import Language
from golfkit.model.results import Entry, Outcome, Result, Verdict
from golfkit.parts.cache import Cache, digest
from golfkit.parts.extras import extra
from golfkit.parts.sizes import measure
from golfkit.runner.containment import REMEDY
from golfkit.runner.jobs import SandboxMode, Toolchain
from golfkit.runner.pool import LocalPool, Pool
from golfkit.store.cases import CaseSet
from golfkit.store.hole import Hole
from golfkit.store.workspace import Workspace

notices = logging.getLogger("golfkit")


class Judge:
    """Use it in a `with` block: leaving the block stops whatever still runs.

    `sandbox` is "auto", "required" or "off". `cluster` is a Dask scheduler's address.
    """

    def __init__(
        self,
        workspace: Workspace,
        *,
        jobs: int | None = None,
        cold: bool = False,
        cache: bool = True,
        sandbox: str = "auto",
        cluster: str | None = None,
    ) -> None:
        self.workspace = workspace
        self.rigour = Rigour(cold=cold)
        self.progress = Progress()
        self._mode = SandboxMode(sandbox)
        self.pool = _open_pool(jobs, self._mode, workspace.layout.secrets, cluster)
        self._dispatcher = Dispatcher(self.pool)
        self._cache = Cache() if cache else None
        # These threads only wait and compare. One to spare keeps the pool fed between entries.
        self.width = self.pool.size + 1
        self._trials = ThreadPoolExecutor(self.width, "golfkit-trial")
        self._toolchains: dict[str, tuple[Toolchain, str] | GolfError] = {}
        self._toolchain_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._unwarned = threading.Semaphore()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._trials.shutdown(wait=False, cancel_futures=True)
        self.pool.close()
        self._trials.shutdown()
        if self._cache:
            self._cache.close()

    def judge(
        self,
        hole: Hole,
        entries: Iterable[Entry],
        *,
        cases: Sequence[Case] | None = None,
        rigour: Rigour | None = None,
    ) -> list[Result]:
        """Results in the entries' order, on the hole's stored cases unless `cases` are given."""
        entries = list(entries)
        self.progress.expect(len(entries))
        return [future.result() for future in self._start(hole, entries, cases, rigour)]

    def judge_holes(
        self, work: Sequence[tuple[Hole, Sequence[Entry]]]
    ) -> Iterator[list[Result] | HoleError]:
        """Each hole's results as it finishes. Only the next few holes' cases are in memory."""
        self.progress.expect(sum(len(entries) for _, entries in work))
        started: deque[list[Future[Result]] | HoleError] = deque()

        def finish_first() -> list[Result] | HoleError:
            first = started.popleft()
            try:
                return first if isinstance(first, HoleError) else [f.result() for f in first]
            except HoleError as error:
                return error

        for hole, entries in work:
            try:
                started.append(self._start(hole, entries, None, None))
            except HoleError as error:
                started.append(error)
            while sum(len(f) for f in list(started)[1:] if isinstance(f, list)) >= self.width:
                yield finish_first()
        while started:
            yield finish_first()

    def toolchain(self, language: Language) -> Toolchain:
        """Raises `UnavailableError` or `SandboxError` when the language cannot run."""
        return self._keyed_toolchain(language)[0]

    def start(self, hole: Hole, entry: Entry, test: Callable[[Program], Outcome]) -> Future[Result]:
        """Put an entry to any `test`, in the background."""
        return self._trials.submit(self._result, hole, entry, test)

    def _start(
        self,
        hole: Hole,
        entries: Sequence[Entry],
        cases: Sequence[Case] | None,
        rigour: Rigour | None,
    ) -> list[Future[Result]]:
        rigour = rigour or self.rigour
        source = hole.case_set() if cases is None else cases
        key = verdict_cache.hole_key(hole, source) if isinstance(source, CaseSet) else None
        return [
            self.start(hole, entry, partial(self._try, hole, entry, source, rigour, key))
            for entry in entries
        ]

    def _try(
        self,
        hole: Hole,
        entry: Entry,
        source: CaseSet | Sequence[Case],
        rigour: Rigour,
        hole_key: str | None,
        program: Program,
    ) -> Outcome:
        cache = self._cache if hole_key else None
        key = digest(entry.source, hole_key, self._keyed_toolchain(entry.language)[1], rigour)
        with self.progress.entry() as advance:
            if cache and (stored := cache.get(key)):
                return verdict_cache.decode(stored)
            cases = source.cases if isinstance(source, CaseSet) else source
            if not cases:
                raise HoleError(f"{hole.name} has no cases; run `golf generate` or `golf import`")
            outcome = Trial(program, rigour, on_case=partial(advance, 1 / len(cases))).run(cases)
        if cache:
            cache.put(key, verdict_cache.encode(outcome))
        return outcome

    def _result(self, hole: Hole, entry: Entry, test: Callable[[Program], Outcome]) -> Result:
        result = Result(Verdict.HARNESS_ERROR, entry=entry, size=measure(entry.source))
        try:
            toolchain = self.toolchain(entry.language)
            result = replace(
                result,
                size=measure(entry.source, toolchain.codepage),
                toolchain=toolchain.version,
                containment=str(toolchain.containment),
            )
            outcome = test(Program(hole, entry, toolchain, self._dispatcher))
        except UnavailableError as error:
            outcome = Outcome(Verdict.UNAVAILABLE, message=str(error))
        except (SandboxError, CheckerError) as error:
            outcome = Outcome(Verdict.HARNESS_ERROR, message=str(error))
        return replace(result, **vars(outcome))

    def _keyed_toolchain(self, language: Language) -> tuple[Toolchain, str]:
        with self._toolchain_locks[language.name]:
            if language.name not in self._toolchains:
                try:
                    toolchain = self.pool.toolchain(language)
                    key = verdict_cache.toolchain_key(toolchain)
                    self._toolchains[language.name] = toolchain, key
                    self._warn_of_gaps(toolchain)
                except (UnavailableError, SandboxError) as error:
                    self._toolchains[language.name] = error
        known = self._toolchains[language.name]
        if isinstance(known, GolfError):
            raise type(known)(str(known))
        return known

    def _warn_of_gaps(self, toolchain: Toolchain) -> None:
        gaps = toolchain.containment.gaps
        if gaps and self._mode is not SandboxMode.OFF and self._unwarned.acquire(blocking=False):
            notices.warning("entries can reach %s; to contain them %s", gaps, REMEDY)


def _open_pool(
    jobs: int | None, mode: SandboxMode, secrets: tuple[str, ...], cluster: str | None
) -> Pool:
    if cluster is None:
        return LocalPool(jobs, mode, secrets)
    with extra("cluster"):
        from golfkit.runner.cluster import ClusterPool
    return ClusterPool(cluster, jobs, mode, secrets)
