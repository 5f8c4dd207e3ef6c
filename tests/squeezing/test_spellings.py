import subprocess
import sys
from random import Random

import pytest

from golfkit.squeezing.candidates import Candidate
from golfkit.squeezing.python.annealing import Walk
from golfkit.squeezing.python.code import Code, read
from golfkit.squeezing.python.rewrites import IDIOMS, rewrites, workable
from golfkit.squeezing.python.spacing import tightened
from golfkit.squeezing.python.template import Template
from golfkit.squeezing.rewriting import Rewriter
from support import REPOSITORY

EXAMPLES = {
    "no spare spaces or comments": ("x = 1 if a else 0 or 'a  b' # c\n", "x=1if a else 0 or'a  b'"),
    "no spare parentheses": ("x=(a*b)+(c-d)*(e)", "x=a*b+(c-d)*e"),
    "no main()": ("def m():\n a()\n if b:\n  c\nm()", "a()\nif b:\n c"),
    "; for an indent": ("for a in b:\n c\n d", "for a in b:c;d"),
    "lambda for def": ("def f(a,b=1):return a,b", "f=lambda a,b=1:(a,b)"),
    "open(0) for sys.stdin": ("sys.stdin.read()", "open(0).read()"),
    "no unused import": ("import os\nimport re\nre.x", "import re\nre.x"),
    "import*": ("import math\nmath.e+math.pi", "from math import*\ne+pi"),
    "x+=y for x=x+y": ("x=x%(a+b)", "x%=a+b"),
    "a+=x, for a.append(x)": ("a.append((b,c))", "a+=(b,c),"),
    "a=b=0 for a=0;b=0": ("a=0\nb=0", "a=b=0"),
    "no variable that is read once": ("a=b+c\nprint(a*2)", "print((b+c)*2)"),
    "[0]*n for range(n)": ("for _ in range(n):a", "for _ in[0]*n:a"),
    "[*x] for list(x)": ("a=list(b)", "a=[*b]"),
    "print(*x) for ' '.join": ("print(' '.join(map(str,a)))", "print(*a)"),
    "1 for True, .5 for 0.5": ("while True:a", "while 1:a"),
    "no 0 in range(0,n) or x[0:n]": ("a[0:n]", "a[:n]"),
    "if x for if x!=0": ("if a%2!=0:b", "if a%2:b"),
    "x>1 for x>=2": ("a>=2", "a>1"),
    "a<b<c for a<b and b<c": ("a<b and b<=c", "a<b<=c"),
    "[b,a][c] for a if c else b": ("x=a if b<c else d", "x=[d,a][b<c]"),
    "-~n for (n+1)": ("(n+1)*2", "-~n*2"),
    "one-letter names": ("total=1\nprint(total)", "a=1\nprint(a)"),
    "python-minifier": ("def f(a:int):'Doc';return a", "def f(a):return a"),
    "an alias for a repeated name": ("print(print(print()))", "a=print\na(a(a()))"),
}

TRICKY = b"""
import re
total=0;seen={}
def outer(items,step=2,*more,**named):
    global total
    def inner(item,step=step):
        return item*step+len(more)
    squares=[(last:=inner(item))+1 for item in items if item not in(3,4)or 0 or 10 and item]
    for index,item in enumerate(squares):
        total+=index*item//3*2
        seen[item]=lambda item=item:item-1<index
    return last,f"{step}:{len(items)}",named
class Box:
    size=4
    def area(self):return self.size**2
words=re.findall("[a-z]+",'to be "or" not')
print(outer(range(9),step=3,x=1),total,[f()for f in seen.values()],Box().area())
print(words+["z"],"a"+words[0],0x1f if words else 0,eval("total+1"),1 .real,not not words)
"""


def test_every_rewrite_has_an_example():
    assert [rewrite.name for rewrite in rewrites("")] == list(EXAMPLES)


@pytest.mark.parametrize("rewrite", rewrites("f"), ids=lambda rewrite: rewrite.name)
def test_a_rewrite_does_what_its_name_says(rewrite):
    before, after = EXAMPLES[rewrite.name]
    assert after.encode() in rewrite.apply(before.encode())


def own_programs():
    paths = sorted([*REPOSITORY.glob("golf/*/*.py"), *REPOSITORY.glob("cases/*/wrong/*.py")])
    return [path.read_bytes() for path in paths]


def test_tightening_never_changes_the_tree():
    sources = [*own_programs(), *(p.read_bytes() for p in REPOSITORY.glob("reference/*.py"))]
    for code in filter(None, map(read, sources)):
        assert Code(tightened(code)).meaning == code.meaning


@pytest.mark.slow
def test_every_idiom_copes_with_real_programs():
    codes = list(filter(None, map(workable, [TRICKY, *own_programs()])))
    edited = [code.edited(e) for code in codes for idiom in IDIOMS.values() for e in idiom(code)]
    assert sum(read(source) is not None for source in edited) > 0.95 * len(edited) > 100


def test_any_spelling_prints_the_same(tmp_path):
    template, paths = Template(workable(TRICKY), "", reorders=True), []
    walk = Walk(template, template.first, Random(1))
    texts = [TRICKY, *(template.text(walk.wander(40)) for _ in range(200))]
    for number, text in enumerate(texts):
        paths.append(tmp_path / f"{number}.py")
        paths[-1].write_bytes(text)
    runner = "import sys\nfor p in sys.argv[1:]:exec(open(p).read(),{})"
    printed = subprocess.check_output([sys.executable, "-Wignore", "-c", runner, *paths], text=True)
    assert printed.splitlines() == printed.splitlines()[:2] * len(texts)
    assert len(set(texts)) == len(texts)


def test_a_wrong_rewrite_is_dropped_and_the_rest_are_kept():
    def passes(candidate):
        return b"append" in candidate.source

    start = Candidate(b"a.append( (n + 1) * 2 )\nprint(list(a))\n")
    best = Rewriter(rewrites(""), len).shorten(start, passes, seconds=60)
    assert best.source == b"a.append(-~n*2)\nprint([*a])"
