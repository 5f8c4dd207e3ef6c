"""Applying rewrites one after another, and weeding out those that break the entry."""

import time
from bisect import bisect_left
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence

from golfkit.squeezing.candidates import Candidate, Check, Rewrite

FOR_ANY_LANGUAGE = (
    Rewrite("no BOM", lambda source: iter([source.removeprefix(BOM_UTF8)])),
    Rewrite("LF for CRLF", lambda source: iter([source.replace(b"\r\n", b"\n")])),
    Rewrite("no final newline", lambda source: iter([source.rstrip(b"\r\n")])),
)

# A rewrite's name, what it took out, and what it put in.
Change = tuple[str, bytes, bytes]


class Rewriter:
    """It remembers which changes failed, and does not make them again."""

    def __init__(self, rewrites: Sequence[Rewrite], cost: Callable[[bytes], int]) -> None:
        self._rewrites, self._cost = rewrites, cost
        self._barred = set[Change]()

    def shorten(self, start: Candidate, passes: Check, seconds: float) -> Candidate:
        """Most rewrites are right, so only the last is judged, unless it fails."""
        deadline = time.monotonic() + seconds
        while (chain := list(self._chain(start, deadline))) and not passes(chain[-1][0]):
            wrong = bisect_left(chain, True, hi=len(chain) - 1, key=lambda c: not passes(c[0]))
            if wrong:
                start = chain[wrong - 1][0]
            elif not passes(start):
                return start
            self._barred.add(chain[wrong][1])
        return chain[-1][0] if chain else start

    def _chain(self, last: Candidate, deadline: float) -> Iterator[tuple[Candidate, Change]]:
        while time.monotonic() < deadline and (step := next(self._gains(last), None)):
            yield step
            last = step[0]

    def _gains(self, last: Candidate) -> Iterator[tuple[Candidate, Change]]:
        cost = self._cost(last.source)
        for name, apply in self._rewrites:
            for source in apply(last.source):
                change = name, *_difference(last.source, source)
                if change not in self._barred and self._cost(source) < cost:
                    yield last.after(name, source), change


def _difference(old: bytes, new: bytes) -> tuple[bytes, bytes]:
    start = _shared_length(old, new)
    old, new = old[start:], new[start:]
    end = _shared_length(old[::-1], new[::-1])
    return old[: len(old) - end], new[: len(new) - end]


def _shared_length(a: bytes, b: bytes) -> int:
    return bisect_left(range(min(len(a), len(b))), True, key=lambda n: a[: n + 1] != b[: n + 1])
