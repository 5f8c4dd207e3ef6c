"""Addresses, statements and source, each on its own."""

import html
import re
from pathlib import Path
from random import Random

import pytest

from golfkit import Workspace
from golfkit.model.languages import Language
from golfkit.model.results import Entry
from golfkit.site.addresses import hole_page
from golfkit.site.source import render_source
from golfkit.site.statement import render_statement
from golfkit.support.text import as_text, visible
from support import REPOSITORY


def source(data, highlight="python"):
    language = Language("any", "Any", "x", (), highlight=highlight)
    return str(render_source(Entry("hole", Path("a.x"), language, data)))


def test_addresses_are_plain_short_and_distinct_whatever_the_name():
    names = ["a.b", "a_b", "a-b", "A.b", "a b", "a?b", "a#b", "a%20b", "..", "é", "e\u0301", "木"]
    names += ["\udcff", "\udcfe", "a\nb", "-a", "a", "x" * 254 + "1", "x" * 254 + "2"]
    pages = list(map(hole_page, names))
    assert len({page.lower() for page in pages}) == len(names)
    for page in pages:
        assert re.fullmatch(r"holes/[a-z0-9_~-]{1,99}\.html", page)


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVa&#115;cript:alert(1)) <javascript:alert(1)>",
        "[a](data:image/png;base64,AAAA) ![b](data:image/png;base64,AAAA)",
        "[a](../other/README.md) ![b](picture.png) [c](//example.org)",
        '```"><script>\n</code><script>\n```',
    ],
)
def test_a_statement_runs_and_loads_nothing(markdown):
    assert not re.search(r"<(script|img)|<a [^>]*href", render_statement(markdown))


def test_a_statement_keeps_its_structure():
    shown = render_statement(
        "# Title\n## Part\n|a|\n|-|\n|b|\n\n![map](https://example.org/a.png) [x](https://x.test)"
    )
    assert shown.startswith("<h3>Part</h3>\n<table>")
    assert '<a href="https://example.org/a.png">[image: map]</a>' in shown
    assert '<a href="https://x.test">x</a>' in shown


def test_source_is_highlighted_with_its_odd_bytes_boxed():
    shown = source(b"\xef\xbb\xbfif\t'\xff\xc3\xa9':\r\n0 ")
    boxed = re.findall('<span class="byte">(.*?)</span>', shown)
    assert boxed == [r"\ufeff", r"\t", r"\xff", r"\r", r"\x20"]
    assert '<span class="keyword">if</span>' in shown
    assert "é" in shown


@pytest.mark.slow
def test_no_lexer_loses_a_byte():
    rng = Random(0)
    pieces = [*(bytes([byte]) for byte in b"\0\r\n\t\xff <>&\"'#/\\{$s1"), b"<<E\n", b"\nE\n"]
    lexers = {language.highlight for language in Workspace(REPOSITORY).languages.values()}
    for lexer in [*sorted(lexers), "no-such-lexer"]:
        for _ in range(30):
            data = b"".join(rng.choices(pieces, k=30)) + b";"
            shown = html.unescape(re.sub("</?span.*?>", "", source(data, lexer)))
            assert shown == visible(as_text(data), keep="\n")
