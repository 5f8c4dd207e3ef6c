"""Processes for a search, which leave Ctrl-C to their parent and do not outlive it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager


@contextmanager
def workers(count: int) -> Iterator[Executor]:
    # A fork would copy the judge's threads' locks, and its pipes to the sandboxes.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _end_with_parent)
    try:
        # Ctrl-C is raised in the main thread alone, where it could leave a process half started.
        with ThreadPoolExecutor(1) as starter:
            starter.submit(_start, pool, count).result()
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start(pool: Executor, count: int) -> None:
    # A process inherits this thread's mask, so it is deaf to Ctrl-C even while it starts.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    for _ in range(count):
        pool.submit(int)


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
