"""Who a sandbox runs as when the harness is root."""

import os
import sys
from functools import cache
from pathlib import Path

CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH, CAP_SETGID, CAP_SETUID, CAP_SETPCAP = 1, 2, 6, 7, 8
MAX_PID = 1 << 22


def can_change_user() -> bool:
    if sys.platform != "linux" or os.geteuid() != 0:
        return False
    return all(map(_has, (CAP_SETUID, CAP_SETGID, CAP_SETPCAP))) and _uid_count() > 65000


def private_uid(pid: int) -> int:
    """A uid for the sandbox of this process alone, because the process limit counts per uid."""
    top = min(_uid_count(), 1 << 31) - 3  # Below `nobody`, in a container with 65,536 of them.
    return top - pid % min(MAX_PID, top // 16)


def traversal_capability() -> int | None:
    """Lets that uid reach a toolchain in root's home. Landlock still decides what it opens."""
    return next(filter(_has, (CAP_DAC_READ_SEARCH, CAP_DAC_OVERRIDE)), None)


@cache
def _uid_count() -> int:
    uid_map = Path("/proc/self/uid_map")
    if not uid_map.exists():  # A kernel without user namespaces.
        return 1 << 32
    ranges = [[int(word) for word in line.split()] for line in uid_map.read_text().splitlines()]
    return max(first + count for first, _, count in ranges)


@cache
def _has(capability: int) -> bool:
    effective = Path("/proc/self/status").read_text().partition("CapEff:")[2].split()[0]
    return bool(int(effective, 16) >> capability & 1)
