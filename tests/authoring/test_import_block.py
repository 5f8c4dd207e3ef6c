import json
from pathlib import Path
from random import Random

import pytest

from golfkit import GolfError
from golfkit.authoring.importers.problem import Reading
from golfkit.authoring.importers.source import read_file
from golfkit.rules.inputs import validate
from support import call_main


def read(text, **flags):
    return read_file(text, Path("block.txt"), Reading(**flags), None)


def values(text, **flags):
    return [(json.loads(c.input), json.loads(c.output)) for c in read(text, **flags).cases]


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        ("[1, 2, 3] -> 6\n[]        -> 0", [([[1, 2, 3]], 6), ([[]], 0)]),
        ("(1,2) → True", [([[1, 2]], True)]),
        ("80 -> Truthy\n4  -> Falsy", [([80], True), ([4], False)]),
        ("\"abc\", 2 => \"abcabc\"\n'x', 0   => ''", [(["abc", 2], "abcabc"), (["x", 0], "")]),
        ("3 4 -> 7   # a comment -> 8", [([3, 4], 7)]),
        ("1 -> 0.3333...", [([1], 0.3333)]),
        (
            "hello -> olleh\n -> \nit's -> s'ti",
            [(["hello"], "olleh"), ([""], ""), (["it's"], "s'ti")],
        ),
        ("Truthy:\n4\n9\nFalsy:\n5", [([4], True), ([9], True), ([5], False)]),
        ("**Truthy test cases**\n'a' // so\n## Falsey\n'b'", [(["a"], True), (["b"], False)]),
        ('"a -> b # c" -> "=>"', [(["a -> b # c"], "=>")]),
        ("Input -> Output\n\nab -> c d", [(["ab"], "c d")]),
        ("size, rate => cost\n1, 2 => 3\n4, 5 => 6", [([1, 2], 3), ([4, 5], 6)]),
        ("input -> tupni\nab -> ba", [(["input"], "tupni"), (["ab"], "ba")]),
        ("## Test cases\n```text\n1->-1\n```", [([1], -1)]),
        ("    1 --> 2\n\t3 ==> 4,", [([1], 2), ([3], 4)]),
        ("| n | a(n) |\n|---|---|\n| `1` | `[2]` |", [([1], [2])]),
        ("Input    Output\n1 2      3", [([1, 2], 3)]),
        ("Input: [1]\nOutput: 2\n\nInput: []\nOutput: None", [([[1]], 2), ([[]], None)]),
        ("[[1,2],\n [3,4]] -> [[1],\n [2]]", [([[[1, 2], [3, 4]]], [[1], [2]])]),
        ('[1 -2] ["a" "b"] -> {"k": true}', [([[1, -2], ["a", "b"]], {"k": True})]),
        ('{"a": 1} -> 1', [([{"a": 1}], 1)]),
        ("\u201ca b\u201d,\xa0\u22121 -> +2 (it's even)", [(["a b", -1], 2)]),
        ("1 -> 1\n2 -> 1, 2", [([1], [1]), ([2], [1, 2])]),
        ("f(1, 2) -> 3", [([1, 2], 3)]),
        ("#f00 -> # #\n007 -> 00", [(["#f00"], "# #"), (["007"], "00")]),
    ],
)
def test_blocks_as_people_type_them(text, cases):
    assert values(text) == cases


@pytest.mark.parametrize(
    ("text", "line", "flag", "first"),
    [
        ("1 -> 1\n1 2 3 -> 6", 2, {"arguments": "list"}, [[1]]),
        ("1, 2 -> 3\n1 -> 1", 1, {"arguments": "split"}, [1, 2]),
        ("\na b -> 2", 2, {"arguments": "text"}, ["a b"]),
        ("101 -> 2\n011 -> 2", 1, {"arguments": "text"}, ["101"]),
        ("() -> 1\n(() -> 0", 2, {"arguments": "text"}, ["()"]),
        ("Truthy: 2, 3\nFalsy: 4, 6", 1, {"arguments": "cases"}, [2]),
        ("1 -> 2\n3 -> a -> b", 2, {"arrow": "first"}, [1]),
        ("1 = 2\n3 = 4", 1, {"arrow": "="}, [1]),
    ],
)
def test_a_doubt_names_its_line_and_the_flag_that_settles_it(text, line, flag, first):
    ((name, value),) = flag.items()
    with pytest.raises(GolfError, match=rf"block.txt, line {line}: .*--{name} {value}"):
        read(text)
    case = next(iter(read(text, **flag).cases))
    assert case.input in (f"{json.dumps(first)}\n", f"{first[0]}\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 -> 2\n3 4", "has no arrow"),
        ("1 -> 2\n[1, 2 -> 3", "not a JSON or Python literal"),
        ("1 -> [2]\n2 -> [3", "not a JSON or Python literal"),
        ("1 -> 2\n3 ->", "no output"),
        ("1 -> 2\n-> 3", "empty input"),
        ("1 -> 2\n3 -> 1,234", "remove its commas"),
        ("1 -> Truthy\n2 -> 7", "neither Truthy nor Falsy"),
        ('"a" -> 2\n"\\ud800" -> 3', "surrogate"),
    ],
)
def test_a_bad_block_gets_its_line_the_cause_and_the_forms(club, text, cause):
    message = club.refusal("import", "h", club.source("block.txt", text))
    assert "block.txt, line 2: " in message
    assert cause in message
    assert "[1, 2, 3] -> 6" in message


