import pytest

from golfkit.authoring.importers.source import read_problem
from golfkit.model.errors import GolfError
from golfkit.model.holes import Limits

DATA = {
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "0.333333333\n",
    "data/secret/g/1.in": "6\n",
    "data/secret/g/1.ans": "2.000000000\n",
    "data/invalid_input/1.in": "x\n",
    "attachments/tool.in": "",
}
LEGACY = """\
name: 007
author: The jury
source: Practice round
source_url: https://example.org/round
license: cc0
validator_flags: case_sensitive float_tolerance 1e-4
limits:
  memory: 1024
"""
CURRENT = """\
problem_format_version: 2025-09
type: [pass-fail]
name: {sv: Tredjedel, en: Third}
credits:
  authors: [The jury <jury@example.org>, {name: The club}]
source: [{name: Practice round, url: "https://example.org/round"}]
limits: {time_limit: 1.5, output: 8, code: 64}
"""


@pytest.fixture
def read(club):
    return lambda files: read_problem(club.root / club.source("third", DATA | files))


def test_a_legacy_package(club):
    done = club.bring("third", DATA | {"problem.yaml": LEGACY, ".timelimit": "2.0\n"})
    assert done.stderr == ""
    assert list(club.published()) == ["sample/1", "secret/g/1"]
    assert club.settings() == {
        "format": 1,
        "title": "007",
        "credit": "Practice round; by The jury; licence: cc0",
        "url": "https://example.org/round",
        "compare": "numbers",
        "tolerance": 1e-4,
        "seconds": 2,
        "memory_mib": 1024,
    }
    programs = ("print(int(input())/3)", "print(int(input())*.333)")
    assert club.verdicts(*programs) == ["passed", "wrong"]


def test_a_current_package(read):
    group = "output_validator_args: [float_tolerance, 1e-3]"
    groups = {f"data/{name}/test_group.yaml": group for name in ("sample", "secret")}
    settings = read({"problem.yaml": CURRENT} | groups).settings
    assert (settings.title, settings.url) == ("Third", "https://example.org/round")
    assert settings.credit == "Practice round; by The jury, The club"
    assert (settings.compare, settings.tolerance) == ("numbers", 1e-3)
    assert settings.limits == Limits(1.5, 512, 8192, 64)


def test_a_folder_of_the_data_keeps_the_packages_rules(club):
    package = club.root / club.source("third", DATA | {"problem.yaml": LEGACY})
    problem = read_problem(package / "data/sample")
    assert [case.name for case in problem.cases] == ["sample/1"]
    assert problem.settings.compare == "numbers"


@pytest.mark.parametrize(
    ("files", "compare", "notice"),
    [
        ({"problem.yaml": ""}, "tokens", "letter case counts"),
        ({"problem.yaml": "validator_flags: space_change_sensitive"}, "exact", "letter case"),
        ({"problem.yaml": "validator_flags: float_absolute_tolerance 1"}, "numbers", "relative"),
        ({"problem.yaml": "validator_flags: sorted"}, "tokens", "`sorted` is not used"),
        ({"problem.yaml": "validation: custom"}, "tokens", "validator of its own"),
        ({"problem.yaml": "", "output_validator/v.py": ""}, "tokens", "validator of its own"),
        ({"output_validators/v.py": ""}, "trimmed", "validator of its own"),
        (
            {
                "problem.yaml": "",
                "data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1e-6",
            },
            "numbers",
            "flags differ",
        ),
    ],
)
def test_each_difference_from_the_packages_judging_is_told(read, caplog, files, compare, notice):
    assert read(files).settings.compare == compare
    assert notice in caplog.text


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": "validation: custom interactive"}, "`interactive`"),
        ({"problem.yaml": "type: [scoring, multi-pass]"}, "`multi-pass`"),
        ({"problem.yaml": "name: A\nlimits: a: b"}, "line 2: not valid YAML"),
        ({"problem.yaml": "limits: {memory: lots}"}, "`limits.memory` must be"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "followed by a number"),
        ({"problem.yaml": "", "data/sample/1.yaml": "args: [-v]"}, "arguments or files"),
    ],
)
def test_a_package_that_cannot_be_a_hole(read, files, message):
    with pytest.raises(GolfError, match=message):
        read(files)
