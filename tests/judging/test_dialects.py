"""The dialects that let code.golf's entries run unchanged."""

import json

import pytest

from support import lacking

ARGS = 'input = "args"'
WORDS = {"a 'b c'": "a\nb c\n"}


@pytest.mark.parametrize(
    ("language", "file", "source", "cases", "settings"),
    [
        ("v8", "a.js", "for(a of arguments)print(a)", WORDS, ARGS),
        ("v8", "a.js", "write(1);write(2,'\\n');print([1,[2]],3n)", {"": "12\n1,2 3\n"}, ""),
        ("v8", "a.js", "for(;s=readline();)print(s+s)", {"a\nb": "aa\nbb\n"}, ""),
        ("v8", "a.js", "var x=2;console.log([this.x,1]);y", {"": "2,1\n"}, ""),
        ("tcc", "a.c", 'main(){puts("a\nb c");}', WORDS, ARGS),
        ("php-bare", "a.php", 'for(;++$i<$argc;)echo"$argv[$i]\n"', WORDS, ARGS),
        ("php-bare", "a.php", "$x=2?>1<?=$x", {"": "12"}, ""),
    ],
)
@pytest.mark.slow
def test_lang_picks_a_dialect(course, language, file, source, cases, settings):
    course.hole("h", cases, settings)
    done = course.run(
        "judge", "h", course.write(file, source), "--lang", language, "--format", "json"
    )
    (result,) = json.loads(done.stdout)["results"]
    if result["verdict"] == "unavailable":
        lacking(language)
    assert result["verdict"] == "passed", result


@pytest.mark.slow
def test_a_dialect_is_stored_under_its_own_extension(course):
    course.hole("h", {"": "1"})
    course.run("submit", "h", course.write("a.js", "print(1)"), "--lang", "v8", "--as", "ann")
    assert course.text("golf/h/ann.v8") == "print(1)"
