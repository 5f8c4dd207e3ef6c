"""The host's side of one sandbox, which runs cases one after another while it stays clean."""

import marshal
import os
import select
import signal
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, suppress
from typing import NamedTuple, NoReturn

from golfkit.model.errors import SandboxError
from golfkit.model.holes import KIB
from golfkit.runner.isolation import bubblewrap, identity
from golfkit.runner.isolation.view import HARNESS_PYTHON, INSIDE
from golfkit.runner.jobs import Input, Job
from golfkit.runner.sandbox import processes
from golfkit.runner.sandbox.pipes import Pipes
from golfkit.runner.sandbox.plan import plan_for
from golfkit.runner.sandbox.scratch import Scratch, temporary_folder

SUPERVISOR = (HARNESS_PYTHON, "-BEsS", str(INSIDE / "supervisor.py"))
REPLY = struct.Struct("4q")
START_SECONDS = 60
PEAK_MEMORY_UNIT = 1 if sys.platform == "darwin" else KIB


class Ending(NamedTuple):
    """How a case's first process ended. The figures cover every process that has ended."""

    status: int
    cpu_seconds: float
    peak_bytes: int
    has_strays: bool


class Sandbox:
    """With a `warm_seed`, cases are forks of one interpreter that started under that hash seed."""

    def __init__(self, job: Job, warm_seed: int | None) -> None:
        layers = job.toolchain.containment
        self.warm_seed = warm_seed
        self.is_clean = True
        self._job = job
        self.has_own_user = (
            bool(layers.bubblewrap or layers.landlock) and identity.can_change_user()
        )
        self._uid = identity.private_uid() if self.has_own_user else None
        with ExitStack() as self._cleanup:
            self._start()
            self._cleanup = self._cleanup.pop_all()

    def close(self) -> None:
        self._cleanup.close()

    def fileno(self) -> int:
        """Readable once the case's first process has ended."""
        return self._control.fileno()

    def has_ended(self, within_seconds: float) -> bool:
        return bool(self._replies.poll(within_seconds * 1000))

    def ending(self) -> Ending:
        status, microseconds, peak, strays = REPLY.unpack(self._receive(REPLY.size))
        status = os.waitstatus_to_exitcode(status)
        return Ending(status, microseconds / 1e6, peak * PEAK_MEMORY_UNIT, bool(strays))

    def _start(self) -> None:
        toolchain = self._job.toolchain
        if program := toolchain.containment.bubblewrap:
            wrapper = bubblewrap.command(program, toolchain.view, self._uid is not None)
            scratch = bubblewrap.SCRATCH
        else:
            wrapper, scratch = (), self._cleanup.enter_context(temporary_folder())
            if self._uid:
                os.chown(scratch, self._uid, self._uid)
        self._control, far_end = socket.socketpair()
        self._cleanup.enter_context(self._control)
        with far_end:
            control = far_end.fileno()
            self._process = subprocess.Popen(
                [*wrapper, *SUPERVISOR, str(control)],
                stdin=subprocess.PIPE,  # Never written: the sandbox dies when it closes.
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[control],
                cwd="/" if wrapper else scratch,
                env={},
                start_new_session=True,
            )
        self._cleanup.enter_context(self._process)
        self._cleanup.callback(self.kill)
        self._replies = select.poll()
        self._replies.register(self._control, select.POLLIN)
        self.supervisor = pid = self._process.pid
        self._hand_over(
            plan_for(
                self._job,
                pid=pid,
                uid=self._uid,
                scratch=scratch,
                control=control,
                warm_seed=self.warm_seed,
            )
        )
        if wrapper:
            self.supervisor = next(iter(processes.children(pid)), pid)

    def _hand_over(self, plan: dict[str, object]) -> None:
        data = marshal.dumps(plan)
        self._control.settimeout(START_SECONDS)
        try:
            self._control.sendall(struct.pack("i", len(data)) + data)
            _, (descriptor,), _, _ = socket.recv_fds(self._control, 1, 1)
        except (OSError, ValueError):
            self._fail()
        self._cleanup.callback(os.close, descriptor)
        self.scratch = Scratch(descriptor)
        self._receive(1)
        self._control.settimeout(None)

    def spawn(self, given: Input, pipes: Pipes) -> None:
        words = "\0".join((str(given.hash_seed), *given.args)).encode()
        message = struct.pack("i", len(words)) + words
        try:
            sent = socket.send_fds(self._control, [message], pipes.far_ends)
            if sent < len(message):
                self._control.sendall(message[sent:])
        except OSError:
            self._fail()
        pipes.close_far_ends()

    def _receive(self, size: int) -> bytes:
        data = b""
        with suppress(OSError):
            data = self._control.recv(size, socket.MSG_WAITALL)
        if len(data) < size:
            self._fail()
        return data

    def _fail(self) -> NoReturn:
        self.kill()
        assert self._process.stdout
        os.set_blocking(self._process.stdout.fileno(), False)
        last_words = (self._process.stdout.read() or b"").decode(errors="replace").strip()
        reason = last_words.rpartition("\n")[2] or f"status {self._process.returncode}"
        raise SandboxError(f"the sandbox failed: {reason}")

    def kill(self) -> None:
        """Returns once the sandbox's first process is gone."""
        if self._process.returncode is not None:
            return
        if self._job.toolchain.containment.seccomp:
            escapees = []
        else:  # Nothing has kept them in the process group.
            escapees = list(processes.descendants(self._process.pid))
        # When PID 1 dies its namespace does, and bubblewrap waits for that before it exits.
        for group in dict.fromkeys((self.supervisor, *escapees)):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)
        self._process.wait()
