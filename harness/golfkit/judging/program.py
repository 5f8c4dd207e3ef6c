"""An entry made ready to run, and the marking of its single runs."""

import re
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property

from golfkit.judging import marking
from golfkit.judging.scheduler import Dispatcher
from golfkit.model.holes import KIB, Case, Form, InputKind
from golfkit.model.results import Entry, Failure, Outcome, Verdict
from golfkit.runner.jobs import Execution, Input, Job, Toolchain
from golfkit.runner.toolchains.prepare import compile_job
from golfkit.workspace.hole import Hole

Attempt = tuple[Case, int]  # A case and a hash seed.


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
        if refused := marking.refusal(self._hole, self.entry):
            return refused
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
        return marking.input_for(self._hole, Form.PROGRAM, case.input, hash_seed)

    def _mark(self, attempt: Attempt, run: Execution) -> CaseResult:
        case, hash_seed = attempt
        failure = marking.failure_of(self._hole, self.entry, Form.PROGRAM, case, hash_seed, run)
        return CaseResult(
            failure, run.cpu_seconds, run.warm, bool(run.breach and run.breach.stalled)
        )
