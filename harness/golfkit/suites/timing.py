"""The pytest module behind `golf bench`, and the call that runs it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
import pytest_benchmark.plugin

from golfkit.contest.timing import Subject


class Meter:
    """The benchmark's clock. It counts the subjects' CPU time, and none of the harness's."""

    def __init__(self) -> None:
        self._seconds = 0.0

    def cpu_seconds(self) -> float:
        return self._seconds

    def run(self, measure: Callable[[], float]) -> None:
        self._seconds += measure()


@dataclass(eq=False)
class Plan:
    subjects: Sequence[Subject]
    rounds: int

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        def parameters(subject: Subject) -> Any:
            meter = Meter()
            mark = pytest.mark.benchmark(group=subject.hole, timer=meter.cpu_seconds)
            return pytest.param(subject, meter, self.rounds, marks=mark, id=subject.name)

        metafunc.parametrize(("subject", "meter", "rounds"), list(map(parameters, self.subjects)))

    @pytest.hookimpl(tryfirst=True)
    def pytest_benchmark_update_json(self, output_json: dict[str, Any]) -> None:
        for benchmark in output_json["benchmarks"]:
            benchmark["params"] = None


def time_it(benchmark: Any, subject: Subject, meter: Meter, rounds: int) -> None:
    benchmark.name, benchmark.fullname = subject.name, f"{subject.hole}/{subject.name}"
    benchmark.pedantic(meter.run, (subject.measure,), rounds=rounds)


def run_timings(plan: Plan, storage: Path, save: str | None, compare: Path | None) -> bool:
    # Settings meant for a project's own tests would leak in, and xdist's turn the timing off.
    for name in [name for name in os.environ if name.startswith("PYTEST_")]:
        del os.environ[name]
    words = [
        *(__file__, "-c", os.devnull, "--rootdir", os.path.dirname(__file__), "--noconftest"),
        *("-qq", "--tb=line", "--assert=plain", "-p", "no:cacheprovider"),
        *("--disable-plugin-autoload", "-o", "python_functions=time_*"),
        f"--benchmark-storage=file://{storage}",
        *("--benchmark-columns=min,median,max,stddev", "--benchmark-sort=mean"),
        "--benchmark-time-unit=ms",
    ]
    if save:
        words.append(f"--benchmark-save={save}")
    if compare:
        words.append(f"--benchmark-compare={compare}")
    return pytest.main(words, plugins=[pytest_benchmark.plugin, plan]) == pytest.ExitCode.OK
