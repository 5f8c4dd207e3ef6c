import pytest

STARTERS = {
    "stdin": ("print(sum(map(int,input().split())))", "print(input())"),
    "args": ("import sys\nfor a in sys.argv[1:]:print(a[::-1])", "print('level')"),
    "none": ("for n in range(1,21):print(n*n)", "for n in range(20):print(n*n)"),
    "function": ("p=lambda a:[sum(a[:i+1])for i in range(len(a))]", "p=lambda a:a"),
}


@pytest.mark.parametrize("kind", STARTERS)
@pytest.mark.slow
def test_a_starter_generates_judges_and_fuzzes(club, kind):
    club.run("new", "2-putt", "--input", kind, expect=0)
    assert "unchanged" in club.run("generate", "2-putt", expect=0).stdout
    assert club.verdicts(*STARTERS[kind], hole="2-putt") == ["passed", "wrong"]
    (result,) = club.results("fuzz", "2-putt", "../attempt0.py", "--seconds", "0.1", "--seed", "1")
    assert result["verdict"] == "passed"


def test_a_title_stays_text(club):
    title = '"A" <b> *c* \\ é\u200d'
    club.run("new", "h", "--title", title, expect=0)
    assert club.settings()["title"] == title
    assert club.text("cases/h/README.md").startswith('# "A" \\<b\\> \\*c\\* \\\\ é\u200d\n')


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("a-b", "exists already"),
        ("A_b", "share a reference with the hole a-b"),
        ("grid", "clash with"),
        ("shapes", "clash with"),
        ("../up", "cannot name a hole"),
    ],
)
def test_a_name_that_is_taken_or_bad(club, name, message):
    club.hole("a-b", {"": ""})
    club.write("reference/grid.py", "")
    club.write("reference/shapes/square.py", "")
    assert message in club.refusal("new", name)


def test_a_failed_write_leaves_no_half_of_a_hole(club):
    club.write("golf/h", "in the way")
    (club.root / "reference").mkdir()
    assert "cannot write" in club.refusal("new", "h")


@pytest.mark.parametrize(
    ("compare", "right", "wrong"),
    [
        ("truthy", "lambda n:n**.5%1==0", "lambda n:n"),
        ("checker", "n=int(input());print(max(d for d in range(1,n)if n//d*d==n))", "print(1)"),
        ("quine", "s='s=%r;print(end=s%%s)';print(end=s%s)", "print(1)"),
    ],
)
@pytest.mark.slow
def test_a_starter_for_each_way_of_judging(club, compare, right, wrong):
    club.run("new", "h", "--compare", compare, expect=0)
    assert club.verdicts(right, wrong) == ["passed", "wrong"]
    club.run("check", expect=0)
