"""Shorter spellings of a Python program. Any of them may be wrong: the judge decides."""

import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress

import python_minifier
import zopfli.zlib

QUOTES = (b"'", b'"', b"'''", b'"""')


def minified(source: bytes, keep_name: str = "") -> Iterator[bytes]:
    """With renaming and without, since renaming breaks code that hides names in `exec`."""
    for rename in (True, False):
        with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield python_minifier.minify(
                source,
                remove_literal_statements=True,
                rename_locals=rename,
                rename_globals=rename,
                hoist_literals=rename,
                preserve_globals=[keep_name],
                preserve_shebang=False,
            ).encode()


def deflated(source: bytes) -> bytes:
    """Under a Latin-1 coding line, a string literal holds almost any byte as itself."""
    # A negative window size tells zlib that its header and checksum are left out.
    data = zopfli.zlib.compress(source, numiterations=50)[2:-4]
    try:
        zlib.decompress(data, -9)
        window = b"-9"
    except zlib.error:
        window = b"-15"
    quoted = min((literal(data, quote) for quote in QUOTES), key=len)
    return b"#coding:L1\nimport zlib\nexec(zlib.decompress(bytes(%s,'L1'),%s))" % (quoted, window)


def two_to_one(source: bytes) -> bytes | None:
    """Each pair of ASCII bytes becomes one UTF-16 character."""
    if not source.isascii():
        return None
    pairs = (source + b" " if len(source) % 2 else source).decode("utf-16-le")
    return f"exec(bytes('{pairs}','u16')[2:])".encode()


def literal(data: bytes, quote: bytes) -> bytes:
    # A backslash needs doubling only where it would start an escape, or one is added after it.
    data = re.sub(rb"""\\(?=[\\'"abfnrtvxNuU0-7\0\r\n]|\Z)""", rb"\\\\", data)
    data = re.sub(rb"\0(?=[0-7])", rb"\\000", data).replace(b"\0", b"\\0").replace(b"\r", b"\\r")
    mark = quote[:1]
    if len(quote) == 1:
        data = data.replace(b"\n", b"\\n").replace(mark, b"\\" + mark)
    else:
        data = re.sub(rb"%s(?=%s%s|%s?\Z)" % ((mark,) * 4), lambda _: b"\\" + mark, data)
    return quote + data + quote
