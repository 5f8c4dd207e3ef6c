"""`golf draw`, on a user's own hole."""

import pytest

REFERENCE = """
    def solve(text):
        return text

    def draw(text):
        print("chatter")
        return ["#" * n for n in range(1, int(text) + 1)]
"""


@pytest.fixture
def course(course):
    course.hole("bars", {"2\n": "2\n"}, reference=REFERENCE)
    return course


def test_input_from_stdin_a_file_or_a_case(course):
    file = course.write("input.txt", b"\xef\xbb\xbf2\r\n")
    for words in ([], [file], ["--case", "published/c1"]):
        assert course.run("draw", "bars", *words, stdin="2", expect=0).stdout == "#    ##\n"


def test_a_narrow_terminal_crops(course):
    done = course.run("draw", "bars", "--frame", 99, stdin="100", env={"COLUMNS": "40"}, expect=0)
    assert done.stdout.startswith("#" * 40 + "\n\nCropped")


@pytest.mark.parametrize(("name", "start"), [("a.svg", "<svg"), ("new/a.HTML", "<!doctype html>")])
@pytest.mark.slow
def test_files_need_no_extra(course, name, start):
    for library in ("jinja2", "markupsafe", "markdown_it", "matplotlib", "pygments"):
        course.write(f"{library}.py", f"raise ModuleNotFoundError(name='{library}')")
    course.run("draw", "bars", "--output", name, stdin="3", expect=0, process=True)
    assert (course.root / name).read_text("utf-8").startswith(start)
    assert "the `site` extra" in course.run("site", "out", expect=2, process=True).stderr


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        (["double"], "1", "double has no picture; write draw() in"),
        (["bars", "--output", "kept.png"], "1", "takes a .svg or .html file"),
        (["bars", "kept.svg", "--case", "c1"], "", "not both"),
        (["bars", "--frame", "2"], "2", "has frames 0 to 1"),
        (["bars", "--output", "kept.svg"], "x", "stdin: invalid literal"),
        (["bars", "--output", "kept.svg"], "0", "bars: the reference's draw() gave a bad picture"),
    ],
)
def test_a_refusal_says_why_and_loses_nothing(course, words, stdin, message):
    kept = course.write("kept.svg", "mine")
    assert message in course.run("draw", *words, stdin=stdin, expect=2).stderr
    assert kept.read_text() == "mine"


def test_grids_need_no_reference(course):
    course.hole("arc", {"[[[1, 0], [0, 2]]]": "[[3, 4, 5]]", "[7]": "7"}, 'input = "function"')
    lines = course.run("draw", "arc", "--case", "c1", expect=0).stdout.splitlines()
    assert [line.split() for line in lines[1:]] == [["10", "345"], ["02"]]
    assert course.run("draw", "arc", stdin="[[8, 9]]", expect=0).stdout.split()[-1] == "89"
    assert "has no picture" in course.run("draw", "arc", "--case", "c2", expect=2).stderr
