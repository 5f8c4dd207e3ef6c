"""Every command, flag and choice of version 0.1.0 is still understood."""

import socket
import subprocess
import sys

import pytest

from support import call_main

JUDGING = "--jobs=2 --no-cache --cold --sandbox=auto,required,off"
CLUSTER = "--cluster=tcp://{address}"
TABLES = "--format=table,json,markdown,csv,html,latex"

# For each command: its shortest arguments, its longest, and its flags with their choices.
COMMANDS = {
    "holes": ("", "", TABLES),
    "show": ("h", "h", "--case=c --expected"),
    "judge": ("h a.py", "h a.py b.py", f"--watch --all --input=i --lang=perl {TABLES} {JUDGING}"),
    "submit": (
        "h a.py --as house",
        "h a.py --as house",
        f"--label=l --seconds=0.5 --seed=1 --lang=perl --format=table,json {JUDGING}",
    ),
    "board": (
        "",
        "h i",
        "--by=bytes,chars,speed --lang=perl --golfer=house --full --update=f --check "
        f"{TABLES} {JUDGING} {CLUSTER}",
    ),
    "fuzz": (
        "h",
        "h a.py b.py",
        "--seconds=0.5 --seed=1 --exhaustive --keep --lang=perl --format=table,json "
        f"{JUDGING} {CLUSTER}",
    ),
    "squeeze": ("h a.py", "h a.py", f"--by=bytes,chars --output=f --lang=python {JUDGING}"),
    "post": ("a.py", "a.py", JUDGING),
    "solve": ("h", "h f", ""),
    "draw": ("h", "h f", "--case=c --frame=1 --output=f.svg"),
    "bench": ("", "h i", f"--lang=perl --rounds=3 --save=n --compare=n {JUDGING}"),
    "new": ("h", "h", "--input=stdin,args,none,function --title=t"),
    "import": ("h f", "h f", "--first=2 --replace --title=t --credit=c --url=https://example.org"),
    "generate": ("", "h i", ""),
    "check": ("", "h i", f"{JUDGING} {CLUSTER}"),
    "review": ("d", "d", f"--seconds=0.5 --format=table,json,markdown {JUDGING}"),
    "site": ("d", "d", f"--hide-code --title=t {JUDGING} {CLUSTER}"),
    "doctor": ("", "", f"--format=table,json {JUDGING}"),
}


@pytest.fixture(scope="module")
def address():
    """A port of our own, in case a command should ever dial before it opens the workspace."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield "{}:{}".format(*held.getsockname())


def spellings(flags):
    for flag in flags.split():
        name, _, choices = flag.partition("=")
        if choices:
            yield from ([name, choice] for choice in choices.split(","))
        else:
            yield [name]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_its_arguments_and_flags(command, tmp_path, address):
    shortest, longest, flags = COMMANDS[command]
    flags = flags.format(address=address)

    def is_understood(*words):
        # With no workspace, a command stops as soon as it has read its words.
        done = call_main([command, *words, "--root", "nowhere"], tmp_path, "")
        assert done.returncode == 2
        return "usage:" not in done.stderr

    assert not is_understood(*shortest.split(), "--no-such-flag")
    assert is_understood(*shortest.split())
    assert [f for f in spellings(flags) if not is_understood(*longest.split(), *f)] == []
    assert is_understood(*longest.split())


def test_init_and_the_top_level_flags(course):
    source = "git+https://example.org/golfkit"
    course.run("init", "../made", "--empty", "--install-from", source, expect=0)
    workflow = course.root.parent / "made/.github/workflows/golf.yml"
    assert source in workflow.read_text()
    assert course.run("--version", expect=0).stdout.startswith("golfkit ")
    for flag in ("-h", "--help"):
        assert "judge" in course.run(flag, expect=0).stdout


@pytest.mark.slow
def test_the_pytest_flags(course):
    course.write("golf/double/house.pl", "print 2")
    course.write("../elsewhere/pytest.ini", "")
    words = ["-m", "pytest", "--golf", "--golf-root", course.root, "-k", "house"]
    done = subprocess.run(
        [sys.executable, *words],
        cwd=course.root.parent / "elsewhere",
        capture_output=True,
        text=True,
    )
    assert "1 failed" in done.stdout
