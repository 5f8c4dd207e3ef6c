"""A contest of 400 holes with 250 cases and 10 entries each, beside one a tenth of the size."""

import json
import os
import statistics
import subprocess
import time

import pytest

from support import GOLF, Course

CASES, GOLFERS = 250, 10
# The shell starts in under a millisecond, so the time that is measured is mostly the harness's.
SHELL = 'format = 1\n[sh]\nextension = "dash"\nprogram = "/bin/sh"\nversion = []'


def contest(root, holes):
    course = Course(root)
    course.write("languages.toml", SHELL)
    for hole in range(holes):
        course.hole(f"h{hole}", {f"{n}\n": f"{n + hole}\n" for n in range(CASES)})
        for golfer in range(GOLFERS):
            source = f"read n;echo $((n+{hole}))" + " " * golfer
            course.write(f"golf/h{hole}/golfer{(golfer + hole) % GOLFERS}.dash", source)
    return course


def measure(course, *words):
    """Seconds, the peak memory in MB, and the output."""
    environment = os.environ | {"XDG_CACHE_HOME": str(course.root / ".cache")}
    started = time.perf_counter()
    with subprocess.Popen(
        [*GOLF, *words], cwd=course.root, env=environment, stdout=subprocess.PIPE
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6, output


@pytest.mark.parametrize("holes", [40, 400])
def test_contest(benchmark, figure, tmp_path, holes):
    course = contest(tmp_path, holes)

    def report(name, *words, rounds=1):
        runs = [measure(course, *words) for _ in range(rounds)]
        seconds, memory = (statistics.median(run[i] for run in runs) for i in (0, 1))
        figure(f"{holes} holes, {name}: {seconds:.2f} s, {memory:.0f} MB")
        return runs[-1][2]

    def cpu_times(output):
        results = json.loads(output)["results"]
        assert {result["verdict"] for result in results} == {"passed"}
        return {(result["hole"], result["entry"]): result["cpu_seconds"] for result in results}

    as_json = ("board", "--format", "json")
    first = cpu_times(benchmark.pedantic(report, ("first board", *as_json), rounds=1))
    report("board, nothing changed", "board", rounds=5)
    report("judge on one hole", "judge", "h0", "golf/h0/golfer0.dash", "--no-cache", rounds=9)
    course.write("golf/h0/new.dash", "cat")
    again = cpu_times(report("board after one new entry", *as_json))
    # An entry that ran again would not come out at the same microsecond.
    assert again.keys() - first.keys() == {("h0", "new.dash")}
    assert again.items() > first.items()
    report("site", "site", "site")
