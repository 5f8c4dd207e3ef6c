"""One run of a job's command in a sandbox, from its start to its end."""

import signal
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError

from golfkit.model.holes import KIB
from golfkit.runner.jobs import Breach, Execution, Input, Job
from golfkit.runner.sandbox.pipes import Pipes
from golfkit.runner.sandbox.sandbox import Ending, Sandbox
from golfkit.runner.sandbox.watchdog import DISK_BREACH, TICK_SECONDS, Watchdog, breach_of

# Most cases end this soon, with output that fits the pipes, and so need only one wake-up.
QUICK_SECONDS = 0.01
# How long the processes that hold stdout may sleep once the first has ended. It is no round
# number, so that no usual `sleep` races with it.
LINGER_SECONDS = 0.75
KILLED = Ending(-signal.SIGKILL.value, 0, 0, has_strays=True)


def run_case(sandbox: Sandbox, job: Job, given: Input, cancelled: threading.Event) -> Execution:
    with Pipes(job, sandbox.has_own_user) as pipes:
        pipes.send(given.stdin, is_last=True)
        process = Process(sandbox, job, pipes, cancelled)
        sandbox.spawn(given, pipes)
        if pipes.is_fed and sandbox.has_ended(QUICK_SECONDS):
            return process.finish(None)
        return process.finish(process.serve())


class Process:
    """Its methods raise `CancelledError` once `cancelled` is set."""

    def __init__(
        self, sandbox: Sandbox, job: Job, pipes: Pipes, cancelled: threading.Event
    ) -> None:
        self.watchdog = Watchdog(sandbox.supervisor, sandbox.scratch, job.limits)
        self._sandbox = sandbox
        self._limits = job.limits
        self._pipes = pipes
        self._cancelled = cancelled

    def serve(self, until: Callable[[], bool] = lambda: False) -> Breach | None:
        """Move data until the process ends, passes a limit, or has done what is awaited."""
        while not (until() or self._pipes.pump(TICK_SECONDS, self._sandbox.fileno()) or until()):
            if breach := self._check():
                return breach
        return None

    def finish(self, breach: Breach | None) -> Execution:
        """The process has ended, or must now be ended because of `breach`."""
        sandbox, pipes, watchdog = self._sandbox, self._pipes, self.watchdog
        ending = KILLED if breach else sandbox.ending()
        watchdog.note_end(ending.cpu_seconds)
        if ending.has_strays:
            breach = breach or self._linger()
            sandbox.kill()
        pipes.drain()
        wrote_files = sandbox.scratch.is_changed()
        sandbox.is_clean = not (ending.has_strays or wrote_files)
        breach = breach or breach_of(
            self._limits, watchdog.cpu_seconds, ending.peak_bytes, pipes.output_bytes
        )
        if not breach and wrote_files and sandbox.scratch.is_overfull():
            breach = DISK_BREACH
        kept = self._limits.output_kib * KIB + 1
        return Execution(
            stdout=bytes(pipes.stdout[:kept]),
            stderr=pipes.take_stderr(),
            status=ending.status,
            cpu_seconds=watchdog.cpu_seconds,
            breach=breach,
            warm=sandbox.warm_seed is not None,
            asleep_seconds=watchdog.asleep_seconds,
        )

    def _linger(self) -> Breach | None:
        """Wait for what is still to be printed. Killing at once would make that a race."""
        pipes, watchdog = self._pipes, self.watchdog
        patience = watchdog.asleep_seconds + LINGER_SECONDS
        while pipes.is_stdout_open and watchdog.asleep_seconds < patience:
            pipes.pump(TICK_SECONDS)
            if breach := self._check():
                return breach
        return watchdog.look(pipes.output_bytes)

    def _check(self) -> Breach | None:
        if self._cancelled.is_set():
            raise CancelledError
        return self.watchdog.check(self._pipes.output_bytes)
