"""The strict test, which an entry must pass before it is stored or written."""

from golfkit.fuzzing.inputs import has_fresh_inputs
from golfkit.fuzzing.search import Hunt, fuzz
from golfkit.judging.judge import Judge
from golfkit.judging.policy import STRICT, JudgingPolicy
from golfkit.model.results import Entry, Result
from golfkit.workspace.hole import Hole

FRESH_SECONDS = 3


def judge_strictly(
    judge: Judge, hole: Hole, entry: Entry, seconds: float = FRESH_SECONDS, seed: int | None = None
) -> tuple[Result, Hunt | None]:
    """Cold, under many hash seeds, and on fresh inputs where the hole can make them."""
    (result,) = judge.judge(hole, [entry], policy=STRICT)
    if not (result.ok and seconds and has_fresh_inputs(hole.reference)):
        return result, None
    cold = JudgingPolicy(cold=True, every_seed=False)
    (hunt,) = fuzz(judge, hole, [entry], seconds=seconds, seed=seed, policy=cold, form=result.form)
    return (result if hunt.result.ok else hunt.result), hunt
