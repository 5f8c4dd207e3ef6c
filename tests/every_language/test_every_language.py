"""Every built-in language, in the real sandbox. conftest.py has the options."""

import shlex

import pytest

from every_language.proofs import read_proofs
from golfkit import Judge, Workspace
from support import Course, lacking

PROOFS = read_proofs()
UTF8 = "é→😀\n"
TEXTS = ("one line\n", f'Two  lines, 100% "quoted" \\ it\'s $x\n\n  {UTF8}')
# An interpreter must take none of these for its own.
ARGUMENTS = (["one"], ["-5", "two  words", "--version", "-e", "é→😀", "*", "a=b", 'it\'s "\\n"'])


class Trial:
    """Judges programs in one language, each on a hole made for it."""

    def __init__(self, course, judge, name):
        self.course, self.judge = course, judge
        self.language = Workspace(course.root).languages[name]
        self.problems = []

    def expect(self, what, verdict, source, cases, settings=""):
        """Notes a problem and goes on, so that one run shows all that is wrong with a table."""
        self.course.hole(what, cases, settings)
        path = self.course.write(f"{what}.{self.language.extension}", source)
        hole = Workspace(self.course.root).hole(what)
        (result,) = self.judge.judge(hole, [hole.attempt(path)])
        if result.verdict == "unavailable":
            lacking(result.message)
        if result.verdict == "harness-error":
            pytest.fail(result.message, pytrace=False)
        if result.verdict != verdict:
            self.problems.append(f"{what}: {result.verdict}, not {verdict}: {describe(result)}")
        return result


def describe(result):
    failure = result.failure
    if not failure:
        return result.message[:1000]
    return f"{failure.detail}\n  stdout {failure.actual[:400]}\n  stderr {failure.stderr[-600:]}"


@pytest.fixture
def trial(name, tmp_path, monkeypatch):
    # An empty cache: nothing is taken on trust, and no program is compiled twice.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    course = Course(tmp_path / "course")
    with Judge(Workspace(course.root), jobs=1, sandbox="required") as judge:
        yield Trial(course, judge, name)


def test_language(name, trial):
    proof = PROOFS[name]
    if proof.cat is not None:
        trial.expect("cat", "passed", proof.cat, {text: text for text in TEXTS})
    if proof.double is not None:
        trial.expect("double", "passed", proof.double, {"21\n": "42\n", "4217\n": "8434\n"})
    if proof.args is not None:
        cases = {shlex.join(words): "\n".join(words) + "\n" for words in ARGUMENTS}
        trial.expect("args", "passed", proof.args, cases, 'input = "args"')

    right = trial.expect("utf8", "passed", proof.utf8, {"1\n": UTF8})
    trial.expect("wrong", "wrong", proof.utf8, {"2\n": "e->:)\n"})
    # Well over the start-up time, so that a program that merely failed would not time out.
    seconds = round(0.3 + 2 * right.cpu_seconds, 2)
    trial.expect("loop", "timeout", proof.loop, {"1\n": "1\n"}, f"seconds = {seconds}")

    if proof.error is not None:
        trial.expect("error", "passed", proof.error, {"1\n": "1\n"})
    if proof.hog is not None:
        trial.expect("hog", "memory-limit", proof.hog, {"1\n": "1\n"}, "seconds = 30")
    for number, idiom in enumerate(proof.idioms, 1):
        case = {idiom.get("input", ""): idiom["output"]}
        trial.expect(f"idiom-{number}", "passed", idiom["source"], case)
    if trial.problems:
        pytest.fail("\n".join(trial.problems), pytrace=False)
