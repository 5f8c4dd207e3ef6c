import uuid
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace

import pytest

from golfkit import Judge, Workspace
from golfkit.model.results import Verdict
from golfkit.runner.jobs import Batch, Breach, Execution
from golfkit.runner.pool import LocalPool
from golfkit.runner.sandbox import run
from support import RIGHT, eventually, processes_with

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("jobs", [1, 2, 7])
def test_the_cheapest_failure_is_reported_whatever_the_jobs(many, jobs):
    result = many.judge("n=int(input());print(n*2+(n in(37,70,119)))", "many", jobs=jobs)
    assert (result.verdict, result.passed, result.total) == ("wrong", 36, 120)
    assert result.failure.case.input == "37\n"


def test_published_cases_run_before_cheaper_golden_ones(course):
    course.run("generate", expect=0)
    failure = course.judge("n=int(input());print(n*2*(n<3))").failure
    assert failure.case.label == "published/c3"


def test_no_case_is_lost_when_jobs_hand_back_early(many, monkeypatch):
    monkeypatch.setattr(run, "SLICE_SECONDS", 0.07)
    result = many.judge("print<>*2", "many", "pl", jobs=3)
    assert (result.verdict, result.passed) == ("passed", 120)


def test_one_entry_is_spread_over_the_jobs_and_compiled_once(many, jobs_run):
    assert many.judge('n;main(){scanf("%d",&n);printf("%d",n*2);}', "many", "c", jobs=4).ok
    assert sum(job.keeps_files for job in jobs_run) == 1
    assert max(len(job.inputs) for job in jobs_run) <= 120 / 3


def test_a_job_holds_no_answer(course, jobs_run):
    course.hole("hush", {"1\n": "swordfish\n"})
    course.judge(RIGHT, "hush")
    assert jobs_run
    assert "swordfish" not in repr(jobs_run)


def test_cold_turns_the_warm_start_off(course, jobs_run):
    course.judge(RIGHT, cold=True)
    assert {job.warm for job in jobs_run} == {False}
    course.judge(RIGHT)
    assert any(job.warm for job in jobs_run)


@pytest.mark.parametrize(("starved", "verdict"), [(1, "passed"), (2, "harness-error")])
def test_a_starved_run_is_retried_and_never_blamed(course, monkeypatch, starved, verdict):
    stall = Execution(b"", b"", -9, 0, Breach(Verdict.TIMEOUT, "starved", stalled=True))
    stalls, real = [stall] * starved, LocalPool.run

    def run_job(pool, job, stop):
        is_victim = stalls and job.inputs[0].stdin == b"1\n"
        return Batch((stalls.pop(),)) if is_victim else real(pool, job, stop)

    monkeypatch.setattr(LocalPool, "run", run_job)
    assert course.judge(RIGHT, cold=True).verdict == verdict
    assert not stalls


def test_a_loop_costs_its_limit_once(course, jobs_run):
    course.hole("hasty", {"1\n": "2\n"}, "seconds = 0.4")
    assert course.judge("print 2;{redo}", "hasty", "pl").verdict == "timeout"
    assert [job.limits.seconds for job in jobs_run] == [0.1, 0.4]


def test_an_entry_has_a_budget_for_all_its_cases(course):
    course.hole("slow", {f"{n}\n": "1" for n in range(9)}, "total_seconds = 0.5")
    for jobs in (1, 4):
        result = course.judge("select$a,$a,$a,<>==2&&.8;print 1", "slow", "pl", jobs=jobs)
        assert (result.verdict, result.failure.case.input) == ("timeout", "2\n")
        assert "more than 0.5 s together" in result.failure.detail


def test_secret_cases_come_last_and_apart_and_cost_no_time(course, jobs_run):
    course.write("cases/double/secret.toml", 'format = 1\n[cases.s]\ninput = "0"\noutput = "0"')
    spin = "import time\nn=int(input())\nwhile n<1>time.process_time()*5:0\nprint(n*2)"
    result = course.judge(spin)
    assert (result.verdict, result.passed) == ("passed", 4)
    assert result.slowest_seconds < 0.2
    kinds = [{given.stdin == b"0" for given in job.inputs} for job in jobs_run]
    assert all(len(kind) == 1 for kind in kinds)
    assert kinds == sorted(kinds, key=min)


class Shared:
    """One judge on two jobs, and entries that stay in a case for as long as the test likes."""

    def __init__(self, course, judge, threads):
        self.course, self.judge, self.threads = course, judge, threads
        self.mark = f"500.{uuid.uuid4().int}"

    def start(self, source, owner):
        hole = self.judge.workspace.hole("patient")
        entry = replace(hole.attempt(self.course.write("a.sh", "")), source=source.encode())
        view = self.judge.for_owner(owner)
        return view, self.threads.submit(view.judge, hole, [entry])

    def block(self, owner):
        return self.start(f"sleep {self.mark}", owner)


@pytest.fixture
def shared(course):
    course.hole("patient", {f"{n}\n": f"{n}\n" for n in range(40)}, "seconds = 600")
    judge = Judge(Workspace(course.root), cache=False, jobs=2)
    with ThreadPoolExecutor(20) as threads, judge:
        yield Shared(course, judge, threads)


@pytest.mark.parametrize("owners", [["eve"] * 6, ["eve", "max", "kim"]])
def test_stuck_entries_hold_up_no_other_golfer(shared, owners):
    blocked = [shared.block(owner)[1] for owner in owners]
    eventually(lambda: len(processes_with(shared.mark)) >= 2)
    _, quick = shared.start("cat", "ada")
    assert quick.result(timeout=60)[0].ok
    assert not any(future.done() for future in blocked)
    assert len(processes_with(shared.mark)) <= 3


def test_cancelling_stops_one_owners_work_alone(shared):
    (view, cancelled), (_, other) = shared.block("eve"), shared.start("sleep .01;cat", "ada")
    eventually(lambda: processes_with(shared.mark))
    view.cancel()
    with pytest.raises(CancelledError):
        cancelled.result(timeout=60)
    eventually(lambda: not processes_with(shared.mark))
    assert other.result(timeout=60)[0].ok


def test_compiles_run_side_by_side(course, tmp_path):
    """Each compiler waits for the other, so they can only end together."""
    script = f"touch {tmp_path}/$(cat $0);until [ -e {tmp_path}/a -a -e {tmp_path}/b ];do :;done"
    table = "extension = 'x'\nprogram = 'sh'\nversion = []\n"
    table += f"compile = ['sh', '-c', '{script}', '{{entry}}']"
    course.write("languages.toml", f"format = 1\n[x]\n{table}\nrun = ['cat']")
    course.hole("same", {"1": "1"})
    files = [course.write(f"{name}.x", name) for name in "ab"]
    course.run("judge", "same", *files, "--jobs", 2, "--sandbox", "off", expect=0)


def test_a_toolchain_that_was_missing_is_found_once_it_is_there(course):
    table = f"format = 1\n[x]\nextension = 'x'\nprogram = '{course.root}/tool'\nversion = []"
    course.write("languages.toml", table)
    workspace = Workspace(course.root)
    hole = workspace.hole("double")
    entries = [hole.attempt(course.write("a.x", ""))]
    with Judge(workspace) as judge:
        assert judge.judge(hole, entries)[0].verdict == "unavailable"
        course.write("tool", "#!/bin/sh\nread n;echo $((n*2))").chmod(0o755)
        assert judge.judge(hole, entries)[0].ok
