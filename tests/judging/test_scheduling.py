import threading

import pytest

from golfkit import Judge, Workspace
from golfkit.judging.verdict import JudgingPolicy
from golfkit.model.results import Verdict
from golfkit.runner import pool
from golfkit.runner.jobs import Batch, Breach, Execution
from golfkit.runner.sandbox import run
from support import RIGHT


@pytest.fixture
def many(course):
    course.hole("many", {f"{n}\n": f"{2 * n}\n" for n in range(120, 0, -1)})
    return course


@pytest.fixture
def jobs_run(monkeypatch):
    seen = []
    monkeypatch.setattr(
        pool, "run_job", lambda job, stop: seen.append(job) or run.run_job(job, stop)
    )
    return seen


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


def test_a_wall_clock_timeout_is_retried_with_nothing_else_running(many, monkeypatch):
    lock, running, company, stalled = threading.Lock(), [], [], []
    stall = Execution(b"", b"", -9, 0, Breach(Verdict.TIMEOUT, "slept", stalled=True))

    def run_job(job, stop):
        is_victim = b"#slow" in job.files["entry.py"] and job.inputs[0].stdin == b"1\n"
        if is_victim and not stalled:
            stalled.append(job)
            return Batch((stall,))
        with lock:
            running.append(stop)
        try:
            batch = run.run_job(job, stop)
            if is_victim and len(job.inputs) == 1:
                company.append(sum(not other.is_set() for other in running) - 1)
            return batch
        finally:
            running.remove(stop)

    monkeypatch.setattr(pool, "run_job", run_job)
    many.write("golf/many/a.py", RIGHT + "#slow")
    many.write("golf/many/b.py", RIGHT)
    workspace = Workspace(many.root)
    with Judge(workspace, cache=False, jobs=4) as judge:
        hole = workspace.hole("many")
        results = judge.judge(hole, hole.entries(), policy=JudgingPolicy())
    assert [result.verdict for result in results] == ["passed", "passed"]
    assert company == [0]
