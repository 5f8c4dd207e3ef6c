import pytest

from golfkit.reports.grids import grids_compared
from support import RIGHT


@pytest.mark.parametrize(
    ("extension", "source", "named"),
    [
        ("js", "console.log(foo)", "ReferenceError: foo is not defined"),
        ("js", "(f=_=>f())()", "RangeError: Maximum call stack size exceeded"),
        ("rb", "def f()=f\nf", "stack level too deep (SystemStackError)"),
        ("py", "1if 1else 2\n" * 9 + "x", "NameError: name 'x' is not defined"),
        ("py", "def f():f()\nf()", "RecursionError"),
        ("lua", "function f()return 1+f()end f()", "stack overflow"),
        ("php", "<?function f($n){$n?f($n-1):g();}f(9);", "Call to undefined function g()"),
    ],
)
@pytest.mark.slow
def test_the_report_has_the_line_that_names_the_error(course, extension, source, named):
    report = course.report(source, extension=extension)
    assert named in report
    assert "Warning" not in report
    assert len(report.splitlines()) < 16


def test_a_warning_is_shown_when_there_is_nothing_else(course):
    assert "SyntaxWarning" in course.report("print(1 is 2)")


def test_a_wrong_grid_is_shown_as_a_grid_with_its_cell_marked(course):
    cases = {"[[[1, 0], [0, 2]]]": "[[0, 1], [2, 0]]"}
    course.hole("grid", cases, 'input = "function"\nfunction = "p"')
    report = course.report("p=lambda g:[g[0][::-1],[2,7]]", "grid")
    assert (
        "expected   0 1\n               2[0]\n    actual     0 1\n               2[7]\n" in report
    )


def test_grids_of_other_shapes_mark_only_a_cell_that_is_there():
    assert grids_compared(b"[[1,2]]", b"[[1]]") == ([" 1[2]"], [" 1 "])
    assert grids_compared(b"[[1]]", b"[[true],[3]]") == ([" 1 "], [" 1 ", "[3]"])
    for other in (b"[1]", b"[[10]]", b'[["1"]]', b"[[]]", b"[[[1]]]", b"oops"):
        assert grids_compared(b"[[1]]", other) is None


def test_judge_takes_one_case_stdin_and_characters(course):
    words = ("judge", "double", "-", "--lang", "py", "--by", "chars", "--case", "c1")
    report = course.run(*words, stdin="print(2)#é", expect=0).stdout
    assert report.startswith("stdin.py: passed (10 characters, 11 bytes, 1 of 1 case")
    assert "pass --lang" in course.run(*words[:3], stdin=RIGHT, expect=2).stderr
    assert "one stdin" in course.run(*words[:5], "--input", "-", expect=2).stderr


def test_a_long_command_logs_its_progress_to_a_pipe(course, monkeypatch):
    monkeypatch.setattr("golfkit.cli.console.FIRST_LINE_SECONDS", 0.01)
    course.write("a.pl", "select$a,$a,$a,.02;print<>*2")
    assert "% done, after" in course.run("judge", "double", "a.pl", "--no-cache").stderr
