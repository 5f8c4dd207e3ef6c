"""Replacing the marked section of a file, and not one byte besides."""

from pathlib import Path

from golfkit.model.errors import GolfError
from golfkit.support.files import read_bytes

START, END = "<!-- golf board: start -->", "<!-- golf board: end -->"


def with_section(path: Path, section: str) -> tuple[bytes, bytes]:
    """The file's bytes as they are, and with `section` between the marks."""
    old = read_bytes(path)
    start, end = START.encode(), END.encode()
    if old.count(start) != 1 or old.count(end) != 1 or old.index(start) > old.index(end):
        raise GolfError(f"{path} needs these two lines, once each and in order:\n{START}\n{END}")
    newline = b"\r\n" if b"\r\n" in old else b"\n"
    middle = f"\n\n{section}\n\n".encode().replace(b"\n", newline)
    return old, old.partition(start)[0] + start + middle + end + old.partition(end)[2]
