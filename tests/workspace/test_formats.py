import re
from pathlib import Path
from random import Random

import pytest

from golfkit import GolfError
from golfkit.model.holes import Case, Comparison, Origin, Settings
from golfkit.rules.compare import matches
from golfkit.workspace.casefile import format_case_file, parse_case_file
from golfkit.workspace.settings import read_settings

PIECES = [*"ab \t\n\n\r\"'\\#é\0\x7f\x85\xa0\u2028\ufeff😀", '"""', "\r\n", " \n", "\\\n"]
EDITORS = {
    "none": lambda text: text,
    "CRLF and a BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "trimming": lambda text: re.sub(r"[^\S\n]+$", "", text, flags=re.MULTILINE).rstrip(),
}


@pytest.mark.parametrize("editor", EDITORS)
def test_any_case_survives_being_written_and_edited(editor):
    rng = Random(1)

    def text():
        return "".join(rng.choices(PIECES, k=rng.randrange(9)))

    cases = tuple(Case(f"{n}{text()}", text(), text(), text(), Origin.FOUND) for n in range(1000))
    saved = EDITORS[editor](format_case_file(cases)).encode()
    assert parse_case_file(saved, Path(), Origin.FOUND).cases == cases


def test_a_board_is_written_as_a_board():
    assert '"""\n ..\n#.\n"""' in format_case_file([Case("a", " ..\n#.\n", "1\n")])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"title = 'x'", "`format` must be 1"),
        (b"format = 2\nnovel = 1", "upgrade golfkit"),
        (b"format = 1", "`title` is missing"),
        (
            b"format = 1\ntitle = 'x'\nsecond = 1",
            "`second` is not a known key; did you mean seconds",
        ),
        (b"format = 1\ntitle = 'x'\nseconds = '5'", "`seconds` must be a number"),
        (b"format = 1\ntitle = 'x'\nseconds = nan", "`seconds` must be a number"),
        (b"format = 1\ntitle = 'x'\nmemory_mib = 99.5", "whole number"),
        (b"format = 1\ntitle = 'x'\ncompare = 'fuzzy'", "must be one of trimmed"),
        (b"format = 1\ntitle = 'x'\ntolerance = 1", 'needs `compare = "numbers"`'),
        (b"format = 1\ntitle = 'x'\nfunction = 'f(x)'", "must name the function"),
        (b"format = 1\ntitle = 'x'\nfunction = 'f'", "among the `forms`"),
        (b"format = 1\ntitle = 'x'\nforms = ['snippet']", "`forms` must be"),
        (b"format = 1\ntitle = 'x'\nforms = []", "`forms` must be"),
        (b"format = 1\ntitle = 'x'\nforbid = '[0-9'", "`forbid` is not a regular expression"),
        (b"format = 1\ntitle = 'x'\ntotal_seconds = -1", "`total_seconds` must be a number"),
        (b"format = 1\ntitle = 'x'\ninput = 'function'\ncompare = 'quine'", "on a function hole"),
        (b"format = 1\ntitle = 'x'\ncompare = 'quine'\nignore_case = true", "cannot go with"),
        (
            b"format = 1\ntitle = 'x'\ncompare = 'json'\ntolerance = 0\nrelative_tolerance = 0",
            "cannot go with `tolerance`",
        ),
        (b"format = 1\ntitle = 'x'\nlanguage_seconds.pyton = 9", "did you mean python"),
        (b"format = 1\ntitle = x", "not valid TOML.*line 2"),
        (b"format =\xc2\xa01", r"format =\\xa01"),
        (b"format = 1\ntitle = 'caf\xe9'", "line 2: not UTF-8"),
    ],
)
def test_bad_settings_name_the_file_and_the_fault(tmp_path, content, message):
    (tmp_path / "hole.toml").write_bytes(content)
    with pytest.raises(GolfError, match=f"hole.toml.*{message}"):
        read_settings(tmp_path / "hole.toml", ["python"])


@pytest.mark.parametrize(
    ("expected", "actual", "verdict"),
    [
        ("0.1", "0.4", True),
        ("0.1", "0.41", False),
        ("100", "130", True),
        ("100", "131", False),
        ("1e999", "1e9999", False),
        ("1", "1e999999", False),
        ("10", "1_0", False),
        ("1", "1 1", False),
        ("1 1", "1", False),
        ("0", "-.0", True),
    ],
)
def test_the_tolerance_is_exact_and_relative_above_one(expected, actual, verdict):
    settings = Settings("", compare=Comparison.NUMBERS, tolerance=0.3)
    assert matches(settings, expected.encode(), actual.encode()) == verdict


@pytest.mark.parametrize(
    ("actual", "verdict"),
    [
        ("b\n\na\n", True),
        ("b\na\n\n", True),
        ("b\na\n\n\n", True),
        ("b\na\n", False),
        ("\n\nb\na", False),
    ],
)
def test_an_empty_line_may_come_anywhere_when_order_is_free(actual, verdict):
    settings = Settings("", compare=Comparison.UNORDERED)
    assert matches(settings, b"\na\nb\n", actual.encode()) == verdict
