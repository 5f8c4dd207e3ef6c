"""The ways to lay a cube out flat. Only the generators need them: the solutions fold any board."""

from collections.abc import Callable, Iterator
from functools import cache

from .board import NOTHING, OPEN, Board

Layout = tuple[str, ...]  # rows of equal length, with an "x" for each face

NETS: tuple[Layout, ...] = (
    ("x---", "xxxx", "x---"),
    ("x---", "xxxx", "-x--"),
    ("x---", "xxxx", "--x-"),
    ("x---", "xxxx", "---x"),
    ("-x--", "xxxx", "-x--"),
    ("-x--", "xxxx", "--x-"),
    ("xx--", "-xxx", "-x--"),
    ("xx--", "-xxx", "--x-"),
    ("xx--", "-xxx", "---x"),
    ("xx--", "-xx-", "--xx"),
    ("xxx--", "--xxx"),
)
WIDEST: Layout = NETS[-1]
HIGHEST: Layout = ("x-", "x-", "xx", "-x", "-x")
EXAMPLE: Layout = ("--x-", "xxx-", "--xx")
REAL_PUZZLE: Layout = ("-xx", "-x-", "xx-", "x--")


@cache
def all_layouts() -> tuple[Layout, ...]:
    """The 64 different rotations and reflections of the 11 nets."""
    return tuple(dict.fromkeys(layout for net in NETS for layout in symmetries(net)))


def symmetries(layout: Layout) -> Iterator[Layout]:
    for _ in range(4):
        yield layout
        yield layout[::-1]
        layout = tuple("".join(column) for column in zip(*layout[::-1], strict=True))


def lay_out(layout: Layout, side: int, tile: Callable[[], str] = lambda: OPEN) -> Board:
    """A board in the shape of `layout`, with its tiles from `tile()` in reading order."""
    rows = [
        "".join(tile() if square == "x" else NOTHING for square in band for _ in range(side))
        for band in layout
        for _ in range(side)
    ]
    return Board(tuple(row.rstrip() for row in rows))
