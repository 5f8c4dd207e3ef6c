"""One case's stdin, stdout and stderr, served without ever blocking."""

import fcntl
import os
import select
import sys
from contextlib import suppress
from types import TracebackType

from golfkit.model.holes import KIB, MIB

USUAL_PIPE_BYTES = 64 * KIB
CHUNK_BYTES = 256 * KIB
STDERR_TAIL_BYTES = 4 * KIB


class Pipes:
    """`far_ends` go to the program. Only the end of stderr is kept."""

    def __init__(self, stdin: bytes, max_stdout: int, for_other_user: bool) -> None:
        (stdin_far, self._in), (self._out, stdout_far), (self._err, stderr_far) = (
            os.pipe() for _ in range(3)
        )
        self.far_ends = [stdin_far, stdout_far, stderr_far]
        self._near_ends = {self._in, self._out, self._err}
        self._unsent = memoryview(stdin)
        self._max_stdout = max_stdout
        self.stdout = bytearray()
        self.stderr = b""
        for end in self._near_ends:
            os.set_blocking(end, False)
            if for_other_user:  # /dev/stdin and /dev/stdout open the pipe afresh.
                os.fchmod(end, 0o666)
        if len(stdin) > USUAL_PIPE_BYTES and sys.platform == "linux":
            with suppress(OSError):  # Golfers often make a single read, and expect everything.
                fcntl.fcntl(self._in, fcntl.F_SETPIPE_SZ, min(len(stdin), MIB))
        self._feed()

    def __enter__(self) -> "Pipes":
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close_far_ends()
        for end in self._near_ends:
            os.close(end)

    @property
    def is_fed(self) -> bool:
        return self._in not in self._near_ends

    def close_far_ends(self) -> None:
        while self.far_ends:
            os.close(self.far_ends.pop())

    def pump(self, until_readable: int, seconds: float) -> bool:
        """Move data once, and say whether `until_readable` is ready."""
        poller = select.poll()
        poller.register(until_readable, select.POLLIN)
        for end in self._near_ends:
            poller.register(end, select.POLLOUT if end == self._in else select.POLLIN)
        ready = [end for end, _ in poller.poll(seconds * 1000)]
        for end in ready:
            if end == self._in:
                self._feed()
            elif end != until_readable:
                self._collect(end)
        return until_readable in ready

    def drain(self) -> None:
        """Take what the program left in the pipes, without waiting for anything more."""
        for end in self._near_ends & {self._out, self._err}:
            for _ in range(8):  # A pipe holds 1 MiB at most, and a stray might refill it.
                if self._collect(end) < CHUNK_BYTES:
                    break

    def _feed(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._in, self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:  # A program need not read its input.
            self._unsent = self._unsent[:0]
        if not self._unsent:
            self._close(self._in)

    def _collect(self, end: int) -> int:
        try:
            data = os.read(end, CHUNK_BYTES)
        except BlockingIOError:
            return 0
        if not data:
            self._close(end)
        elif end == self._err:
            self.stderr = (self.stderr + data)[-STDERR_TAIL_BYTES:]
        else:
            self.stdout += data[: self._max_stdout + 1 - len(self.stdout)]
        return len(data)

    def _close(self, end: int) -> None:
        self._near_ends.remove(end)
        os.close(end)
