"""Inputs as people save them, and the message for each way that one can be wrong."""

import re

import pytest

from reference import a217010, monkey_cube, monkey_map, traveling_o
from reference.monkey.layouts import EXAMPLE, lay_out

BOARD = "  .#\n  ..\n........\n.....#..\n  ..\n  ..\n"
NOTES = BOARD + "\n10R5L3\n"

MESSES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\N{BYTE ORDER MARK}" + text,
    "no-final-newline": lambda text: text.rstrip("\n"),
    "blanks-at-line-ends": lambda text: text.replace("\n", "  \t \n"),
    "empty-lines": lambda text: "\n \n" + text.replace("\n\n", "\n\n \n\n") + "\n\n",
    "lower-case": str.lower,
    "leading-zeros": lambda text: text.replace("10", "0" * 5000 + "10"),
    "space-before-number": lambda text: text.replace("10", "  10"),
}

integer_holes = pytest.mark.parametrize("hole", [traveling_o, a217010], ids=["o", "a217010"])
monkey_holes = pytest.mark.parametrize("hole", [monkey_map, monkey_cube], ids=["map", "cube"])


def refused(function, text, message):
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        function(text)
    return str(caught.value)


@pytest.mark.parametrize("mess", MESSES)
@pytest.mark.parametrize(
    ("hole", "clean"),
    [(traveling_o, "10\n"), (a217010, "10\n"), (monkey_map, NOTES), (monkey_cube, NOTES)],
    ids=["o", "a217010", "map", "cube"],
)
def test_a_messy_input_is_as_good_as_a_clean_one(hole, clean, mess):
    messy = MESSES[mess](clean)
    assert hole.solve(messy) == hole.solve(clean)
    assert hole.tidy(messy) == clean


@integer_holes
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n\n", "the input is empty"),
        ("0\n", "line 1, column 1: the number must be at least 1"),
        ("\n -3\n", "line 2, column 2: the number must be at least 1"),
        ("seven\n", "line 1, column 1: found 's', but a whole number has only the digits"),
        ("1_0\n", "line 1, column 2: found '_'"),
        ("1.5\n", "line 1, column 2: found '.'"),
        ("1\N{ARABIC-INDIC DIGIT THREE}\n", "line 1, column 2: found"),
        ("5\x1b[2J\n", r"line 1, column 2: found '\x1b'"),
        ("1 2\n", "line 1, column 3: expected one number and nothing after it"),
        ("1\n\n2\n", "line 3, column 1: expected one number"),
        pytest.param("9" * 5000, "the number is past the limit", id="5000-digits"),
        pytest.param("9" * 10**6, "longer than the limit of 100,000 characters", id="a-megabyte"),
    ],
)
def test_a_bad_number(hole, text, message):
    refused(hole.solve, text, message)
    refused(hole.tidy, text, message)


def test_numbers_just_past_each_limit():
    refused(traveling_o.solve, "10000001", "past the limit of 10,000,000")
    refused(traveling_o.tidy, "2001", "past the limit of 2,000 for entries")
    refused(a217010.solve, "1" + "0" * 1000, "past the limit of 1,000 digits")
    refused(a217010.tidy, "10001", "past the limit of 10,000 for entries")


@monkey_holes
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "the input is empty"),
        (BOARD, "no path: the input ends with a row of the board, on line 6"),
        ("10R5\n", "line 1, column 1: no board"),
        (BOARD + "10R5\n", "line 7, column 1: expected an empty line between"),
        (NOTES + "R5\n", "line 9, column 1: the path must be one line"),
        ("\n" + NOTES.replace("  ..", "\t..", 1), "line 3, column 1: found a tab, but a board"),
        (NOTES.replace("#", "O", 1), "line 1, column 4: found 'O', but a board holds only"),
        (NOTES.replace("\n", "\n\n", 1), "line 2, column 1: an empty line splits the board"),
        (NOTES.replace(".#", "##", 1), "line 1, column 3: the top row has no open tile"),
        (BOARD + "\n10U5\n", "line 8, column 3: found 'U', but a path holds only"),
        (BOARD + "\n10 R5\n", "line 8, column 3: found a space"),
        (BOARD + "\n1\N{ARABIC-INDIC DIGIT THREE}\n", "line 8, column 2: found"),
        (" " + NOTES.replace("\n", "\n "), "line 1, column 1: every line is indented"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_bad_notes(hole, text, message):
    refused(hole.solve, text, message)
    refused(hole.tidy, text, message)


@monkey_holes
def test_notes_past_each_limit(hole):
    refused(hole.solve, "." * 5001 + "\n\n1", "column 5001: the board is past the limit of 5,000")
    refused(hole.solve, ".\n" * 5001 + "\n1", "line 5001, column 1: the board is past the limit")
    refused(hole.solve, ".\n\n" + "1R" * 500_001, "the path is past the limit of 1,000,000")
    refused(hole.solve, ".\n" * 100_001, "longer than the limit of 100,000 lines")
    refused(hole.solve, "." * 30_000_001, "longer than the limit of 30,000,000 characters")


def test_a_cube_past_the_largest_side():
    rows = [row for row in ("." * 1001, "." * 4004, "." * 1001) for _ in range(1001)]
    refused(monkey_cube.solve, "\n".join(rows) + "\n\n1", "side of 1,001 is past the limit")


@pytest.mark.parametrize(
    ("board", "place", "cause"),
    [
        (".....", "", "its number of tiles, 5, is not that of six equal squares"),
        ("......", "line 1, column 5: ", "this face lands on another"),
        (".\n.... .", "line 2, column 6: ", "this face is not joined to the first"),
        ("\n" + BOARD[1:], "line 2, column 1: ", "a face of side 2 lacks a tile here"),
    ],
)
def test_a_board_that_does_not_fold(board, place, cause):
    message = f"{place}the board does not fold into a cube: {cause}"
    refused(monkey_cube.solve, f"{board}\n\n1\n", message)
    refused(monkey_map.tidy, f"{board}\n\n1\n", message)


def test_lost_leading_spaces_are_named_as_the_likely_cause():
    board = "\n".join(lay_out(EXAMPLE, 4).rows)
    for pasted in (board.lstrip(), board.replace(" ", "")):
        refused(monkey_cube.solve, pasted + "\n\n1\n", "were leading spaces lost in pasting?")
        with pytest.warns(UserWarning, match="were leading spaces lost in pasting"):
            assert monkey_map.solve(pasted + "\n\n1\n")
    assert "spaces" not in refused(monkey_cube.solve, " .\n.....\n\n1\n", "does not fold")


@monkey_holes
@pytest.mark.parametrize(
    ("text", "promise"),
    [
        ("\n".join(lay_out(EXAMPLE, 51).rows) + "\n\n1", "the side must be at most 50"),
        (" .\n ....\n .\n\n1", "some row must start in column 1"),
        (BOARD + "\n1LL1", "numbers and turns must alternate"),
        (BOARD + "\n1LLL1", "numbers and turns must alternate"),
        (BOARD + "\nR1", "numbers and turns must alternate"),
        (BOARD + "\n1R", "numbers and turns must alternate"),
        (BOARD + "\n" + "1R" * 2001 + "1", "the path must have at most 2,001 numbers"),
        (BOARD + "\n201", "each number must be at most 200"),
        (BOARD + "\n" + "200R" * 300 + "1", "the numbers must add up to at most 60,000"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_notes_that_entries_need_not_handle(hole, text, promise):
    refused(hole.tidy, text, f"outside the range for entries: {promise}")
