"""Judging an entry strictly, and storing it if it passes."""

from dataclasses import dataclass, replace

from golfkit.contest.boards import record
from golfkit.fuzzing.search import Hunt
from golfkit.fuzzing.strict import FRESH_SECONDS, judge_strictly
from golfkit.judging.judge import Judge
from golfkit.model.results import Entry, Result
from golfkit.rules.sizes import measure
from golfkit.workspace.hole import Hole
from golfkit.workspace.names import person_name


@dataclass(frozen=True)
class Submission:
    """A passing `result` names the stored file. `record` is the best of the other entries."""

    result: Result
    hunt: Hunt | None = None
    is_new: bool = False
    rank: int | None = None
    record: Result | None = None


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
    judged = Submission(*judge_strictly(judge, hole, entry, seconds, seed))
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
