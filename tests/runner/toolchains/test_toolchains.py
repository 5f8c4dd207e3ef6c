import os
import shutil
from contextlib import closing

import pytest

from golfkit.languages.reader import read_languages
from golfkit.model.errors import GolfError, UnavailableError
from golfkit.runner.isolation import landlock, seccomp
from golfkit.runner.jobs import Containment, Input
from golfkit.runner.toolchains.discovery import discover
from golfkit.support.cache import Cache
from support import RIGHT, lacking

LANGUAGES = read_languages()


@pytest.mark.parametrize("layer", ["best", "landlock"])
@pytest.mark.parametrize("name", LANGUAGES)
def test_self_test(bench, bench_under, name, layer):
    if layer == "landlock":
        if not bench.containment.bubblewrap:
            pytest.skip("the best layers are these already")
        bench = bench_under(Containment("", landlock.abi_version(), seccomp.is_available()))
    # Getting a toolchain ready runs its echo program, and raises if that fails.
    toolchain = bench.toolchain(name)
    assert toolchain.language.echo
    assert any(map(str.isdigit, toolchain.version))


def test_the_echo_is_real(bench):
    (execution,) = bench.run(LANGUAGES["perl"].echo, "perl", [Input(b"hello\n")])
    assert execution.stdout == b"hello\n"


def test_c_takes_implicit_int_and_links_the_maths_library(course):
    source = 'n;main(){scanf("%d",&n);printf("%.f",hypot(2.*n,0.));}'
    assert course.judge(source, extension="c").ok


def test_a_compile_error_carries_the_compilers_words(course):
    result = course.judge("main(){oops}", extension="c")
    assert result.verdict == "compile-error"
    assert "oops" in result.message


def test_a_golfing_language_is_scored_in_its_code_page(course):
    result = course.judge("2×", extension="thunno")  # noqa: RUF001
    assert (result.verdict, result.size.bytes, len(result.entry.source)) == ("passed", 2, 3)


def test_a_character_outside_the_code_page_forfeits_that_score(course):
    size = course.judge("2× # ☃", extension="thunno").size  # noqa: RUF001
    assert (size.bytes, size.chars) == (9, 6)
    assert "☃" in size.note


def test_a_missing_toolchain_is_unavailable_and_no_failure(course):
    table = 'format = 1\n[cobol]\nextension = "cob"\nprogram = "no-such"\ninstall = "ask around"'
    course.write("languages.toml", table)
    course.write("golf/double/ada.cob", "x")
    assert [r["verdict"] for r in course.results("board", expect=0)] == ["unavailable"]
    course.run("generate", expect=0)
    assert "ask around" in course.run("check", expect=0).stdout


def test_a_workspace_can_add_a_language_with_other_flags(course):
    table = """format = 1
[perl-p]
extends = "perl"
extension = "plp"
run = ["{program}", "-p", "{entry}"]"""
    course.write("languages.toml", table)
    assert course.judge("$_*=2", extension="plp").ok


def test_an_interpreter_in_the_home_folder_does_not_expose_it(course, tmp_path, monkeypatch, bench):
    if bench.containment.gaps:
        lacking("a sandbox")
    home = tmp_path / "home"
    for name in ("bin", "lib"):
        (home / name).mkdir(parents=True)
    home.chmod(0o700)
    (home / "diary").write_text("private")
    shutil.copy("/bin/sh", home / "bin/mine")
    monkeypatch.setenv("HOME", str(home))
    table = 'format = 1\n[mine]\nextension = "x"\nprogram = "~/bin/mine"\nversion = []'
    course.write("languages.toml", table)
    assert course.judge(f"cat {home}/diary;read n;echo $((n*2))", extension="x").ok


def test_a_shim_is_followed_and_a_dead_one_is_passed_over(tmp_path, monkeypatch):
    real = shutil.which("perl") or lacking("Perl")
    for folder, script in (("dead", "exit 127"), ("live", f'exec {real} "$@"')):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "perl").write_text(f"#!/bin/sh\n{script}")
        (tmp_path / folder / "perl").chmod(0o755)
    with closing(Cache()) as cache:
        monkeypatch.setenv("PATH", f"{tmp_path}/dead:{tmp_path}/live")
        assert os.path.samefile(discover(LANGUAGES["perl"], cache).program, real)
        monkeypatch.setenv("PATH", f"{tmp_path}/dead")
        with pytest.raises(UnavailableError, match="golf install perl"):
            discover(LANGUAGES["perl"], cache)


def test_a_toolchain_that_fails_its_self_test_is_not_the_entrys_fault(course):
    course.write("languages.toml", 'format = 1\n[python]\necho = "1/0"')
    result = course.judge(RIGHT)
    assert result.verdict == "harness-error"
    assert "ZeroDivisionError" in result.message


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('[x]\nprogram = "x"', "`x.extension` is missing"),
        ('[x]\nprogram = "x"\nextension = "py"', "is also python's"),
        ('[x]\nprogram = "x"\nextension = "../x"', "no dot"),
        ('[perl]\nrun = "perl -p"', "must be a list"),
        ("[perl]\nrnu = []", "did you mean run"),
        ('[perl]\ncold_if = "("', "regular expression"),
    ],
)
def test_a_bad_language_table_names_the_key(course, table, message):
    with pytest.raises(GolfError, match=message):
        read_languages(course.write("languages.toml", f"format = 1\n{table}"))


def test_doctor_lists_every_language_and_the_containment(course):
    report = course.run("doctor", env={"PATH": ""}, expect=0).stdout
    assert all(f"\n{name} " in report for name in LANGUAGES)
    assert "golf install ruby" in report
    assert "\ncontainment " in report
