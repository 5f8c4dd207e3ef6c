"""The search for a packing, beside zopfli alone, on the longest of the bundled Python entries."""

from random import Random

from golfkit.runner.pool import core_count
from golfkit.squeezing.python.packing import Packing, Subject, by_zopfli
from golfkit.squeezing.python.rewrites import workable
from golfkit.squeezing.python.wrapping import unwrapped
from golfkit.squeezing.workers import workers
from support import REPOSITORY

PROGRAMS, SECONDS = 6, 5


def test_packing(figure):
    sources = sorted((path.read_bytes() for path in REPOSITORY.glob("golf/*/*.py")), key=len)
    plain = alone = searched = 0
    with workers(core_count()) as pool:
        for source in sources[-PROGRAMS:]:
            wrapping, body = unwrapped(workable(source).source)
            packing = Packing(pool, core_count(), Random(1), lambda share: None)
            best, *_ = packing.search(Subject(body, "", reorders=True), SECONDS)
            plain += len(source)
            alone += len(wrapping.around(by_zopfli(body)))
            searched += len(wrapping.around(best))
    assert searched < alone
    figure(f"packing {plain} bytes: {alone} by zopfli, {searched} searched, {searched / alone:.1%}")
