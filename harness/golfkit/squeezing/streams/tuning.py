"""Local search over a text's parses and code lengths."""

from collections.abc import Iterator
from random import Random

from golfkit.squeezing.streams.block import DISTANCE_BASES, END, SYMBOLS, Block, Parse
from golfkit.squeezing.streams.fitting import LONGEST, fit_lengths
from golfkit.squeezing.streams.header import NEVER, REPEAT, huffman_lengths
from golfkit.squeezing.streams.parsing import Parser

# What it costs to bring a symbol into use, for the header must then list it.
NEW_SYMBOL_BITS, NEW_DISTANCE_BITS = 11, 7


def blocks(text: bytes, rng: Random, start: Block | None = None) -> Iterator[Block]:
    """Endless. The first is a good one, and later ones wander near the best so far."""
    parser = Parser(text)
    current = start or _first(parser)
    best = current.bits
    yield current
    while True:
        symbols, distances = _prices(current)
        header = _header_prices(current)
        if rng.random() < 0.75:
            _shake(symbols, distances, rng)
        if rng.random() < 0.5:
            header[rng.choice([*range(1, 10), REPEAT])] = rng.choice((1, 2, 3, 4, NEVER))
        tried = _fitted(parser.parse(symbols, distances), header)
        yield tried
        best = min(best, tried.bits)
        if tried.bits <= best + 1:
            current = tried


def twin(block: Block, most_bits: int, rng: Random) -> Block | None:
    """With luck, the same text in other bytes: two codes exchange their lengths."""
    kind = "symbols" if rng.random() < 0.9 else "distances"
    lengths, counts = list(getattr(block, kind)), getattr(block.parse, kind)
    a, b = rng.choices([symbol for symbol, length in enumerate(lengths) if length] or [0], k=2)
    growth = (counts[a] - counts[b]) * (lengths[b] - lengths[a])
    if lengths[a] == lengths[b] or block.bits + growth > most_bits:
        return None
    lengths[a], lengths[b] = lengths[b], lengths[a]
    tried = Block(
        block.parse,
        *((lengths, block.distances) if kind == "symbols" else (block.symbols, lengths)),
    )
    return tried if tried.bits <= most_bits else None


def _first(parser: Parser) -> Block:
    block = _plain(parser.parse([5.5] * END + [6] * (SYMBOLS - END), [3.5] * len(DISTANCE_BASES)))
    for _ in range(2):
        block = _plain(parser.parse(*_prices(block)))
    return min(block, _fitted(block.parse, _header_prices(block)), key=lambda each: each.bits)


def _plain(parse: Parse) -> Block:
    return Block(parse, *(huffman_lengths(c, LONGEST) for c in (parse.symbols, parse.distances)))


def _fitted(parse: Parse, prices: list[int]) -> Block:
    return Block(parse, fit_lengths(parse.symbols, prices), fit_lengths(parse.distances, prices))


def _header_prices(block: Block) -> list[int]:
    return [length or 8 for length in block.header.code_lengths]


def _prices(block: Block) -> tuple[list[float], list[float]]:
    return (
        [length or NEW_SYMBOL_BITS for length in block.symbols],
        [length or NEW_DISTANCE_BITS for length in block.distances],
    )


def _shake(symbols: list[float], distances: list[float], rng: Random) -> None:
    """Break ties afresh, and make a few kinds of copy dearer or cheaper."""
    for prices, first in (symbols, END + 1), (distances, 0):
        for index in range(first, len(prices)):
            prices[index] += rng.uniform(-0.6, 0.6)
        for _ in range(rng.randrange(3)):
            prices[first + rng.randrange(18)] += rng.choice((-4, -2, 2, 20))
