"""The program that unpacks and runs a deflated one."""

import ast
import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from golfkit.squeezing.python.code import read

QUOTES = (b"'", b'"', b"'''", b'"""')


class Wrapping(NamedTuple):
    """`imports` are more modules, each after a comma. `run` is `exec` or `eval`."""

    imports: bytes = b""
    run: str = "exec"

    def around(self, data: bytes) -> bytes:
        """Under a Latin-1 coding line, a string literal holds almost any byte as itself."""
        # A negative window size tells zlib that its header and checksum are left out.
        window = -15
        with suppress(zlib.error):
            zlib.decompress(data, -9)
            window = -9
        unpacked = b"zlib.decompress(bytes(%s,'L1'),%d)" % (shortest_literal(data), window)
        return b"#coding:L1\nimport zlib%s\n%s(%s)" % (self.imports, self.run.encode(), unpacked)


def unwrapped(source: bytes) -> tuple[Wrapping, bytes]:
    """What is to stay outside the stream, and what is to go in. A first import is shorter out."""
    imports = b""
    if first := re.match(rb"import (\w+(?:,\w+)*)[\n;](?=\S)", source):
        imports, source = b"," + first[1], source[first.end() :]
    run, body = runnable(source)
    return Wrapping(imports, run), body


def runnable(source: bytes) -> tuple[str, bytes]:
    """`exec` would lose an anonymous function, so it is given to `eval`, or else named."""
    if (code := read(source)) is None:
        return "exec", source
    match code.tree.body:
        case [ast.Expr(ast.Lambda())]:
            return "eval", source
        case [*_, ast.Expr(ast.Lambda()) as last]:
            start = code.span(last)[0]
            return "exec", code.edited({(start, start): f"{code.unused_name()}=".encode()})
    return "exec", source


def shortest_literal(data: bytes) -> bytes:
    return min((literal(data, quote) for quote in QUOTES), key=len)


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
