"""An entry made ready to run in one form, and its runs, from the cache or from the pool."""

import hashlib
import os
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import compress, groupby

from golfkit.judging import marking
from golfkit.judging.run_cache import Attempt, CaseResult, RunCache, run_key
from golfkit.judging.scheduler import Turns
from golfkit.judging.sweep import sweep
from golfkit.model.errors import SandboxError
from golfkit.model.holes import KIB, Form, Origin
from golfkit.model.results import Entry, Outcome, Verdict
from golfkit.runner.jobs import Execution, Input, Job, Toolchain
from golfkit.runner.toolchains.prepare import compile_job
from golfkit.support.cache import Cache, digest, harness_digest
from golfkit.workspace.hole import Hole

# A case that takes longer gains nothing from a warm start, so it is stopped and run cold.
MAX_WARM_SECONDS = 0.3
# That also leaves the rest of a short limit for start-up.
WARM_SHARE_OF_LIMIT = 1 / 4
MAX_CALLS_A_PROCESS = 4096


@dataclass(frozen=True)
class Means:
    """What the judge lends to one entry. `clock_shifter` gives a library, or nothing."""

    toolchain: Toolchain
    turns: Turns
    cache: Cache | None
    clock_shifter: Callable[[], bytes]


class Program:
    """Call `build` before running anything."""

    def __init__(self, hole: Hole, entry: Entry, form: Form, means: Means) -> None:
        self.hole, self.entry, self.form, self.means = hole, entry, form, means
        self.runs = RunCache()
        language, settings = entry.language, hole.settings
        self.is_called = marking.is_calling(entry, form)
        self.budget_seconds = settings.budget_for(language.name)
        self.job = Job(
            means.toolchain,
            files={language.entry_file: entry.source},
            command=marking.command_for(hole, entry, form),
            limits=language.run_limits(settings.limits_for(language.name)),
            function=settings.function,
            is_calling=self.is_called,
            budget_seconds=self.budget_seconds,
        )
        could_tell = language.cold_if and re.search(language.cold_if.encode(), entry.source)
        self.can_start_warm = bool(language.warm_env) and form is Form.PROGRAM and not could_tell
        has_seed = any("{seed}" in value for value in language.env.values())
        self.heeds_seed = has_seed and bool(re.search(language.seed_if.encode(), entry.source))
        self.refusal = marking.refusal(hole, entry)
        self._is_built = not language.compile
        self._family = os.urandom(8).hex()

    def build(self) -> Outcome | None:
        """Compile the entry if its language needs that. Gives the outcome if it is refused."""
        if self.refusal or self._is_built:
            return self.refusal
        toolchain, cache = self.means.toolchain, self.means.cache
        key = digest("compiled", self.entry.source, toolchain.identity, harness_digest())
        batch = cache and cache.get(key)
        if not batch:
            batch = self.means.turns.run_whole(compile_job(toolchain, self.job.files))
            _require_fair(batch.executions[0])
            if cache:
                cache.put(key, batch)
        (compiler,) = batch.executions
        if compiler.breach:
            return Outcome(Verdict.COMPILE_ERROR, message=f"the compiler {compiler.breach.detail}")
        if compiler.status:
            said = compiler.stderr or compiler.stdout[-4 * KIB :]
            return Outcome(Verdict.COMPILE_ERROR, message=said.decode(errors="replace").strip())
        self.job, self._is_built = replace(self.job, files=batch.files), True
        return None

    def sweep(self, attempts: Sequence[Attempt]) -> Generator[CaseResult, None, None]:
        """Results in order. Closing the generator cancels what is still running.

        Neighbouring calls of a function share a process if they have one seed and one turn.
        """
        if self.is_called:
            for calls in _by_process(attempts):
                yield from self._results(calls, _history_keys(calls))
        else:
            yield from self._results(attempts, list(map(run_key, attempts)))

    def execute(self, job: Job, attempts: Sequence[Attempt]) -> Generator[Execution, None, None]:
        """The runs themselves, past the cache. Secret and public cases never come together."""
        (is_secret,) = {each.case.origin is Origin.SECRET for each in attempts} or {False}
        job = replace(job, family=f"{self._family}-{is_secret}")
        if self.is_called:
            for calls in _by_process(attempts):
                yield from self._call(job, list(map(self.input_for, calls)))
            return
        seconds = min(MAX_WARM_SECONDS, job.limits.seconds * WARM_SHARE_OF_LIMIT)
        warm_job = replace(job, warm=True, limits=replace(job.limits, seconds=seconds))
        runs = [(warm_job if each.warm else job, self.input_for(each)) for each in attempts]
        with closing(sweep(self.means.turns, runs)) as executions:
            for (its_job, given), execution in zip(runs, executions, strict=True):
                if _starved(execution) and not its_job.warm:
                    (execution,) = self._run_again(replace(job, inputs=(given,)))
                yield execution

    def input_for(self, attempt: Attempt) -> Input:
        return marking.input_for(self.hole, self.form, attempt.case.input, attempt.hash_seed)

    def mark(self, attempt: Attempt, run: Execution) -> CaseResult:
        case, hash_seed = attempt.case, attempt.hash_seed
        failure = marking.failure_of(self.hole, self.entry, self.form, case, hash_seed, run)
        return CaseResult(failure, run.cpu_seconds, run.asleep_seconds, run.warm)

    def _results(self, attempts: Sequence[Attempt], keys: list[bytes]) -> Iterator[CaseResult]:
        known = [self.runs.get(key, each.case) for key, each in zip(keys, attempts, strict=True)]
        # A call cannot be made without those before it.
        needed = [self.is_called or not result for result in known]
        with closing(self.execute(self.job, list(compress(attempts, needed)))) as executions:
            new = compress(executions, (not result for result in compress(known, needed)))
            for attempt, key, result in zip(attempts, keys, known, strict=True):
                if not result:
                    result = self.mark(attempt, next(new))
                    self.runs.put(key, result)
                yield result

    def _call(self, job: Job, inputs: list[Input]) -> Iterator[Execution]:
        """A new process takes over only where one has ended."""
        while inputs:
            job = replace(job, inputs=tuple(inputs[:MAX_CALLS_A_PROCESS]))
            executions = self.means.turns.run_whole(job).executions
            if _starved(executions[-1]):
                executions = self._run_again(job)
            yield from executions
            del inputs[: len(executions)]

    def _run_again(self, job: Job) -> tuple[Execution, ...]:
        executions = self.means.turns.run_whole(job).executions
        _require_fair(executions[-1])
        return executions


def _by_process(attempts: Sequence[Attempt]) -> Iterator[list[Attempt]]:
    groups = groupby(attempts, lambda attempt: (attempt.hash_seed, attempt.turn))
    return (list(group) for _, group in groups)


def _history_keys(calls: Sequence[Attempt]) -> list[bytes]:
    """A call's result can depend on every call before it."""
    history, keys = hashlib.blake2b(digest_size=16), []
    for call in calls:
        history.update(run_key(call))
        keys.append(history.digest())
    return keys


def _starved(execution: Execution) -> bool:
    return bool(execution.breach and execution.breach.stalled)


def _require_fair(execution: Execution) -> None:
    if _starved(execution):
        raise SandboxError("the machine is too busy to give the entry its time; try fewer --jobs")
