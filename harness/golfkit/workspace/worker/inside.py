"""A worker's own side: it answers one request at a time, until the harness goes."""

import fcntl
import os
import pickle
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from random import Random
from types import ModuleType
from typing import Any

from golfkit.workspace.worker.loader import Loader
from golfkit.workspace.worker.messages import Fault, Reply, plain

BATCH_SECONDS = 0.05


class Requests:
    """Each public method is one kind of request."""

    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._module = ModuleType("unloaded")
        self._inputs: Iterator[object] = iter(())

    def load(self) -> list[str]:
        self._module = self._loader.load()
        return dir(self._module)

    def call(self, function: str, *arguments: object) -> object:
        return plain(getattr(self._module, function)(*arguments))

    def random_input(self, rng: Random, size: int) -> tuple[object, object]:
        return self.call("random_input", rng, size), rng.getstate()

    def start_inputs(self) -> None:
        self._inputs = iter(self._module.all_inputs())

    def next_inputs(self, most: int) -> list[object]:
        batch, deadline = [], time.monotonic() + BATCH_SECONDS
        for text in self._inputs:
            batch.append(plain(text))
            if len(batch) == most or time.monotonic() > deadline:
                break
        return batch

    def time_solving(self, text: str) -> float:
        started = time.process_time()
        self._module.solve(text)
        return time.process_time() - started


def serve(path: str, incoming: int, outgoing: int, lifeline: int) -> None:
    for descriptor in (incoming, outgoing, lifeline):
        os.set_inheritable(descriptor, False)
    _end_when_closed(lifeline)
    sys.set_int_max_str_digits(0)  # Past the cap, a checker would call a right answer wrong.
    loader = Loader(path)
    requests, warned = Requests(loader), _collect_warnings()
    with open(incoming, "rb") as reader, open(outgoing, "wb") as writer:
        while reader.peek(1):
            name, *arguments = pickle.load(reader)
            reply = _attempt(getattr(requests, name), arguments)
            reply = reply._replace(warnings=tuple(warned), reads=loader.new_reads())
            warned.clear()
            writer.write(pickle.dumps(reply))
            writer.flush()


def _end_when_closed(lifeline: int) -> None:
    """The kernel's SIGIO ends even a loop inside C, and even if the harness was killed outright."""
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
    try:
        os.read(lifeline, 1)
    except BlockingIOError:
        return
    sys.exit()  # It had closed already.


def _collect_warnings() -> list[str]:
    warned, show_others = [], warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if category is UserWarning:
            warned.append(str(message))
        else:
            show_others(message, category, *place, **more)

    warnings.simplefilter("always", UserWarning)
    warnings.showwarning = show
    return warned


def _attempt(request: Callable[..., object], arguments: list[object]) -> Reply:
    try:
        return Reply(request(*arguments))
    except BaseException as error:
        if not isinstance(error, Exception) and type(error).__module__.startswith("golfkit."):
            return Reply(error)  # The harness's own signal, raised by an argument that it gave.
        objection = str(error) if isinstance(error, ValueError) else None
        return Reply(fault=Fault("failed", _own_traceback(error), objection))


def _own_traceback(error: BaseException) -> str:
    import traceback  # Slow to import, and seldom needed.

    summary = traceback.TracebackException.from_exception(error)
    machinery = (os.path.dirname(__file__), "<frozen ")
    summary.stack[:] = [
        frame
        for frame in summary.stack
        if not frame.filename.startswith(machinery)
        and not frame.filename.endswith("importlib/__init__.py")
    ]
    return "".join(summary.format()).rstrip()
