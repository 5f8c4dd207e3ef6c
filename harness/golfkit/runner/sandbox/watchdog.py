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
    """Watches one process and all that it starts. One that ends within a tick is never looked at.

    The times are those of the case in hand. A process has several cases only if it makes calls.
    """

    def __init__(self, supervisor: int, scratch: Scratch, limits: Limits) -> None:
        self._supervisor = supervisor
        self._scratch = scratch
        self._limits = limits
        self._last_look = time.monotonic()
        self._pids: list[int] = []
        self._own_seconds: dict[int, float] = {}
        self._ended_seconds = self._total_seconds = self._earlier_seconds = 0.0
        self._wall_seconds = self.asleep_seconds = 0.0

    @property
    def cpu_seconds(self) -> float:
        return self._total_seconds - self._earlier_seconds

    def note_end(self, cpu_seconds: float) -> None:
        """Count the first process, and all else that the supervisor has waited for."""
        self._ended_seconds = cpu_seconds
        self._total_seconds = max(self._total_seconds, cpu_seconds)

    def next_case(self) -> None:
        self._earlier_seconds = self._total_seconds
        self._wall_seconds = self.asleep_seconds = 0

    def check(self, output_bytes: int) -> Breach | None:
        """Cheap enough to call at any time: it looks only once a tick."""
        if time.monotonic() - self._last_look < TICK_SECONDS:
            return breach_of(self._limits, 0, 0, output_bytes)
        return self.look(output_bytes)

    def look(self, output_bytes: int) -> Breach | None:
        now, cpu_before = time.monotonic(), self._total_seconds
        # A long gap means that the harness was suspended, which must not count.
        elapsed, self._last_look = min(now - self._last_look, 10 * TICK_SECONDS), now
        pids = self._pids = list(islice(processes.descendants(self._supervisor), MAX_TASKS + 1))
        usage = self._measure()
        self._wall_seconds += elapsed
        unused = elapsed - (self._total_seconds - cpu_before)
        if unused > elapsed / 2 and not any(map(processes.is_running, pids)):
            self.asleep_seconds += unused

        if max(usage.tasks, len(pids)) > MAX_TASKS:
            return Breach(Verdict.MEMORY_LIMIT, f"ran more than {MAX_TASKS} processes or threads")
        if self._scratch.is_overfull(processes.unlinked_bytes(pids)):
            return DISK_BREACH
        memory = usage.private_bytes + usage.shared_bytes
        return breach_of(self._limits, self.cpu_seconds, memory, output_bytes) or self._delay()

    def glance(self, output_bytes: int) -> Breach | None:
        """Measure the processes last seen, without a search for new ones."""
        self._measure()
        peak = max(map(processes.peak_bytes, self._pids), default=0)
        return breach_of(self._limits, self.cpu_seconds, peak, output_bytes)

    def _measure(self) -> processes.Usage:
        usage = processes.usage_of(self._pids)
        self._own_seconds |= usage.own_seconds
        counted = self._ended_seconds + usage.reaped_seconds + sum(usage.own_seconds.values())
        # The kernel forgets a child whose parent ignores SIGCHLD, so what was seen also counts.
        self._total_seconds = max(self._total_seconds, counted, sum(self._own_seconds.values()))
        return usage

    def _delay(self) -> Breach | None:
        allowed = self._limits.seconds + 1
        if self.asleep_seconds > allowed:
            return Breach(Verdict.TIMEOUT, f"slept or waited for {allowed:g} s")
        if self._wall_seconds > allowed * WALL_FACTOR:
            return Breach(Verdict.TIMEOUT, f"ran for {allowed * WALL_FACTOR:g} s", stalled=True)
        return None
