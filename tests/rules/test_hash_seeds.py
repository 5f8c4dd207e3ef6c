"""A table's `seed_if` may spare only the sources that no hash seed can sway."""

import re

import pytest

from golfkit.languages.reader import read_languages

SWAYED = {
    "python": [
        "print(*{*'ab'})",
        "print(*set('ab'))",
        "print(*ｓｅｔ('ab'))",  # noqa: RUF001
        "print(hash('a'))",
        "print('a'.__hash__())",
        "print(*dict(a=1,b=1).keys()|[])",
        "exec(bytes('牰湩⡴⤱','u16')[2:])",
        "from os.path import*",
        "print(*{a:='a','b'})",
        "print(*{s[:1],s[1:]})",
        "exec('print(*\\x7b*s});'*2)",
        "exec('print(*se'+'t(s))')",
        "#coding:u7\nprint(+AHs-1+AH0-)",
    ],
    "python2": ["print dict(a=1,b=1)"],
    "perl": ["print%h", "print keys$h->%*", "eval'pri'.'nt'", "s//$_/gee", "use Data::Dumper"],
}
STEADY = {"python": "d={};exec('print(f\"{s[1:]:9}\");'*2)", "perl": "print$_%2&$x"}


@pytest.mark.parametrize("name", SWAYED)
def test_seed_if(name):
    pattern = re.compile(read_languages()[name].seed_if.encode())
    assert [source for source in SWAYED[name] if not pattern.search(source.encode())] == []
    assert name not in STEADY or not pattern.search(STEADY[name].encode())
