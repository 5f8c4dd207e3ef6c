import pytest

from golfkit.runner.pool import LocalPool


@pytest.fixture
def jobs_run(monkeypatch):
    """Every job that the pool is given."""
    seen, real = [], LocalPool.run
    monkeypatch.setattr(
        LocalPool, "run", lambda pool, job, stop: seen.append(job) or real(pool, job, stop)
    )
    return seen


@pytest.fixture
def many(course):
    course.hole("many", {f"{n}\n": f"{2 * n}\n" for n in range(120, 0, -1)})
    return course
