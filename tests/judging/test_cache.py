import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from golfkit.judging import verdict_cache
from golfkit.judging.verdict import Trial
from golfkit.support.cache import PACKAGE, Cache, judging_files
from support import RIGHT


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/golfkit/cache.sqlite"


@pytest.fixture
def trials(database, monkeypatch):
    """Grows by one whenever an entry is really judged."""
    seen, real = [], Trial.run
    monkeypatch.setattr(Trial, "run", lambda self, cases: seen.append(1) or real(self, cases))
    return seen


@pytest.mark.parametrize("source", [RIGHT, r"import os;os.write(1,b'\xff');os.write(2,b'\xfe')"])
def test_a_result_comes_back_whole(course, trials, source):
    first = course.judge(source, cache=True)
    assert course.judge(source, cache=True) == first
    assert len(trials) == 1


def test_whatever_can_change_a_verdict_is_in_the_key(course, trials, monkeypatch):
    settings = "format = 1\ntitle = 'A hole'\n"
    changes = [
        dict,
        lambda: {"source": RIGHT + "#"},
        lambda: {"cold": True},
        lambda: {"sandbox": "off"},
        lambda: course.write("cases/double/hole.toml", settings + "seconds = 4") and {},
        lambda: course.write("cases/double/found.toml", "format = 1") and {},
        lambda: course.write("languages.toml", "format = 1\n[python.env]\nA = 'b'") and {},
        lambda: monkeypatch.setattr(verdict_cache, "harness_digest", lambda: "newer") or {},
    ]
    for number, change in enumerate(changes, 1):
        assert course.judge(**{"source": RIGHT, "cache": True} | change()).ok
        assert len(trials) == number


def test_a_new_title_costs_nothing(course, trials):
    course.judge(RIGHT, cache=True)
    course.write("cases/double/hole.toml", "format = 1\ntitle = 'Renamed'")
    course.judge(RIGHT, cache=True)
    assert len(trials) == 1


@pytest.mark.usefixtures("database")
def test_a_changed_toolchain_or_checker_changes_the_verdict(course):
    def install(factor):
        course.write("tool", f"#!/bin/sh\nread n;echo $((n*{factor}))").chmod(0o755)

    table = f"format = 1\n[x]\nextension = 'x'\nprogram = '{course.root}/tool'\nversion = []"
    course.write("languages.toml", table)
    for factor, verdict in ((2, "passed"), (30, "wrong")):
        install(factor)
        assert course.judge("", extension="x", cache=True).verdict == verdict
    for answer, verdict in ((True, "passed"), (False, "wrong")):
        checker = f"def check(given, expected, actual): return {answer}"
        course.hole("checked", {"": ""}, "compare = 'checker'", checker)
        assert course.judge("", "checked", cache=True).verdict == verdict


def test_a_damaged_cache_costs_only_time_and_heals(course, database, trials):
    database.parent.mkdir(parents=True)
    database.write_bytes(b"not a database" * 999)
    assert all(course.judge(RIGHT, cache=True).ok for _ in range(3))
    assert len(trials) < 3


def test_an_altered_row_is_ignored(course, database):
    course.judge("print(2)", cache=True)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE items SET value = replace(value, 'wrong', 'passed')")
    assert course.judge("print(2)", cache=True).verdict == "wrong"


def test_an_unwritable_cache_costs_only_time(course, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(course.write("a-file", "")))
    assert course.judge(RIGHT, cache=True).ok


@pytest.mark.usefixtures("database")
def test_old_rows_are_dropped(monkeypatch):
    monkeypatch.setattr("golfkit.support.cache.MAX_ROWS", 3)
    with closing(Cache()) as cache:
        for number in range(9):
            cache.put(str(number), number)
        assert (cache.get("0"), cache.get("8")) == (None, 8)


@pytest.mark.usefixtures("database")
def test_the_files_behind_an_interpreter_or_a_checker_are_in_the_key(course):
    script = course.root / "tools/script"
    table = "extension = 'x'\nprogram = 'sh'\nversion = []\nreads = ['tools']"
    course.write("languages.toml", f"format = 1\n[x]\nrun = ['sh', '{script}']\n{table}")
    checker = "def check(i, e, actual): return actual in open(__file__ + '.txt').read()"
    course.hole("word", {"": ""}, "compare = 'checker'", checker)
    (course.root / "reference/.#word.py").symlink_to("an editor's lock")
    course.write("reference/word.py.txt", "a")
    for name, content, verdict in (
        ("tools/script", "printf a", "passed"),
        ("tools/script", "printf bb", "wrong"),
        ("reference/word.py.txt", "bb", "passed"),
    ):
        course.write(name, content)
        assert course.judge("", "word", "x", cache=True).verdict == verdict


def test_the_key_covers_every_file_that_judging_can_load():
    script = "import sys,golfkit.judging.judge;print(*map(str,sys.modules.values()))"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    files = set(re.findall(rf"'({re.escape(str(PACKAGE))}/[^']+)'", loaded))
    files |= {str(path) for path in (PACKAGE / "runner/inside").rglob("*.*[!c]")}
    assert len(files) > 40
    assert files <= set(judging_files())
