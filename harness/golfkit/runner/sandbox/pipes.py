"""One process's stdin, stdout and stderr, served without ever blocking."""

import fcntl
import os
import select
import sys
from contextlib import suppress
from types import TracebackType

from golfkit.model.holes import KIB, MIB
from golfkit.runner.jobs import Job

USUAL_PIPE_BYTES = 64 * KIB
CHUNK_BYTES = 64 * KIB  # A larger buffer would be mapped and unmapped for every read.
# Some languages name an error before its stack, and some after, so both ends are kept.
STDERR_END_BYTES = 4 * KIB
STDERR_GAP = b"\n[...]\n"


class Pipes:
    """`far_ends` go to the program. Whoever pumps must stop once `output_bytes` is too many."""

    def __init__(self, job: Job, for_other_user: bool) -> None:
        (stdin_far, self._in), (self._out, stdout_far), (self._err, stderr_far) = (
            os.pipe() for _ in range(3)
        )
        self.far_ends = [stdin_far, stdout_far, stderr_far]
        self._near_ends = {self._in, self._out, self._err}
        self._unsent = memoryview(b"")
        self._is_last_input = False
        self._keeps_stderr = job.keeps_stderr
        self.stdout, self._stderr = bytearray(), bytearray()
        for end in self._near_ends:
            os.set_blocking(end, False)
            if for_other_user:  # /dev/stdin and /dev/stdout open the pipe afresh.
                os.fchmod(end, 0o666)
        if not job.toolchain.containment.seccomp:  # The filter has a surer cure for lost output.
            _enlarge(self._out, MIB)

    def __enter__(self) -> "Pipes":
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close_far_ends()
        for end in self._near_ends:
            os.close(end)

    @property
    def is_fed(self) -> bool:
        return not self._unsent

    @property
    def is_stdout_open(self) -> bool:
        return self._out in self._near_ends

    @property
    def output_bytes(self) -> int:
        return max(len(self.stdout), len(self._stderr) if self._keeps_stderr else 0)

    def send(self, data: bytes, is_last: bool) -> None:
        if len(data) > USUAL_PIPE_BYTES:  # Golfers often make one read, and expect everything.
            _enlarge(self._in, len(data))
        self._unsent = memoryview(bytes(self._unsent) + data)
        self._is_last_input = is_last
        self._feed()

    def take_stderr(self) -> bytes:
        """All that was written there since it was last taken."""
        self._drain(self._err)
        taken = bytes(self._stderr)
        self._stderr.clear()
        return taken

    def close_far_ends(self) -> None:
        while self.far_ends:
            os.close(self.far_ends.pop())

    def pump(self, seconds: float, until_readable: int | None = None) -> bool:
        """Move data once, and say whether `until_readable` is ready."""
        poller = select.poll()
        if until_readable is not None:
            poller.register(until_readable, select.POLLIN)
        if self._unsent:
            poller.register(self._in, select.POLLOUT)
        for end in self._near_ends - {self._in}:
            poller.register(end, select.POLLIN)
        ready = [end for end, _ in poller.poll(seconds * 1000)]
        for end in ready:
            if end == self._in:
                self._feed()
            elif end != until_readable:
                self._collect(end)
        return until_readable in ready

    def drain(self) -> None:
        """Take what the program left in the pipes, without waiting for anything more."""
        self._drain(self._out)
        self._drain(self._err)

    def _drain(self, end: int) -> None:
        # A pipe holds 1 MiB at most, and a stray might refill it.
        for _ in range(2 * MIB // CHUNK_BYTES):
            if end not in self._near_ends or self._collect(end) < CHUNK_BYTES:
                break

    def _feed(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._in, self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:  # A program need not read its input.
            self._unsent = self._unsent[:0]
        if self._is_last_input and not self._unsent:
            self._close(self._in)

    def _collect(self, end: int) -> int:
        try:
            data = os.read(end, CHUNK_BYTES)
        except BlockingIOError:
            return 0
        if not data:
            self._close(end)
        elif end == self._out:
            self.stdout += data
        else:
            self._stderr += data
            if not self._keeps_stderr and len(self._stderr) > 2 * STDERR_END_BYTES + len(
                STDERR_GAP
            ):
                self._stderr[STDERR_END_BYTES:-STDERR_END_BYTES] = STDERR_GAP
        return len(data)

    def _close(self, end: int) -> None:
        self._near_ends.remove(end)
        os.close(end)


def _enlarge(pipe: int, size: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, min(size, MIB))
