"""One deflate block with its own Huffman codes: its size in bits, and its bytes."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from golfkit.squeezing.streams.header import Header, shortest_header

END = 256
LENGTH_EXTRA_BITS = [*(max(0, symbol // 4 - 1) for symbol in range(28)), 0]
DISTANCE_EXTRA_BITS = [max(0, symbol // 2 - 1) for symbol in range(30)]
LENGTH_BASES = [*accumulate((1 << bits for bits in LENGTH_EXTRA_BITS[:27]), initial=3), 258]
DISTANCE_BASES = [*accumulate((1 << bits for bits in DISTANCE_EXTRA_BITS[:29]), initial=1)]
SYMBOLS = END + 1 + len(LENGTH_BASES)

# A byte as it is, or a copy's length and distance.
Step = int | tuple[int, int]
# A value, and how many bits it takes.
Field = tuple[int, int]


def length_index(length: int) -> int:
    return bisect(LENGTH_BASES, length) - 1


def distance_index(distance: int) -> int:
    return bisect(DISTANCE_BASES, distance) - 1


class Parse:
    """A text as steps, and how often those use each symbol."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.symbols, self.distances = [0] * SYMBOLS, [0] * len(DISTANCE_BASES)
        self.symbols[END] = 1
        self.extra_bits = 0
        for step in steps:
            if isinstance(step, int):
                self.symbols[step] += 1
            else:
                length, distance = length_index(step[0]), distance_index(step[1])
                self.symbols[END + 1 + length] += 1
                self.distances[distance] += 1
                self.extra_bits += LENGTH_EXTRA_BITS[length] + DISTANCE_EXTRA_BITS[distance]


@dataclass(frozen=True)
class Block:
    """`symbols` and `distances` give each code's length, or 0 for none."""

    parse: Parse
    symbols: list[int]
    distances: list[int]

    @cached_property
    def header(self) -> Header:
        return shortest_header(_trimmed(self.symbols, END + 1), _trimmed(self.distances, 1))

    @cached_property
    def bits(self) -> int:
        counts = self.parse.symbols + self.parse.distances
        coded = sum(map(int.__mul__, counts, self.symbols + self.distances))
        return self.header.bits + coded + self.parse.extra_bits

    def to_bytes(self) -> bytes:
        number = position = 0
        for value, width in self._fields():
            number |= value << position
            position += width
        # The last byte's spare bits are free, and a high one keeps it from needing an escape.
        size = -(-position // 8)
        return (number | (position % 8 > 0) << 8 * size - 1).to_bytes(size, "little")

    def _fields(self) -> Iterator[Field]:
        yield from self.header.opening()
        codes = canonical_codes(self.header.code_lengths)
        for symbol, extra in self.header.items:
            yield from (codes[symbol], extra)
        symbols, distances = canonical_codes(self.symbols), canonical_codes(self.distances)
        for step in self.parse.steps:
            if isinstance(step, int):
                yield symbols[step]
                continue
            length, distance = length_index(step[0]), distance_index(step[1])
            yield symbols[END + 1 + length]
            yield step[0] - LENGTH_BASES[length], LENGTH_EXTRA_BITS[length]
            yield distances[distance]
            yield step[1] - DISTANCE_BASES[distance], DISTANCE_EXTRA_BITS[distance]
        yield symbols[END]


def canonical_codes(lengths: Sequence[int]) -> dict[int, Field]:
    """Each is reversed, since Huffman codes alone are written from their high bit."""
    codes, code, width = {}, 0, 0
    for length, symbol in sorted((length, s) for s, length in enumerate(lengths) if length):
        code, width = code << length - width, length
        codes[symbol] = int(f"{code:0{width}b}"[::-1], 2), width
        code += 1
    return codes


def _trimmed(lengths: list[int], least: int) -> bytes:
    return bytes(lengths).rstrip(b"\0").ljust(least, b"\0")
