"""A view as Landlock rules. Landlock can only allow, so a hidden folder is carved around."""

import ctypes
import os
import struct
from collections.abc import Iterator
from functools import cache

from golfkit.runner.isolation.view import View

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
MAKE_CHAR, MAKE_BLOCK = 1 << 6, 1 << 11
DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
CREATE_RULESET, ASK_VERSION = 444, 1
SCOPES_SINCE = 6


def abi_version() -> int:
    """0 where the kernel has no Landlock."""
    arguments = map(ctypes.c_long, (CREATE_RULESET, 0, 0, ASK_VERSION))
    return max(0, int(ctypes.CDLL(None).syscall(*arguments)))


@cache
def ruleset(view: View, abi: int) -> tuple[bytes, list[tuple[str, int]]]:
    """The `landlock_ruleset_attr`, and the access to allow below each path."""
    all_files = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    tcp = 0b11 if abi >= 4 else 0
    signals_and_abstract_sockets = 0b11 if abi >= SCOPES_SINCE else 0
    rules = [(".", all_files & ~MAKE_CHAR & ~MAKE_BLOCK), ("/proc", READ_FILE | READ_DIR)]
    rules += [(device, READ_FILE | WRITE_FILE) for device in DEVICES]
    hidden = [path for path, visible in view if not visible]
    for path, visible in view:
        if visible and not os.path.islink(path):
            rules += _allow(path, hidden)
    return struct.pack("3Q", all_files, tcp, signals_and_abstract_sockets), rules


def _allow(path: str, hidden: list[str]) -> Iterator[tuple[str, int]]:
    below = [secret for secret in hidden if secret.startswith(path + "/")]
    if not below:
        yield path, EXECUTE | READ_FILE | (READ_DIR if os.path.isdir(path) else 0)
        return
    yield path, READ_DIR  # Interpreters list their folders. Hidden names show, but no content.
    with os.scandir(path) as children:
        for child in children:
            if child.path not in below and not child.is_symlink():
                yield from _allow(child.path, below)
