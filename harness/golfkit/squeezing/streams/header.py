"""A block's header: the lengths of its codes, run-length coded under a third Huffman code."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

REPEAT, ZEROS, MANY_ZEROS = 16, 17, 18
# For each of those: the shortest run that it stands for, the longest, and its extra bits.
RUNS = {REPEAT: (3, 6, 2), ZEROS: (3, 10, 3), MANY_ZEROS: (11, 138, 7)}
ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
NEVER = 1000
USUAL_PRICES = (3, 7, 6, 5, 4, 3, 2, 2, 3, 5, 7, 7, 7, 7, 7, 7, 4, 4, 4)

# A symbol, and its extra bits as a value and a width.
Item = tuple[int, tuple[int, int]]


@dataclass(frozen=True)
class Header:
    symbols: int
    distances: int
    code_lengths: list[int]
    items: list[Item]

    @property
    def bits(self) -> int:
        opening = sum(width for _, width in self.opening())
        return opening + sum(self.code_lengths[symbol] + extra[1] for symbol, extra in self.items)

    def opening(self) -> list[tuple[int, int]]:
        listed = bytes(self.code_lengths[symbol] for symbol in ORDER).rstrip(b"\0").ljust(4, b"\0")
        is_last, has_own_codes = (1, 1), (2, 2)
        counts = (self.symbols - 257, 5), (self.distances - 1, 5), (len(listed) - 4, 4)
        return [is_last, has_own_codes, *counts, *((length, 3) for length in listed)]


def shortest_header(symbols: bytes, distances: bytes) -> Header:
    runs = [(length, len(list(run))) for length, run in groupby(symbols + distances)]

    def at_prices(prices: Sequence[int]) -> Header:
        items = [item for run in runs for item in spell_run(*run, prices)[1]]
        counts = [0] * len(ORDER)
        for symbol, _ in items:
            counts[symbol] += 1
        return Header(len(symbols), len(distances), huffman_lengths(counts, 7), items)

    first = at_prices(USUAL_PRICES)
    prices = [length or NEVER for length in first.code_lengths]
    tries = [at_prices(prices)]
    if first.code_lengths[REPEAT]:
        tries.append(at_prices([*USUAL_PRICES[:REPEAT], NEVER, *prices[ZEROS:]]))
    return min(first, *tries, key=lambda header: header.bits)


def spell_run(length: int, count: int, prices: Sequence[int]) -> tuple[int, tuple[Item, ...]]:
    """The cheapest way to say that `count` codes in a row have this length, and its price."""
    if count < 3:
        return count * prices[length], ((length, (0, 0)),) * count
    return _spell_run(length, count, prices[length], *prices[REPEAT:])


@lru_cache(1 << 14)
def _spell_run(length: int, count: int, single: int, *prices: int) -> tuple[int, tuple[Item, ...]]:
    best: list[tuple[int, tuple[Item, ...]]] = [(0, ())]
    for done in range(1, count + 1):
        ways = [(best[-1][0] + single, (*best[-1][1], (length, (0, 0))))]
        for (symbol, (least, most, bits)), price in zip(RUNS.items(), prices, strict=True):
            # A repeat needs something before it.
            longest = min(most, done - 1) if symbol == REPEAT else min(most, done) * (length == 0)
            for run in {longest, least} if longest >= least else ():
                before, items = best[done - run]
                ways.append((before + price + bits, (*items, (symbol, (run - least, bits)))))
        best.append(min(ways))
    return best[count]


def huffman_lengths(counts: Sequence[int], longest: int) -> list[int]:
    """By Larmore and Hirschberg's package-merge. A lone symbol gets one bit."""
    leaves: list[tuple[int, tuple[int, ...]]]
    leaves = sorted((count, (symbol,)) for symbol, count in enumerate(counts) if count)
    level = leaves
    for _ in range(longest - 1):
        pairs = zip(level[::2], level[1::2], strict=False)
        level = sorted(leaves + [(a[0] + b[0], a[1] + b[1]) for a, b in pairs])
    lengths = [0] * len(counts)
    for _, symbols in level[: max(1, 2 * len(leaves) - 2)]:
        for symbol in symbols:
            lengths[symbol] += 1
    return lengths
