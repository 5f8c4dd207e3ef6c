"""Outcomes as JSON values, for the cache."""

from dataclasses import replace
from typing import Any

from golfkit.model.holes import Case, Origin
from golfkit.model.results import Failure, Outcome, Verdict


def encode(outcome: Outcome) -> dict[str, Any]:
    return vars(outcome) | {"failures": list(map(_encode_failure, outcome.failures))}


def decode(stored: dict[str, Any]) -> Outcome:
    failures = tuple(map(_decode_failure, stored["failures"]))
    return replace(Outcome(**stored), verdict=Verdict(stored["verdict"]), failures=failures)


def _encode_failure(failure: Failure) -> dict[str, Any]:
    case = failure.case
    return vars(failure) | {
        "case": [case.name, case.input, case.output, case.note, case.origin],
        "actual": failure.actual.decode("latin-1"),
        "stderr": failure.stderr.decode("latin-1"),
    }


def _decode_failure(stored: dict[str, Any]) -> Failure:
    name, given, output, note, origin = stored["case"]
    return Failure(
        Case(name, given, output, note, Origin(origin)),
        Verdict(stored["verdict"]),
        stored["actual"].encode("latin-1"),
        stored["stderr"].encode("latin-1"),
        stored["detail"],
        stored["hash_seed"],
    )
