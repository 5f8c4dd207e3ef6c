"""A workspace that version 0.1.0 stored opens whole, and is judged as that version judged it.

It has every kind of input, comparison and case file, and a languages.toml with every key.
data/board.json is what 0.1.0's `golf board` said of it.
"""

import json
import tomllib
from pathlib import Path

import pytest

from golfkit import Workspace
from support import lacking, snapshot

BOARD = json.loads((Path(__file__).parent / "data/board.json").read_text())
# 0.1.0 said compile-error here, which blamed the entry for what its language cannot do.
CORRECTED = {("reverse", "house.mysh"): {"verdict": "ineligible"}}


def stored_files(workspace):
    return {path: data for path, data in snapshot(workspace.root).items() if path.suffix != ".pyc"}


@pytest.mark.slow
def test_the_board_is_the_same_and_nothing_is_rewritten(released):
    before = stored_files(released)
    results = released.results("board", expect=0)
    if missing := {result["language"] for result in results if result["verdict"] == "unavailable"}:
        lacking(", ".join(missing))

    found = {(r["hole"], r["entry"]): {key: r[key] for key in BOARD[0]} for r in results}
    recorded = {(r["hole"], r["entry"]): r for r in BOARD}
    assert found == {key: result | CORRECTED.get(key, {}) for key, result in recorded.items()}
    assert stored_files(released) == before


def test_every_stored_case_is_read(released):
    workspace = Workspace(released.root)
    assert sorted(workspace.hole_names()) == sorted({result["hole"] for result in BOARD})
    for name in workspace.hole_names():
        stored = {
            key: (case["input"], case["output"], case.get("note", ""))
            for origin in ("published", "golden", "found")
            for path in released.root.glob(f"cases/{name}/{origin}.toml")
            for key, case in tomllib.loads(path.read_text())["cases"].items()
        }
        cases = workspace.hole(name).cases()
        assert stored
        assert {case.name: (case.input, case.output, case.note) for case in cases} == stored


def test_its_references_still_give_its_golden_cases(released):
    before = stored_files(released)
    released.run("generate", "sum", "running", expect=0)
    assert stored_files(released) == before


def test_its_regression_check_holds(released):
    for failing in ("crash", "long", "loud"):
        (released.root / f"golf/sum/house.{failing}.pl").unlink()
    report = released.run("check", "sum", "running", expect=0).stdout
    assert "found cases: 1 of 1" in report
    assert "wrong programs: 1 of 1" in report
