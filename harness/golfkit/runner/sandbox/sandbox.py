"""The host's side of one sandbox, which runs cases one after another while it stays clean."""

import marshal
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from typing import NamedTuple, NoReturn

from golfkit.model.errors import SandboxError
from golfkit.model.holes import KIB
from golfkit.runner.isolation import bubblewrap, identity
from golfkit.runner.isolation.view import HARNESS_PYTHON, INSIDE, View
from golfkit.runner.jobs import Containment, Input, Job
from golfkit.runner.sandbox import processes
from golfkit.runner.sandbox.pipes import Pipes
from golfkit.runner.sandbox.plan import plan_for
from golfkit.runner.sandbox.scratch import Scratch, temporary_folder

SUPERVISOR = (HARNESS_PYTHON, "-BEsS", str(INSIDE / "start_supervisor.py"))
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
    """It starts empty, and in the background. `load` gives it its one program."""

    def __init__(self, containment: Containment, view: View) -> None:
        self.containment, self.view = containment, view
        self.has_own_user = (
            bool(containment.bubblewrap or containment.landlock) and identity.can_change_user()
        )
        self.started_at = time.monotonic()
        self.is_clean = False
        self.warm_seed: int | None = None
        with ExitStack() as self._cleanup:
            self._start()
            self._cleanup = self._cleanup.pop_all()

    def load(self, job: Job, warm_seed: int | None) -> None:
        """With a `warm_seed`, cases are forks of one interpreter that started under that seed."""
        pid, is_wrapped = self._process.pid, bool(self.containment.bubblewrap)
        uid = identity.private_uid(pid) if self.has_own_user else None
        if uid and not is_wrapped:
            os.chown(self._folder, uid, uid)
        self._hand_over(
            plan_for(
                job,
                pid=pid,
                uid=uid,
                scratch=self._folder,
                control=self._far_control,
                warm_seed=warm_seed,
            )
        )
        if is_wrapped:
            self.supervisor = next(iter(processes.children(pid)), pid)
        if job.gives_way:
            processes.lower_priority(self.supervisor)
        self.warm_seed, self.is_clean = warm_seed, True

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
        if program := self.containment.bubblewrap:
            wrapper = bubblewrap.command(program, self.view, self.has_own_user)
            self._folder = bubblewrap.SCRATCH
        else:
            wrapper, self._folder = (), self._cleanup.enter_context(temporary_folder())
        _compile_inside()
        self._control, far_end = socket.socketpair()
        self._cleanup.enter_context(self._control)
        with far_end:
            self._far_control = far_end.fileno()
            self._process = subprocess.Popen(
                [*wrapper, *SUPERVISOR, str(self._far_control)],
                stdin=subprocess.PIPE,  # Never written: the sandbox dies when it closes.
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[self._far_control],
                cwd="/" if wrapper else self._folder,
                env={},
                start_new_session=True,
            )
        self._cleanup.enter_context(self._process)
        self._cleanup.callback(self.kill)
        self._replies = select.poll()
        self._replies.register(self._control, select.POLLIN)
        self.supervisor = self._process.pid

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
        """Start a case. The sandbox is not clean again until that is seen to end tidily."""
        self.is_clean = False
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
        self.send_kill()
        self._process.wait()

    def send_kill(self) -> None:
        if self._process.returncode is not None:
            return
        pid = self._process.pid
        # When PID 1 dies its namespace does, and bubblewrap waits for that before it exits.
        if self.containment.bubblewrap and (inside := processes.children(pid)):
            victims = inside
        elif self.containment.seccomp:
            victims = [-pid]
        else:  # Nothing has kept them in the process group.
            victims = [-each for each in (pid, *processes.descendants(pid))]
        for victim in victims:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(victim, signal.SIGKILL)


@cache
def _compile_inside() -> None:
    """A sandbox cannot write bytecode, and compiling would take a third of its start."""
    if not sys.dont_write_bytecode:
        for path in INSIDE.glob("*.py"):
            SourceFileLoader(path.stem, str(path)).get_code(path.stem)
