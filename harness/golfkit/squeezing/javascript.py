"""Minifying JavaScript with terser, where that is on PATH."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from golfkit.squeezing.candidates import Rewrite

SECONDS = 30


def rewrites(function: str) -> list[Rewrite]:
    """Boldest first. With `expression`, an anonymous function is not dropped as unused."""
    compress = ("--ecma", "2020", "--compress", "expression,passes=2,unsafe,unsafe_arrows")
    mangle = ("--mangle", f"toplevel,reserved=['{function}']")
    flags = (*compress, *mangle, "--toplevel"), (*compress, *mangle), mangle, ()

    def minified(source: bytes) -> Iterator[bytes]:
        return filter(None, (_terser(source, each) for each in flags))

    return [Rewrite("terser", minified)]


@lru_cache(32)
def _terser(source: bytes, flags: tuple[str, ...]) -> bytes:
    if program := shutil.which("terser"):
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(
                [program, *flags], input=source, capture_output=True, timeout=SECONDS, check=True
            )
            return done.stdout.rstrip(b"\n;")
    return b""
