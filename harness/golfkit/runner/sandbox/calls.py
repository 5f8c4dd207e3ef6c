"""Many calls of a function in one process, each with its own limits.

The command is a wrapper. It loads the entry, and writes `READY` to stdout. Then, for each line on
stdin, it makes a call, which may print, and writes `RETURN` and one line. A request is sent only
once the call before it has returned. Loading counts towards the first call, but what it prints
is dropped.
"""

import threading
from collections.abc import Iterator
from dataclasses import replace

from golfkit.runner.jobs import Breach, Execution, Input, Job
from golfkit.runner.sandbox.execution import Process
from golfkit.runner.sandbox.pipes import Pipes
from golfkit.runner.sandbox.sandbox import Sandbox

READY = b"\0golfkit-ready"
RETURN = b"\0golfkit-return "


def run_calls(sandbox: Sandbox, job: Job, cancelled: threading.Event) -> Iterator[Execution]:
    """Ends with the first call that does not return. The sandbox is of no use afterwards."""
    with Pipes(job, sandbox.has_own_user) as pipes:
        process = Process(sandbox, job, pipes, cancelled)
        watchdog = process.watchdog
        sandbox.spawn(Input(hash_seed=job.inputs[0].hash_seed), pipes)
        breach, reply = _await_line(READY, process, pipes)
        if breach or not reply or (breach := watchdog.look(0)):
            yield process.finish(breach)
            return
        for given in job.inputs:
            pipes.send(given.stdin.removesuffix(b"\n") + b"\n", is_last=False)
            breach, reply = _await_line(RETURN, process, pipes)
            if not reply:
                yield process.finish(breach)
                return
            printed, returned = reply
            stderr = pipes.take_stderr()
            size = max(len(printed), len(returned), len(stderr) if job.keeps_stderr else 0)
            if breach := watchdog.glance(size) or watchdog.check(0):
                yield replace(process.finish(breach), stdout=printed, stderr=stderr)
                return
            yield Execution(
                printed,
                stderr,
                status=0,
                cpu_seconds=watchdog.cpu_seconds,
                asleep_seconds=watchdog.asleep_seconds,
                returned=returned,
            )
            watchdog.next_case()


def _await_line(
    marker: bytes, process: Process, pipes: Pipes
) -> tuple[Breach | None, tuple[bytes, bytes] | None]:
    """Take from stdout what comes before `marker`, and the rest of the marker's line."""
    output = pipes.stdout

    def has_line() -> bool:
        start = output.find(marker)
        return start >= 0 and output.find(b"\n", start) >= 0

    if breach := process.serve(until=has_line):
        return breach, None
    if not has_line():
        pipes.drain()  # The process has ended, but may have replied first.
    if not has_line():
        return None, None
    before, _, after = bytes(output).partition(marker)
    line, _, output[:] = after.partition(b"\n")
    return None, (before, line)