def test_two_answers_for_one_input_name_both_lines(club):
    message = club.refusal("import", "h", club.source("block.txt", "1 -> 2\n\n1 -> 3"))
    assert "line 3 has the input of ../sources/block.txt, line 1" in message


def test_a_block_has_a_size_limit(club):
    assert "1 MiB" in club.refusal("import", "h", club.source("block.txt", "1 -> 2\n" * 160_000))


def test_from_a_page_to_a_verdict_in_two_commands(tmp_path):
    (tmp_path / "a.py").write_text("lambda s,n:s*n")
    assert call_main(["import", "h", "-"], tmp_path, "1 -> 2\nwhat").returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == ["a.py"]
    done = call_main(["import", "h", "-"], tmp_path, '\ufeff"ab", 2 => "abab"\r\n')
    assert 'line 1 is read as f("ab", 2) -> "abab"' in done.stdout
    assert "passed" in call_main(["judge", "h", "a.py"], tmp_path, "").stdout


def test_a_folder_of_other_work_is_not_made_a_workspace(tmp_path):
    (tmp_path / "thesis").mkdir()
    assert "golf init" in call_main(["import", "h", "-"], tmp_path, "1 -> 2").stderr
    assert not (tmp_path / "cases").exists()


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("3 4 -> 7", ["lambda a,b:a+b", "print(int(input())+int(input()))"], "lambda a,b:a"),
        ("Truthy:\n4\nFalsy:\n5", ["lambda n:n-5", "print(input()<'5')"], "lambda n:n"),
        ("1 -> 0.3333\n3 -> 1", ["lambda n:n/3"], "lambda n:n/3+.001"),
        ("2 -> 2\n3 -> Fizz", ["lambda n:n%3or'Fizz'", "lambda n:n%3and'2'or'Fizz'"], "str"),
        ("1 -> 0\n3 -> 0 1 2", ["range", "print(*range(int(input())))"], "lambda n:0"),
    ],
)
@pytest.mark.slow
def test_the_hole_takes_both_forms(club, text, right, wrong):
    club.bring("block.txt", text)
    assert club.verdicts(*right, wrong) == ["passed"] * len(right) + ["wrong"]


def test_a_tuple_gets_a_notice_of_its_other_reading(club):
    assert "--arguments split" in club.bring("block.txt", "(1,2) -> 3").stderr
    assert values("(1,2) -> 3", arguments="split") == [([1, 2], 3)]


def test_a_block_joins_a_hole_of_programs_as_it_is_written(club):
    club.hole("h", {"1 2\n": "3\n"})
    club.bring("block.txt", "4 5 -> 9")
    assert club.published()["test-1"] == ("4 5\n", "9\n")


@pytest.mark.parametrize("name", ["song.txt", "song.out"])
def test_a_lone_output_makes_a_hole_with_no_input(club, name):
    assert "there is no input" in club.bring(name, "1\n2\nFizz\n").stdout
    assert club.settings()["input"] == "none"
    assert club.verdicts("print('1\\n2\\nFizz')", "print(1)") == ["passed", "wrong"]


def test_each_file_makes_a_hole_or_none_does(club):
    task = json.dumps({"train": [{"input": [[1]], "output": [[2]]}]})
    files = {"task001.json": task, "two words.txt": "1 -> 2", "README.md": "Tasks"}
    bad = club.source("bad", files | {"z.json": "{"})
    assert "z.json" in club.refusal("import", "--each", bad)
    club.run("import", "--each", club.source("good", files), expect=0)
    club.run("import", "arc", "../sources/good", "--each", expect=0)
    holes = {path.name for path in (club.root / "cases").iterdir()}
    assert holes == {"task001", "two-words", "arc-task001", "arc-two-words"}


def random_value(rng, depth=2):
    kind = rng.randrange(5 if depth else 3)
    if kind < 2:
        return rng.choice([rng.randint(-999, 99), rng.randint(1, 99) / 8, True, None])
    if kind == 2:
        pieces = ["a", " ", "->", "=>", "#", ",", "'", '"', "\\", "[", "(", "é", "\n", "//", "`"]
        return "".join(rng.choices(pieces, k=rng.randrange(5)))
    return [random_value(rng, depth - 1) for _ in range(rng.randrange(3))]


def test_any_values_survive_any_spelling():
    rng = Random(1)
    for _ in range(400):
        arity = rng.randint(1, 3)
        cases = [([random_value(rng) for _ in range(arity)], random_value(rng)) for _ in "123"]
        spell, comma = rng.choice([repr, json.dumps]), rng.choice([", ", " "])
        arrow, tail = rng.choice(["->", " => ", "\t→ "]), rng.choice(["", "  # it's -> so", "\n"])
        text = "\n".join(f"  {comma.join(map(spell, a))}{arrow}{spell(b)}{tail}" for a, b in cases)
        assert values(text) == cases, text


def test_any_text_gives_valid_cases_or_a_message():
    rng, accepted = Random(2), 0
    pieces = [
        *"[](){},:|#\"'`\\\n\n\t  -.0179e\0é",
        "->",
        " -> ",
        "Truthy:",
        "Input:",
        "1e999",
        "ab",
    ]
    for _ in range(3000):
        text = "1 -> 2\n" * rng.randrange(2) + "".join(rng.choices(pieces, k=rng.randrange(12)))
        way = rng.choice(["", "", "split", "list", "text", "cases"])
        try:
            problem = read(text, kind="block", arguments=way)
        except GolfError as error:
            assert "block.txt, line " in str(error)  # noqa: PT017
        else:
            accepted += 1
            for case in problem.cases:
                validate(problem.settings, case)
    assert accepted > 200
