"""A function on an ARC-sized hole, beside the release that started a process for each call."""

import json
import os
import statistics
import subprocess
import time
from random import Random

from support import GOLF, REPOSITORY, Course

RELEASED = "7e9b71e"
CASES = 250


def grid_cases():
    rng, cases = Random(1), {}
    for _ in range(CASES):
        width, height = rng.randint(3, 30), rng.randint(3, 30)
        grid = [[rng.randrange(10) for _ in range(width)] for _ in range(height)]
        cases[json.dumps([grid])] = json.dumps([row[::-1] for row in grid])
    return cases


def test_a_function_on_arc_sized_cases(benchmark, figure, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    archive = subprocess.check_output(["git", "archive", RELEASED, "harness"], cwd=REPOSITORY)
    subprocess.run(["tar", "x"], input=archive, cwd=tmp_path, check=True)
    old = os.environ | {"PYTHONPATH": str(tmp_path / "harness")}
    course = Course(tmp_path / "course")
    course.hole("mirror", grid_cases(), 'input = "function"\nfunction = "p"')
    before = []

    def judge(env=None):
        command = [*GOLF, "judge", "mirror", "a.py"]
        subprocess.run(command, cwd=course.root, env=env, check=True, capture_output=True)

    def prepare():
        """Each round has a new source, so that no verdict is cached."""
        course.write("a.py", f"p=lambda g:[r[::-1]for r in g]#{len(before)}")
        started = time.perf_counter()
        judge(old)
        before.append(time.perf_counter() - started)

    benchmark.pedantic(judge, setup=prepare, rounds=5, warmup_rounds=1)
    ours, theirs = benchmark.stats["median"], statistics.median(before[1:])
    figure(
        f"a function on {CASES} grids: {ours:.2f} s, "
        f"{ours / theirs:.0%} of the {theirs:.2f} s at {RELEASED}"
    )
