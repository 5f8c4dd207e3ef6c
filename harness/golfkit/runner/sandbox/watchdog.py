"""Holding a whole tree of processes to its limits, which rlimits can do only one by one."""

import time
from itertools import islice

from golfkit.model.holes import KIB, MIB, Limits
from golfkit.model.results import Verdict
from golfkit.runner.jobs import MAX_SCRATCH_BYTES, Breach
from golfkit.runner.sandbox import processes
from golfkit.runner.sandbox.scratch import MAX_SCRATCH_FILES, Scratch

TICK_SECONDS = 0.025
MAX_TASKS = 256
# Time spent waiting for a core is not the program's doing, so this backstop is a distant one.
WALL_FACTOR = 20

DISK_BREACH = Breach(
    Verdict.OUTPUT_LIMIT,
    f"wrote more than {MAX_SCRATCH_BYTES // MIB} MiB or {MAX_SCRATCH_FILES} files",
)


def breach_of(limits: Limits, cpu_seconds: float, memory: int, output: int) -> Breach | None:
    if output > limits.output_kib * KIB:
        return Breach(Verdict.OUTPUT_LIMIT, f"printed more than {limits.output_kib:,} KiB")
    if memory > limits.memory_mib * MIB:
        return Breach(Verdict.MEMORY_LIMIT, f"used more than {limits.memory_mib:,} MiB")
    if cpu_seconds > limits.seconds:
        return Breach(Verdict.TIMEOUT, f"used more than {limits.seconds:g} s of CPU time")
    return None


class Watchdog:
    """Watches one case. A case that ends within a tick is never looked at."""

    def __init__(self, supervisor: int, scratch: Scratch, limits: Limits) -> None:
        self._supervisor = supervisor
        self._scratch = scratch
        self._limits = limits
        self._last_look = time.monotonic()
        self._wall_seconds = self._asleep_seconds = 0.0
        self.cpu_seconds = 0.0

    def check(self, output_bytes: int) -> Breach | None:
        now = time.monotonic()
        if now - self._last_look < TICK_SECONDS:
            return breach_of(self._limits, 0, 0, output_bytes)
        # A long gap means that the harness was suspended, which must not count.
        elapsed, self._last_look = min(now - self._last_look, 10 * TICK_SECONDS), now
        pids = list(islice(processes.descendants(self._supervisor), MAX_TASKS + 1))
        usage = processes.usage_of(pids)
        self._wall_seconds += elapsed
        if not usage.is_running and usage.cpu_seconds <= self.cpu_seconds:
            self._asleep_seconds += elapsed
        self.cpu_seconds = usage.cpu_seconds

        if max(usage.tasks, len(pids)) > MAX_TASKS:
            return Breach(Verdict.MEMORY_LIMIT, f"ran more than {MAX_TASKS} processes or threads")
        if self._scratch.is_overfull(processes.unlinked_bytes(pids)):
            return DISK_BREACH
        memory = usage.private_bytes + usage.shared_bytes
        return breach_of(self._limits, usage.cpu_seconds, memory, output_bytes) or self._stall()

    def _stall(self) -> Breach | None:
        allowed = self._limits.seconds + 1
        if self._asleep_seconds > allowed:
            return Breach(Verdict.TIMEOUT, f"slept or waited for {allowed:g} s", stalled=True)
        if self._wall_seconds > allowed * WALL_FACTOR:
            return Breach(Verdict.TIMEOUT, f"ran for {allowed * WALL_FACTOR:g} s", stalled=True)
        return None
