"""Sharing a pool between the entries that are being judged."""

import math
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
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
        opening = OPENING_CASES if len(inputs) > 2 * OPENING_CASES else 0
        waiting = deque(filter(None, (range(opening), range(opening, len(inputs)))))
        running: dict[Future[Batch], range] = {}
        finished: dict[int, Execution] = {}
        with self._taking_part():
            try:
                for position in range(len(inputs)):
                    while position not in finished:
                        while waiting and len(running) < self._share():
                            # The slot that has the opening cases will soon be free again.
                            busy = sum(span.stop > opening for span in running.values())
                            is_opening = waiting[0].stop <= opening
                            span = _cut(waiting, 1 if is_opening else self._share() - busy)
                            part = replace(job, inputs=tuple(inputs[span.start : span.stop]))
                            running[self._pool.submit(part)] = span
                        for future in self._pool.wait(running):
                            span, executions = running.pop(future), future.result().executions
                            finished.update(zip(span, executions, strict=False))
                            if rest := span[len(executions) :]:
                                waiting = deque(sorted([rest, *waiting], key=lambda s: s.start))
                    yield finished.pop(position)
            finally:
                for future in running:
                    self._pool.cancel(future)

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


def _cut(waiting: deque[range], slots: int) -> range:
    """Take the next job's inputs, leaving as many for each of the other slots."""
    size = min(MAX_JOB_CASES, math.ceil(sum(map(len, waiting)) / max(slots, 1)))
    span = waiting.popleft()
    if rest := span[size:]:
        waiting.appendleft(rest)
    return span[:size]
