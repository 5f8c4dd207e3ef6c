"""The judge: one pool, one cache and one look at each toolchain, for any number of entries."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from golfkit.judging.program import Program
from golfkit.judging.progress import Progress
from golfkit.judging.scheduler import Dispatcher
from golfkit.judging.toolchain_registry import Toolchains
from golfkit.judging.verdict import JudgingPolicy
from golfkit.judging.verdict_cache import Test, on_cases, on_stored_cases
from golfkit.model.errors import CheckerError, HoleError, SandboxError, UnavailableError
from golfkit.model.holes import Case
from golfkit.model.languages import Language
from golfkit.model.results import Entry, Outcome, Result, Verdict
from golfkit.rules.sizes import measure
from golfkit.runner.jobs import SandboxMode, Toolchain
from golfkit.runner.pool import LocalPool, Pool
from golfkit.support.cache import Cache
from golfkit.support.extras import extra
from golfkit.workspace.hole import Hole
from golfkit.workspace.workspace import Workspace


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
        self.policy = JudgingPolicy(cold=cold)
        self.progress = Progress()
        mode = SandboxMode(sandbox)
        self.pool = _open_pool(jobs, mode, workspace.secrets, cluster)
        self._dispatcher = Dispatcher(self.pool)
        self._cache = Cache() if cache else None
        # These threads only wait and compare. One to spare keeps the pool fed between entries.
        self.width = self.pool.size + 1
        self._trials = ThreadPoolExecutor(self.width, "golfkit-trial")
        self._toolchains = Toolchains(self.pool, warn_of_gaps=mode is not SandboxMode.OFF)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self._trials.shutdown(wait=False, cancel_futures=True)
        self.pool.close()
        # A trial may be inside a reference, which could take any time to return.
        self._trials.shutdown(wait=kind is not KeyboardInterrupt)
        if self._cache:
            self._cache.close()

    def judge(
        self,
        hole: Hole,
        entries: Iterable[Entry],
        *,
        cases: Sequence[Case] | None = None,
        policy: JudgingPolicy | None = None,
    ) -> list[Result]:
        """Results in the entries' order, on the hole's stored cases unless `cases` are given."""
        entries = list(entries)
        self.progress.expect(len(entries))
        return [future.result() for future in self._start_all(hole, entries, cases, policy)]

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
                started.append(self._start_all(hole, entries))
            except HoleError as error:
                started.append(error)
            while sum(len(f) for f in list(started)[1:] if isinstance(f, list)) >= self.width:
                yield finish_first()
        while started:
            yield finish_first()

    def toolchain(self, language: Language) -> Toolchain:
        return self._toolchains.get(language)

    def start(self, hole: Hole, entry: Entry, test: Test) -> Future[Result]:
        """Put an entry to any `test`, in the background."""
        return self._trials.submit(self._result, hole, entry, test)

    def _start_all(
        self,
        hole: Hole,
        entries: Sequence[Entry],
        cases: Sequence[Case] | None = None,
        policy: JudgingPolicy | None = None,
    ) -> list[Future[Result]]:
        policy = policy or self.policy
        if cases is None:
            test = on_stored_cases(hole, policy, self._cache)
        else:
            test = on_cases(cases, policy)
        return [self.start(hole, entry, test) for entry in entries]

    def _result(self, hole: Hole, entry: Entry, test: Test) -> Result:
        toolchain = None
        with self.progress.entry() as advance:
            try:
                toolchain = self.toolchain(entry.language)
                outcome = test(Program(hole, entry, toolchain, self._dispatcher), advance)
            except UnavailableError as error:
                outcome = Outcome(Verdict.UNAVAILABLE, message=str(error))
            except (SandboxError, CheckerError) as error:
                outcome = Outcome(Verdict.HARNESS_ERROR, message=str(error))
        return Result(
            **vars(outcome),
            entry=entry,
            size=measure(entry.source, toolchain.codepage if toolchain else ""),
            toolchain=toolchain.version if toolchain else "",
            containment=str(toolchain.containment) if toolchain else "",
        )


def _open_pool(
    jobs: int | None, mode: SandboxMode, secrets: tuple[str, ...], cluster: str | None
) -> Pool:
    if cluster is None:
        return LocalPool(jobs, mode, secrets)
    with extra("cluster"):
        from golfkit.runner.cluster import ClusterPool
    return ClusterPool(cluster, jobs, mode, secrets)
