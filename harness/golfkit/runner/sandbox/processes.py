"""Looking at a tree of running processes through /proc. Without /proc, every tree is empty."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")


@dataclass
class Usage:
    tasks: int = 0
    cpu_seconds: float = 0
    private_bytes: int = 0
    shared_bytes: int = 0
    is_running: bool = False


def children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            found += map(int, _read(f"/proc/{pid}/task/{thread}/children").split())
    return found


def descendants(pid: int) -> Iterator[int]:
    waiting = children(pid)
    while waiting:
        child = waiting.pop()
        yield child
        waiting += children(child)


def usage_of(pids: list[int]) -> Usage:
    """Parents must come before their children, or one that is reaped meanwhile counts twice."""
    usage = Usage()
    for pid in pids:
        with suppress(OSError, ValueError, IndexError):  # It has just gone.
            fields = _read(f"/proc/{pid}/stat").rpartition(b")")[2].split()
            _, resident, shared = map(int, _read(f"/proc/{pid}/statm").split()[:3])
            usage.is_running |= fields[0] in (b"R", b"D")
            usage.cpu_seconds += sum(map(int, fields[11:15])) / TICKS_PER_SECOND
            usage.tasks += int(fields[17])
            usage.private_bytes += (resident - shared) * PAGE_BYTES
            usage.shared_bytes = max(usage.shared_bytes, shared * PAGE_BYTES)
    return usage


def unlinked_bytes(pids: list[int]) -> int:
    """The disk space held by open files that no folder lists."""
    sizes = {}
    for pid in pids:
        with suppress(OSError):
            for descriptor in os.listdir(f"/proc/{pid}/fd"):
                found = os.stat(f"/proc/{pid}/fd/{descriptor}")
                if stat.S_ISREG(found.st_mode) and not found.st_nlink:
                    sizes[found.st_ino] = found.st_blocks * 512
    return sum(sizes.values())


def machine_tasks() -> int:
    return int(_read("/proc/loadavg").split()[3].partition(b"/")[2])


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()
