"""The first process in a sandbox: it confines itself, then starts one process per case.

It never cleans up. When a case leaves a process or a file, the host ends the whole sandbox.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import marshal
import posix
import resource
import sys
from _struct import pack, unpack

import confine
import wire


def main() -> None:
    control = _socket.socket(fileno=int(sys.argv[1]))
    (length,) = unpack("i", control.recv(4, _socket.MSG_WAITALL))
    plan = marshal.loads(control.recv(length, _socket.MSG_WAITALL))
    for kind, limit in plan["rlimits"].items():
        resource.setrlimit(kind, (limit, limit))
    write_files(plan["files"], plan["confinement"]["uid"])
    scratch = posix.open(".", posix.O_RDONLY)
    control.sendmsg([b"S"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, pack("i", scratch))])
    posix.close(scratch)
    confine.confine(**plan["confinement"])
    for number in _signal.valid_signals() - {_signal.SIGKILL, _signal.SIGSTOP}:
        _signal.signal(number, _signal.SIG_DFL)
    if plan["warm"]:
        _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
        posix.execve(plan["command"][0], plan["command"], plan["environment"])
    posix.set_inheritable(control.fileno(), False)
    serve(control, plan["command"], plan["environment"])


def write_files(files: dict[str, bytes], owner: int | None) -> None:
    """Everything is dated 1970, so that the host sees any change however soon it comes."""
    posix.umask(0o022)
    if owner is not None:  # The folder is sticky, so only a file's owner can move it.
        posix.seteuid(owner)
    for name, content in files.items():
        with open(
            posix.open(name, posix.O_WRONLY | posix.O_CREAT | posix.O_EXCL, 0o555), "wb"
        ) as file:
            file.write(content)
        posix.utime(name, (0, 0))
    posix.seteuid(posix.getuid())
    posix.utime(".", (0, 0))


def serve(control: _socket.socket, command: list[bytes], environment: dict[bytes, bytes]) -> None:
    _signal.pthread_sigmask(_signal.SIG_SETMASK, _signal.valid_signals())
    control.sendall(wire.READY)
    while True:
        pipes, seed, args = wire.receive(control)
        pid = posix.posix_spawn(
            command[0],
            command + args,
            {name: value.replace(b"{seed}", seed) for name, value in environment.items()},
            file_actions=[
                *((posix.POSIX_SPAWN_DUP2, pipe, stream) for stream, pipe in enumerate(pipes)),
                *((posix.POSIX_SPAWN_CLOSE, pipe) for pipe in pipes),
            ],
            setsigmask=(),
        )
        wire.report(control, pid, pipes)
