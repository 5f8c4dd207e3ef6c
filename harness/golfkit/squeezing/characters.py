"""Packing two or three ASCII characters into one, for scoring by characters."""

from collections.abc import Callable, Iterator
from itertools import permutations
from math import prod

from golfkit.squeezing.python.wrapping import runnable

# Pairwise coprime, each above the 95 printable characters, and their product is within Unicode.
MODULI = b"efg"
# What turns a remainder into a byte, and back. The second is longer, but reaches tab and newline.
DECODINGS: dict[str, Callable[[int], int]] = {"+32": lambda b: b - 32, "^104": lambda b: b ^ 104}

Packings = Iterator[tuple[str, str]]


def packings(source: bytes, family: str) -> Iterator[tuple[str, bytes]]:
    """Each one's name and source. `family` is a language table's `squeeze`."""
    if source.isascii() and family in PACKERS:
        yield from ((name, text.encode()) for name, text in PACKERS[family](source))


def _python(source: bytes) -> Packings:
    run, body = runnable(source)
    yield "two-to-one", f"{run}(bytes('{_pairs(body, 'le')}','u16')[2:])"
    for decoding, encode in DECODINGS.items():
        remainders = [encode(byte) for byte in body + b" " * (-len(body) % 3)]
        if all(0 <= remainder < min(MODULI) for remainder in remainders):
            # Another order gives other characters, which may need fewer escapes.
            moduli = min(permutations(MODULI), key=lambda each: len(_triples(remainders, each)))
            loops = f"for c in'{_triples(remainders, moduli)}'for i in b'{bytes(moduli).decode()}'"
            yield "three-to-one", f"{run}(bytes(ord(c)%i{decoding}{loops}))"
            return


def _javascript(source: bytes) -> Packings:
    yield "two-to-one, for Node", f"eval(''+Buffer('{_pairs(source, 'le')}','ucs2'))"
    yield "two-to-one", f"eval(unescape(escape`{_pairs(source, 'be')}`.replace(/u(..)/g,'$1%')))"


def _ruby(source: bytes) -> Packings:
    yield "two-to-one", f"eval'{_pairs(source, 'be')}'.encode('ucs-2be').b"


def _perl(source: bytes) -> Packings:
    yield "two-to-one", f"eval pack'n*',unpack'C0U*','{_pairs(source, 'be')}'"


PACKERS = {"python": _python, "javascript": _javascript, "ruby": _ruby, "perl": _perl}


def _pairs(source: bytes, order: str) -> str:
    return (source + b" " * (len(source) % 2)).decode(f"utf-16-{order}")


def _triples(remainders: list[int], moduli: tuple[int, ...]) -> str:
    """By the Chinese remainder theorem, as the inside of a Python string."""
    whole = prod(moduli)
    weights = [whole // each * pow(whole // each, -1, each) for each in moduli]
    triples = (remainders[start : start + 3] for start in range(0, len(remainders), 3))
    return "".join(_escaped(sum(map(int.__mul__, each, weights)) % whole) for each in triples)


def _escaped(point: int) -> str:
    is_surrogate = 0xD800 <= point < 0xE000
    return f"\\u{point:04x}" if is_surrogate or chr(point) in "\0\r\n'\\" else chr(point)
