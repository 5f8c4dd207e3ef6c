import os
import resource
import signal
import time
import tomllib
from random import Random

import pytest

from live_site import Site, hold_contest
from support import eventually

pytestmark = pytest.mark.slow

DIE_AFTER_STORING = """
import os
import golfkit.contest.submission as submission
store = submission.store
def store_and_die(*given, **named):
    stored = store(*given, **named)
    if stored[1]:
        os.kill(os.getpid(), 9)
    return stored
submission.store = store_and_die
"""


def receipts(course):
    paths = (course.root / "golf/double/.receipts").glob("*.toml")
    return sorted(tomllib.loads(path.read_text())["submitted"].isoformat() for path in paths)


def test_every_acknowledged_submission_outlives_kills_with_its_first_time(course):
    hold_contest(course)
    random, sent = Random(14), []
    with Site(course) as site:
        golfers = [site.golfer(name) for name in ("ann", "bob", "cat")]
        for turn in range(4):
            for golfer in golfers:
                is_right = random.random() < 0.6
                source = f"print {2 if is_right else 3}*<>#{'.' * turn}"
                reply = golfer.send(source, language="perl")
                sent.append((golfer, golfer.get(reply.headers["Location"]).json, is_right))
            time.sleep(random.random() * turn / 2)
            site.stop(signal.SIGKILL)
            site.start()
        finals = [golfer.follow(first["id"]) for golfer, first, _ in sent]
        for (_, first, is_right), final in zip(sent, finals, strict=True):
            assert final["submitted"] == first["submitted"]
            assert final["result"]["verdict"] == ("passed" if is_right else "wrong")
        passed = sorted(final["submitted"] for final in finals if final["stored"])
        assert receipts(course) == passed
        assert len(golfers[0].board()) == len(passed)


def test_a_kill_between_storing_and_the_verdict_stores_once(course):
    with Site(course, setup=DIE_AFTER_STORING) as site:
        ann = site.golfer("ann")
        number = ann.send("print<>*2", language="perl").json["id"]
        assert site.process.wait(60) == -signal.SIGKILL
        site.stop()
        site.start()
        news = ann.follow(number)
        assert (news["stored"], receipts(course)) == ("ann.pl", [news["submitted"]])
        assert len(ann.board()) == 1


def test_a_database_that_cannot_grow_refuses_clearly_and_recovers(course):
    with Site(course) as site:
        ann = site.golfer("ann")
        slow = ann.send("sleep 1;print 0", language="perl").json["id"]
        log = course.root / ".golf/site.sqlite-wal"
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (log.stat().st_size, usual[1]))
        refused = ann.send("#" * 100_000)
        assert (refused.status, "disk may be full" in refused.reason) == (507, True)
        assert ann.get("/").status == 200
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
        assert ann.follow(slow)["result"]["verdict"] == "wrong"
        assert len(ann.get("/api/holes/double/submissions").json["submissions"]) == 1


def test_a_nearly_full_disk_takes_no_more_submissions(course):
    setup = "from golfkit.server import limits\nlimits.SPARE_DISK_BYTES = 2**70"
    with Site(course, setup=setup) as site:
        refused = site.golfer("ann").send("")
        assert (refused.status, "disk is full" in refused.reason) == (507, True)


def test_an_entry_that_cannot_be_written_waits_until_it_can(course):
    in_the_way = course.write("golf/double/.receipts", "")
    with Site(course) as site:
        ann = site.golfer("ann")
        number = ann.send("print<>*2", language="perl").json["id"]
        eventually(lambda: "will be tried again" in site.log)
        assert ann.get(f"/api/submissions/{number}").json["state"] == "provisional"
        in_the_way.unlink()
        assert ann.follow(number)["stored"] == "ann.pl"


def test_an_attempt_in_a_missing_language_is_judged_once_it_is_there(course):
    table = 'format = 1\n[onion]\nextends = "perl"\nextension = "onion"\nprogram = ["{}"]\n'
    course.write("languages.toml", table.format("no-such-program"))
    with Site(course) as site:
        ann = site.golfer("ann")
        news = ann.submit("print<>*2", language="onion")
        assert news["result"]["verdict"] == "unavailable"
        assert ann.submit("print<>*2", language="perl")["stored"]
        course.write("languages.toml", table.format("perl"))
        eventually(lambda: ann.follow(news["id"])["stored"] == "ann.onion")


def test_an_interrupt_stops_the_server_and_keeps_its_queue(course):
    with Site(course) as site:
        ann = site.golfer("ann")
        number = ann.send("sleep 1;print 0", language="perl").json["id"]
        ann.follow(number, ("judging",))
        os.kill(site.process.pid, signal.SIGINT)
        assert site.process.wait(60) == 0
        site.stop()
        site.start()
        assert ann.follow(number)["result"]["verdict"] == "wrong"
