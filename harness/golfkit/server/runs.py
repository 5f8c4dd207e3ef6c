"""The editor's trial runs. An account has one at a time, and a new one ends the last."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from golfkit.judging.judge import Judge
from golfkit.server import limits
from golfkit.server.rationing import Seats
from golfkit.server.refusal import Refusal


class Runs:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._seats = Seats(limits.RUNS, limits.RUNS_AN_ACCOUNT)
        self._latest: dict[str, Judge] = {}
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, owner: str) -> Iterator[Judge]:
        with self._seats.take(owner) as is_seated:
            if not is_seated:
                message = "too many runs are under way; try again in a moment"
                raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, message)
            with self._lock:
                if last := self._latest.get(owner):
                    last.cancel()
                judge = self._latest[owner] = self._judge.for_owner(owner)
            yield judge
