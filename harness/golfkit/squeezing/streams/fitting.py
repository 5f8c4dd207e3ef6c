"""Code lengths that are cheapest with the header counted, which Huffman's are not.

A beam search walks the symbols in order. Its state is the room left in the code, since zlib takes
only a code that is exactly full.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from math import log2

from golfkit.squeezing.streams.header import NEVER, huffman_lengths, spell_run

LONGEST = 11
BEAM = 14
RUN_LENGTHS = (1, 4, 5, 6, 7)
# An unused symbol may get a code, if it is so near a used one that this could shorten the header.
NEAR = 2

# The lengths so far, last first: a length, how many symbols have it, and the rest.
Trail = tuple[int, int, "Trail"] | None


def fit_lengths(counts: list[int], prices: Sequence[int]) -> list[int]:
    """`prices` is what each symbol of the header costs."""
    used = [symbol for symbol, count in enumerate(counts) if count]
    if len(used) < 3:
        return huffman_lengths(counts, LONGEST)
    end, total = used[-1] + 1, sum(counts)
    states: dict[int, dict[int, tuple[int, Trail]]] = defaultdict(dict)
    states[0][1 << LONGEST] = 0, None
    for here in range(end):
        if not (rooms := states.pop(here, None)):
            continue
        left = sum(counts[here:])
        beam = nsmallest(BEAM, rooms, key=lambda room: rooms[room][0] - left * log2(room))
        for length, run, price in _moves(counts, here, end, total, prices):
            taken, ahead = length and run << LONGEST - length, states[here + run]
            for room in beam:
                if room > taken if here + run < end else room == taken:
                    cost, trail = rooms[room]
                    if cost + price < ahead.get(room - taken, (NEVER * total,))[0]:
                        ahead[room - taken] = cost + price, (length, run, trail)
    if not states[end]:
        return huffman_lengths(counts, LONGEST)
    lengths, trail = [0] * (len(counts) - end), states[end][0][1]
    while trail:
        length, run, trail = trail
        lengths += [length] * run
    return lengths[::-1]


def _moves(
    counts: list[int], here: int, end: int, total: int, prices: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """A length, how many symbols from here on are to have it, and the price of that."""
    gap = next(gap for gap in range(end) if counts[here + gap])
    if gap:
        yield 0, gap, spell_run(0, gap, prices)[0]
    for run in RUN_LENGTHS if gap <= NEAR else ():
        covered = counts[here : here + run]
        if here + run > end or covered.count(0) > NEAR:
            return
        weight = sum(covered)
        ideal = round(log2(total * run / (weight or 0.5)))
        for length in range(max(1, ideal - 2), min(LONGEST, ideal + 1) + 1):
            price = spell_run(length, run, prices)[0]
            if price < NEVER and (run == 1 or price < run * prices[length]):
                yield length, run, price + weight * length
