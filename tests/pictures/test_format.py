"""What a hole's author may return from draw(), and what each renderer makes of it."""

from xml.etree import ElementTree

import pytest

from golfkit import HoleError
from golfkit.pictures.reading import read_picture
from golfkit.pictures.replay import render_page
from golfkit.pictures.svg import render_svg
from golfkit.pictures.terminal import Screen, render_text

MARKUP = "</script><b>&\x1b[2J\udcff"


def text(data, frame=None, **screen):
    return render_text(read_picture("hole", data), Screen(**screen), frame)


def svg_texts(data, title="A title"):
    image = ElementTree.fromstring(render_svg(read_picture("hole", data), title).encode())
    return [element.text for element in image.iter() if element.text and element.text.strip()]


@pytest.mark.parametrize(
    "frame", ["ab\n c", "ab\r\n c\r\n", ["ab", " c"], [["a", "b"], ("", "c")], {"grid": "ab\n c"}]
)
def test_every_spelling_of_a_grid(frame):
    assert text([frame]) == "ab\n c"
    assert svg_texts([frame]) == ["A title", "a", "b", "c"]


def test_whole_grids_and_changes_give_the_same_frames():
    whole = read_picture("hole", ["o..", ".o.", "..o"])
    changes = [{"set": [(0, n - 1, "."), (0, n, "o")]} for n in (1, 2)]
    assert read_picture("hole", ["o..", *changes]) == whole
    assert whole.frames[1].changes == {(0, 0): ".", (0, 1): "o"}


def test_a_grid_may_shrink_and_grow_again():
    frames = ["ab\ncd", "x", "x \n y"]
    assert [text(frames, n) for n in range(3)] == ["ab\ncd", "x", "x\n y"]


def test_frames_lie_side_by_side_in_bands():
    assert text(["aa", "bb", "cc"], columns=8) == "aa   bb\n\ncc"


def test_only_the_last_of_many_frames_are_shown_and_it_says_so():
    frames = [{"grid": "x", "facts": {"t": n}} for n in range(100)]
    shown = text(frames)
    assert "t: 67" not in shown
    assert "t: 68" in shown
    assert "Frames 68 to 99 are shown" in shown
    assert text(frames, 5) == "t: 5\nx"


def test_wide_characters_keep_the_columns_straight():
    assert text([["木.", ".木"]]) == "木.\n. 木"


def test_lines_and_marks():
    frame = {"grid": [[1, 2], [4, 3]], "marks": [(1, 1)]}
    lines = [[(0, 0), (0, 1), (1, 1), (1, 0)]]
    assert text({"frames": [frame], "lines": lines}) == " 1--2\n    |\n 4-[3]"


def test_marks_use_escape_codes_only_when_allowed():
    frames = [{"grid": "ab", "marks": [(0, 1)]}]
    assert text(frames) == "ab"
    assert text(frames, styled=True) == "a\x1b[7mb\x1b[27m"


@pytest.mark.parametrize("marks", [[(0, 0)], [(199, 199)], [(90, 3), (90, 190)]])
def test_a_crop_fits_the_screen_and_keeps_every_mark(marks):
    frame = {"grid": ["." * 200] * 200, "set": [(*mark, "@") for mark in marks], "marks": marks}
    shown = text([frame], columns=60, lines=20)
    assert shown.count("@") == len(marks)
    assert max(map(len, shown.splitlines())) <= 60
    assert len(shown.splitlines()) < 20
    assert "Cropped around the action, from 200 rows and 200 columns" in shown
    assert "Cropped" not in text([frame])


def test_the_smallest_screen_and_the_emptiest_picture():
    assert "b" in text([{"grid": "ab", "marks": [(0, 1)]}], columns=1, lines=1).split()
    for empty in ([""], [[]]):
        assert text(empty) == ""
        assert svg_texts(empty) == ["A title"]


def test_text_stays_text_in_every_format():
    data = {"frames": [{"grid": [["</script>"]], "facts": {MARKUP: MARKUP}}], "legend": MARKUP}
    shown = r"</script><b>&\x1b[2J\xff"
    assert "\x1b" not in text(data)
    assert svg_texts(data, "<i>") == ["<i>", f"{shown}: {shown}", "</script>", shown]
    page = render_page(read_picture("hole", data), "<b>$title")
    assert page.count("</script>") == 2
    assert "<b>" not in page


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (None, "frames: expected a list, got None"),
        ("ab", "frames: expected a list, got 'ab'"),
        ([], "at least one frame"),
        ({"frame": []}, "unknown key 'frame'; did you mean frames?"),
        (["a", 3], "frame 1: grid: expected a text or a list of rows, got 3"),
        ([{"set": []}], "frame 0: grid: expected a text"),
        ([[[None]]], "frame 0: grid: expected a text or a number, got None"),
        (["a", {"set": [(0, 1, "x")]}], "frame 1: set: (0, 1) is outside the grid of 1 by 1"),
        (["a", {"set": [(0, 0)]}], "frame 1: set: expected (row, column, text)"),
        ([{"grid": "a", "marks": [(-1, 0)]}], "marks: (-1, 0) is outside"),
        ([{"grid": "a", "marks": [(0.0, 0)]}], "marks: expected (row, column)"),
        ([{"grid": "a", "facts": ["x"]}], "facts: expected a dict"),
        ([{"grid": "a", "facts": {"x": 10**5000}}], "past the limit of 500 characters"),
        ({"frames": ["abc"], "lines": [[(0, 0), (0, 2)]]}, "lines: expected neighbouring cells"),
        ({"frames": ["a"], "tones": {"a": "red"}}, "tones: expected one of plain, faint"),
        ({"frames": ["a"], "show": "first"}, "show: expected all or last"),
        (["a"] * 20_001, "past the limit of 20,000"),
        (["a" * 501], "past the limit of 500"),
        ([[["a" * 17]]], "past the limit of 16 characters"),
        ([[letter * 500] * 500 for letter in "abcde"], "limit of 1,000,000 changed cells"),
    ],
)
@pytest.mark.slow
def test_a_fault_is_named_with_its_hole_and_its_place(data, fault):
    with pytest.raises(HoleError, match=r"^maze: the reference's draw\(\)") as error:
        read_picture("maze", data)
    assert fault in str(error.value)
