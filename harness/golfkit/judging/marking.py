"""What a hole's rules make of one entry: the forms it may take, its input, and a run's verdict."""

import re

from golfkit.model.holes import KIB, Case, Form, InputKind
from golfkit.model.results import Entry, Failure, Outcome, Verdict
from golfkit.rules.inputs import deliver
from golfkit.runner.jobs import Execution, Input
from golfkit.workspace.hole import Hole

# Results are held in memory and cached, and the start of a flood of output says enough.
KEPT_FLOOD_BYTES = 16 * KIB


def forms_of(hole: Hole, entry: Entry) -> list[Form]:
    """The forms that both the hole and the language allow, in the order to try them."""
    if hole.settings.input is InputKind.FUNCTION:
        return [Form.FUNCTION] if entry.language.call else []
    if hole.settings.input is InputKind.ARGS and not entry.language.takes_args:
        return []
    return [Form.PROGRAM]


def refusal(hole: Hole, entry: Entry) -> Outcome | None:
    """Why the entry cannot be run at all, if so."""
    limit, title = hole.settings.limits.source_kib, entry.language.title
    if len(entry.source) > limit * KIB:
        return Outcome(Verdict.SOURCE_LIMIT, message=f"the source is over {limit:,} KiB")
    if forms_of(hole, entry):
        return None
    if hole.settings.input is InputKind.ARGS:
        return Outcome(Verdict.INELIGIBLE, message=f"{title} cannot be given arguments")
    return Outcome(Verdict.INELIGIBLE, message=f"a function cannot be called in {title}")


def input_for(hole: Hole, form: Form, text: str, hash_seed: int) -> Input:
    """Raises ValueError if `text` does not suit the hole's kind of input."""
    return Input(*deliver(hole.settings.input, text), hash_seed)


def failure_of(
    hole: Hole, entry: Entry, form: Form, case: Case, hash_seed: int, run: Execution
) -> Failure | None:
    if not run.breach and hole.accepts(case, run.stdout):
        return None
    verdict, detail = _diagnose(entry, run)
    actual = run.stdout[:KEPT_FLOOD_BYTES] if verdict is Verdict.OUTPUT_LIMIT else run.stdout
    return Failure(case, verdict, actual, run.stderr, detail, hash_seed)


def shown_result(hole: Hole, form: Form, run: Execution) -> bytes:
    """What a call returned, as a golfer should read it."""
    return run.returned or b""


def _diagnose(entry: Entry, run: Execution) -> tuple[Verdict, str]:
    if run.breach:
        return run.breach.verdict, run.breach.detail
    if not run.status:
        return Verdict.WRONG, ""
    pattern = entry.language.out_of_memory
    if pattern and re.search(pattern.encode(), run.stderr):
        return Verdict.MEMORY_LIMIT, "asked for more memory than it may have"
    ending = f"exit status {run.status}" if run.status > 0 else f"signal {-run.status}"
    return Verdict.CRASHED, f"ended with {ending}"
