"""Judging an entry strictly, and storing it if it passes."""

from dataclasses import dataclass, replace

from golfkit.actions.boards import record
from golfkit.actions.fresh import has_fresh_inputs
from golfkit.actions.fuzzing import Hunt, fuzz
from golfkit.judging.judge import Judge
from golfkit.judging.trial import Rigour
from golfkit.model.results import Entry, Result
from golfkit.parts.names import person_name
from golfkit.parts.sizes import measure
from golfkit.store.hole import Hole

STRICT = Rigour(cold=True, repeats=24, thorough=True)
FRESH_SECONDS = 3


@dataclass(frozen=True)
class Submission:
    """A passing `result` names the stored file. `record` is the best of the other entries."""

    result: Result
    hunt: Hunt | None = None
    is_new: bool = False
    rank: int | None = None
    record: Result | None = None


def judge_strictly(
    judge: Judge, hole: Hole, entry: Entry, seconds: float = FRESH_SECONDS, seed: int | None = None
) -> Submission:
    """Cold, under many hash seeds, and on fresh inputs where the hole can make them."""
    (result,) = judge.judge(hole, [entry], rigour=STRICT)
    if not (result.ok and seconds and has_fresh_inputs(hole.reference)):
        return Submission(result)
    (hunt,) = fuzz(judge, hole, [entry], seconds=seconds, seed=seed, rigour=Rigour(cold=True))
    return Submission(result if hunt.result.ok else hunt.result, hunt)


def submit(
    judge: Judge,
    hole: Hole,
    entry: Entry,
    golfer: str,
    *,
    label: str = "",
    seconds: float = FRESH_SECONDS,
    seed: int | None = None,
) -> Submission:
    entry = replace(entry, golfer=person_name(golfer))
    label = label and person_name(label, "label")
    hole.layout.require_writable()
    judged = judge_strictly(judge, hole, entry, seconds, seed)
    if not judged.result.ok:
        return judged
    stored, is_new = hole.store(entry, label)
    size = judged.result.size.bytes
    rivals = [other for other in hole.entries() if other.path != stored.path]
    shorter = judge.judge(hole, (other for other in rivals if measure(other.source).chars < size))
    return replace(
        judged,
        result=replace(judged.result, entry=stored),
        is_new=is_new,
        rank=1 + sum(other.ok and other.size.bytes < size for other in shorter),
        record=record(judge, hole, rivals),
    )
