"""An entry made ready to run, and the marking of its single runs."""

import re
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property

from golfkit.judging.scheduler import Dispatcher
from golfkit.model.holes import KIB, Case, InputKind
from golfkit.model.results import Entry, Failure, Outcome, Verdict
from golfkit.rules.inputs import deliver
from golfkit.runner.jobs import Execution, Input, Job, Toolchain
from golfkit.runner.toolchains.prepare import compile_job
from golfkit.workspace.hole import Hole

Attempt = tuple[Case, int]  # A case and a hash seed.

# Results are held in memory and cached, and the start of a flood of output says enough.
KEPT_FLOOD_BYTES = 16 * KIB


@dataclass(frozen=True, slots=True)
class CaseResult:
    """How one run went."""

    failure: Failure | None
    cpu_seconds: float
    warm: bool
    stalled: bool


class Program:
    def __init__(
        self, hole: Hole, entry: Entry, toolchain: Toolchain, dispatcher: Dispatcher
    ) -> None:
        self.entry = entry
        self.toolchain = toolchain
        self._hole = hole
        self._language = language = entry.language
        self._dispatcher = dispatcher
        settings = hole.settings
        self._job = Job(
            toolchain,
            files={language.entry_file: entry.source},
            command=language.call if settings.input is InputKind.FUNCTION else language.run,
            limits=settings.limits_for(language.name),
            function=settings.function,
        )
        could_tell = language.cold_if and re.search(language.cold_if.encode(), entry.source)
        self.can_start_warm = bool(language.warm_env) and not could_tell

    @cached_property
    def refusal(self) -> Outcome | None:
        """Why no case can run, if so. The first look compiles the entry."""
        limit = self._job.limits.source_kib
        if len(self.entry.source) > limit * KIB:
            return Outcome(Verdict.SOURCE_LIMIT, message=f"the source is over {limit:,} KiB")
        if not self._job.command:
            message = f"a function cannot be called in {self._language.title}"
            return Outcome(Verdict.COMPILE_ERROR, message=message)
        if self._hole.settings.input is InputKind.ARGS and not self._language.takes_args:
            message = f"{self._language.title} cannot be given arguments"
            return Outcome(Verdict.COMPILE_ERROR, message=message)
        if not self._language.compile:
            return None
        batch = self._dispatcher.run_one(compile_job(self.toolchain, self._job.files))
        (compiler,) = batch.executions
        if compiler.breach:
            return Outcome(Verdict.COMPILE_ERROR, message=f"the compiler {compiler.breach.detail}")
        if compiler.status:
            said = compiler.stderr or compiler.stdout[-4 * KIB :]
            return Outcome(Verdict.COMPILE_ERROR, message=said.decode(errors="replace").strip())
        self._job = replace(self._job, files=batch.files)
        return None

    def sweep(self, attempts: Sequence[Attempt], warm: bool) -> Generator[CaseResult, None, None]:
        inputs = list(map(self._input, attempts))
        with closing(self._dispatcher.sweep(replace(self._job, warm=warm), inputs)) as executions:
            yield from map(self._mark, attempts, executions)

    def run_alone(self, attempt: Attempt) -> CaseResult:
        job = replace(self._job, inputs=(self._input(attempt),))
        return self._mark(attempt, self._dispatcher.run_one(job, alone=True).executions[0])

    def _input(self, attempt: Attempt) -> Input:
        case, hash_seed = attempt
        return Input(*deliver(self._hole.settings.input, case.input), hash_seed)

    def _mark(self, attempt: Attempt, run: Execution) -> CaseResult:
        case, hash_seed = attempt
        failure = None
        if run.breach or not self._hole.accepts(case, run.stdout):
            verdict, detail = self._diagnose(run)
            actual = (
                run.stdout[:KEPT_FLOOD_BYTES] if verdict is Verdict.OUTPUT_LIMIT else run.stdout
            )
            failure = Failure(case, verdict, actual, run.stderr, detail, hash_seed)
        return CaseResult(
            failure, run.cpu_seconds, run.warm, bool(run.breach and run.breach.stalled)
        )

    def _diagnose(self, run: Execution) -> tuple[Verdict, str]:
        if run.breach:
            return run.breach.verdict, run.breach.detail
        if not run.status:
            return Verdict.WRONG, ""
        pattern = self._language.out_of_memory
        if pattern and re.search(pattern.encode(), run.stderr):
            return Verdict.MEMORY_LIMIT, "asked for more memory than it may have"
        ending = f"exit status {run.status}" if run.status > 0 else f"signal {-run.status}"
        return Verdict.CRASHED, f"ended with {ending}"
