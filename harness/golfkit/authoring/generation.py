"""Writing a hole's golden cases."""

from dataclasses import dataclass

from golfkit.authoring.checking import disagreement
from golfkit.authoring.golden import golden_cases, require_repeatable
from golfkit.model.holes import Origin
from golfkit.workspace.hole import Hole


@dataclass(frozen=True)
class Generation:
    """With any `disagreements` between the reference and published values, nothing is written."""

    cases: int = 0
    changed: bool = False
    disagreements: tuple[str, ...] = ()


def generate(hole: Hole) -> Generation:
    require_repeatable(hole)
    published = hole.case_set([Origin.PUBLISHED]).in_file_order
    if problems := tuple(filter(None, (disagreement(hole, case) for case in published))):
        return Generation(disagreements=problems)
    cases = golden_cases(hole)
    return Generation(len(cases), hole.write_golden(cases))
