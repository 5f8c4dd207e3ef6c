"""The sandbox's end of the socket to the host. warm.rb and warm.pm speak the same protocol.

A request is three pipes (stdin, stdout, stderr) and a length, then that many bytes: the hash
seed and the arguments, joined by NULs. A reply is four 64-bit numbers: the wait status, CPU
microseconds, peak memory, and whether any process was left behind.

Files in this folder run as scripts, away from the package. They import modules such as `posix`
and `_socket` because the usual ones take longer to load than a dozen cases take to run.
"""

import _socket
import posix
from _struct import pack, unpack

READY = b"R"


def receive(control: _socket.socket) -> tuple[tuple[int, ...], bytes, list[bytes]]:
    """Wait for a request's pipes, hash seed and arguments. Exit when the host hangs up."""
    header, attached, _, _ = control.recvmsg(4, _socket.CMSG_SPACE(12))
    if not attached:
        posix._exit(0)
    seed, *args = control.recv(unpack("i", header)[0], _socket.MSG_WAITALL).split(b"\0")
    return unpack("3i", attached[0][2]), seed, args


def report(control: _socket.socket, pid: int, pipes: tuple[int, ...]) -> None:
    """Wait for the case's process, and tell the host how it ended."""
    for pipe in pipes:
        posix.close(pipe)
    _, status, usage = posix.wait4(pid, 0)
    seconds, peak, strays = 0.0, 0, True
    try:
        while pid:  # Children that it never waited for have now come to this process.
            seconds += usage.ru_utime + usage.ru_stime
            peak = max(peak, usage.ru_maxrss)
            pid, _, usage = posix.wait4(-1, posix.WNOHANG)
    except ChildProcessError:
        strays = False
    control.sendall(pack("4q", status, round(seconds * 1e6), peak, strays))
