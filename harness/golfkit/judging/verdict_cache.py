"""Outcomes in the cache, keyed on everything that can change them."""

from dataclasses import replace
from typing import Any

from golfkit.model.holes import Case, Comparison, Origin
from golfkit.model.results import Failure, Outcome, Verdict
from golfkit.parts.cache import digest, harness_digest
from golfkit.runner.jobs import Toolchain
from golfkit.store.cases import CaseSet
from golfkit.store.hole import Hole


def hole_key(hole: Hole, cases: CaseSet) -> str:
    rules = replace(hole.settings, title="", credit="", url="")
    checker = hole.reference.digest() if rules.compare is Comparison.CHECKER else ""
    return digest(rules, cases.digest, checker and (hole.name, checker))


def toolchain_key(toolchain: Toolchain) -> str:
    """The view is left out because it names the workspace, which is free to move."""
    return digest(replace(toolchain, view=()), harness_digest())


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
