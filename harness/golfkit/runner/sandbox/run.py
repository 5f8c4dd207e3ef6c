"""Running a job: the one function that an executor, local or remote, is ever given."""

import threading
import time
from concurrent.futures import CancelledError

from golfkit.model.errors import SandboxError
from golfkit.model.holes import MIB
from golfkit.runner.jobs import Batch, Execution, Input, Job
from golfkit.runner.sandbox.sandbox import Sandbox

# A job hands back what it has after this long, so that a wrong answer is seen soon, progress
# shows, and slow cases can be shared out again.
SLICE_SECONDS = 1.0
SLICE_OUTPUT_BYTES = 16 * MIB


def run_job(job: Job, cancelled: threading.Event | None = None) -> Batch:
    """Run inputs in order until one breaches a limit, the slice is used up, or all are done.

    Once `cancelled` is set, the case in hand is dropped, and those before it are handed back.
    """
    runner = _Runner(job, cancelled or threading.Event())
    try:
        return runner.run_slice()
    except OSError as error:
        raise SandboxError(f"the sandbox failed: {error}") from error
    finally:
        runner.discard_sandbox()


class _Runner:
    def __init__(self, job: Job, cancelled: threading.Event) -> None:
        self._job = job
        self._cancelled = cancelled
        self._warm = job.warm
        self._sandbox: Sandbox | None = None

    def run_slice(self) -> Batch:
        executions: list[Execution] = []
        output_bytes, deadline = 0, time.monotonic() + SLICE_SECONDS
        for given in self._job.inputs:
            if self._cancelled.is_set():
                return Batch(tuple(executions))
            try:
                execution = self._run(given)
            except CancelledError:
                return Batch(tuple(executions))
            executions.append(execution)
            output_bytes += len(execution.stdout)
            if execution.breach or output_bytes > SLICE_OUTPUT_BYTES or time.monotonic() > deadline:
                break
        if self._job.keeps_files and self._sandbox and not executions[-1].breach:
            return Batch(tuple(executions), self._sandbox.scratch.read_files())
        return Batch(tuple(executions))

    def discard_sandbox(self) -> None:
        if self._sandbox:
            self._sandbox.close()
            self._sandbox = None

    def _run(self, given: Input) -> Execution:
        if self._warm:
            try:
                return self._sandbox_for(given.hash_seed).run(given)
            except SandboxError:  # A warm start is only a short cut.
                self._warm = False
        return self._sandbox_for(None).run(given)

    def _sandbox_for(self, warm_seed: int | None) -> Sandbox:
        sandbox = self._sandbox
        if not (sandbox and sandbox.is_clean and sandbox.warm_seed == warm_seed):
            self.discard_sandbox()
            sandbox = self._sandbox = Sandbox(self._job, warm_seed, self._cancelled)
        return sandbox
