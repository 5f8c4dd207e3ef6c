"""The JSON keys and CSV columns of version 0.1.0 are still there. More may be added."""

import csv
import json
import shutil

import pytest

RESULT = """hole entry language golfer bytes chars verdict passed total cpu_seconds failure
    other_failures message toolchain containment"""
FAILURE = "case origin input expected actual stderr detail hash_seed"
HUNT = "seed exhaustive search_seconds shrink_seconds"
JUDGE_COLUMNS = "hole golfer entry language bytes cases verdict"
BOARD_COLUMNS = "hole rank golfer entry language bytes chars points cpu_seconds verdict"
RIGHT = "print<>*2"


def lacks(record, *keys):
    return set(" ".join(keys).split()) - set(record)


def report(course, *words, expect):
    document = json.loads(course.run(*words, "--format", "json", expect=expect).stdout)
    assert document["format"] == 1
    return document


def columns(course, *words):
    return next(csv.reader(course.run(*words, "--format", "csv").stdout.splitlines()))


def test_holes(course):
    (hole,) = report(course, "holes", expect=0)["holes"]
    expected = {"hole": "double", "title": "A hole", "input": "stdin", "cases": 3, "entries": 0}
    assert hole.items() >= expected.items()
    assert columns(course, "holes")[:5] == list(expected)


def test_judge(course):
    course.write("a.pl", "print 2")
    (result,) = report(course, "judge", "double", "a.pl", "--all", expect=1)["results"]
    (other,) = result["other_failures"]
    assert not lacks(result, RESULT)
    assert not lacks(result["failure"], FAILURE)
    assert not lacks(other, FAILURE)
    assert (result["golfer"], other["origin"], other["expected"]) == (None, "published", "60\n")
    assert not lacks(columns(course, "judge", "double", "a.pl"), JUDGE_COLUMNS)


def test_board(course):
    course.write("golf/double/house.pl", RIGHT)
    document = report(course, "board", expect=0)
    (result,), (golfer,) = document["results"], document["golfers"]
    assert not lacks(result, RESULT, "rank points language_points unbeaten")
    expected = {"rank": 1, "golfer": "house", "points": 1000, "holes": 1, "medals": [1, 0, 0]}
    assert golfer.items() >= expected.items()
    assert not lacks(columns(course, "board"), BOARD_COLUMNS)


def test_fuzz(course):
    course.write("golf/double/house.pl", "$n=<>;print$n<40?2*$n:0")
    document = report(course, "fuzz", "double", "--keep", "--seed", "3", expect=1)
    (result,), (kept,) = document["results"], document["kept"]
    assert not lacks(result, RESULT, HUNT)
    assert not lacks(kept, "case breaks")
    assert document["seed"] == 3


def test_submit(course):
    course.write("a.pl", RIGHT)
    words = ("submit", "double", "a.pl", "--as", "house", "--seconds", "0.05")
    (result,) = report(course, *words, expect=0)["results"]
    assert not lacks(result, RESULT, HUNT, "stored new rank")


def test_review(course):
    proposed = shutil.copytree(course.root, course.root.parent / "proposed")
    course.write("golf/double/house.removed.pl", RIGHT + ";")
    course.write("../proposed/golf/double/house.pl", "print 2")
    document = report(course, "review", proposed, "--seconds", "0.05", expect=1)
    (result,), (refusal,) = document["results"], document["refused"]
    assert not lacks(result, RESULT, HUNT)
    assert "house.removed.pl" in refusal


@pytest.mark.slow
def test_doctor(course):
    document = json.loads(course.run("doctor", "--format", "json").stdout)
    assert not lacks(document, "format containment contained languages")
    assert not any(lacks(each, "name file status detail") for each in document["languages"])
    files = {language["name"]: language["file"] for language in document["languages"]}
    released = """python.py python2.py2 pypy.pypy perl.pl ruby.rb javascript.js bash.sh awk.awk
        sed.sed dc.dc lua.lua php.php c.c cpp.cpp rust.rs java.java vyxal.vy thunno2.thunno"""
    assert not lacks([name + file for name, file in files.items()], released)
