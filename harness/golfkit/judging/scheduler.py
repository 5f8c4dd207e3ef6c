"""Sharing a pool between the entries that are being judged."""

import math
import threading
from bisect import insort
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import replace

from golfkit.runner.jobs import Batch, Execution, Input, Job
from golfkit.runner.pool import Pool

# Most wrong entries fail at once, so the first job is small enough to say so quickly.
OPENING_CASES = 8
# A sandbox costs as much as some 20 quick cases, and a cluster's task about the same.
MAX_JOB_CASES = 512


class Dispatcher:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._turn = threading.Condition()
        self._sweeps = 0
        self._is_reserved = False

    def run_one(self, job: Job, alone: bool = False) -> Batch:
        """With `alone`, wait until nothing else runs, and let nothing else start meanwhile."""
        with self._taking_part(alone):
            (future,) = self._pool.wait([self._pool.submit(job)])
            return future.result()

    def sweep(self, job: Job, inputs: Sequence[Input]) -> Generator[Execution, None, None]:
        """Executions in input order, spread over this entry's share of the pool.

        Closing the generator cancels what is still running.
        """
        with self._taking_part(), closing(_Sweep(self._pool, job, inputs)) as sweep:
            for position in range(len(inputs)):
                while position not in sweep.finished:
                    sweep.fill(self._share())
                    sweep.collect()
                yield sweep.finished.pop(position)

    def _share(self) -> int:
        return math.ceil(self._pool.size / self._sweeps)

    @contextmanager
    def _taking_part(self, alone: bool = False) -> Iterator[None]:
        with self._turn:
            self._turn.wait_for(lambda: not self._is_reserved)
            if alone:
                self._is_reserved = True
                self._turn.wait_for(lambda: not self._sweeps)
            self._sweeps += 1
        try:
            yield
        finally:
            with self._turn:
                self._sweeps -= 1
                self._is_reserved &= not alone
                self._turn.notify_all()


class _Sweep:
    """One entry's inputs on their way through the pool, as spans of positions."""

    def __init__(self, pool: Pool, job: Job, inputs: Sequence[Input]) -> None:
        self._pool, self._job, self._inputs = pool, job, inputs
        self._opening = opening = OPENING_CASES if len(inputs) > 2 * OPENING_CASES else 0
        self._waiting = [span for span in (range(opening), range(opening, len(inputs))) if span]
        self._running: dict[Future[Batch], range] = {}
        self.finished: dict[int, Execution] = {}

    def fill(self, slots: int) -> None:
        """Start jobs until `slots` are running, with what is waiting shared evenly among them."""
        while self._waiting and len(self._running) < slots:
            span = self._waiting.pop(0)
            if span.stop > self._opening:
                # The slot that has the opening cases will soon be free again.
                free = slots - sum(other.stop > self._opening for other in self._running.values())
                size = min(MAX_JOB_CASES, math.ceil(sum(map(len, (span, *self._waiting))) / free))
                self._put_back(span[size:])
                span = span[:size]
            job = replace(self._job, inputs=tuple(self._inputs[span.start : span.stop]))
            self._running[self._pool.submit(job)] = span

    def collect(self) -> None:
        for future in self._pool.wait(self._running):
            span, executions = self._running.pop(future), future.result().executions
            self.finished.update(zip(span, executions, strict=False))
            self._put_back(span[len(executions) :])

    def close(self) -> None:
        for future in self._running:
            self._pool.cancel(future)

    def _put_back(self, span: range) -> None:
        if span:
            insort(self._waiting, span, key=lambda each: each.start)
