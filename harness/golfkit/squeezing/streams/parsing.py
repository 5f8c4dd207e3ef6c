"""The cheapest way to write a text as bytes and copies, at given prices."""

from collections import defaultdict
from collections.abc import Sequence

from golfkit.squeezing.streams.block import (
    DISTANCE_EXTRA_BITS,
    END,
    LENGTH_EXTRA_BITS,
    Parse,
    Step,
    distance_index,
    length_index,
)

SHORTEST_COPY, LONGEST_COPY = 3, 258
NEAREST_MATCHES = 24
LENGTH_INDEXES = [length_index(length) for length in range(LONGEST_COPY + 1)]


class Parser:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self._matches = _matches(text)

    def parse(self, symbols: Sequence[float], distances: Sequence[float]) -> Parse:
        """The prices are in bits, without the extra bits."""
        text = self.text
        lengths = [symbols[END + 1 + index] + LENGTH_EXTRA_BITS[index] for index in LENGTH_INDEXES]
        far = [price + bits for price, bits in zip(distances, DISTANCE_EXTRA_BITS, strict=True)]
        rest = [0.0] * (len(text) + 1)
        choices: list[Step] = list(text)
        for here in reversed(range(len(text))):
            best, tried = symbols[text[here]] + rest[here + 1], SHORTEST_COPY
            matches = self._matches[here]
            if len(matches) > 1:
                matches = sorted(matches, key=lambda match: far[match[0]])
            for index, distance, longest in matches:
                for length in range(tried, longest + 1):
                    if (price := far[index] + lengths[length] + rest[here + length]) < best:
                        best, choices[here] = price, (length, distance)
                tried = max(tried, longest + 1)
            rest[here] = best
        steps, here = [], 0
        while here < len(text):
            steps.append(step := choices[here])
            here += 1 if isinstance(step, int) else step[0]
        return Parse(steps)


def _matches(text: bytes) -> list[list[tuple[int, int, int]]]:
    """At each position, earlier texts like it: a distance's symbol, the distance and a length."""
    seen: dict[bytes, list[int]] = defaultdict(list)
    matches = []
    before: dict[int, int] = {}
    for here in range(len(text)):
        starts, lengths = seen[text[here : here + SHORTEST_COPY]], {}
        most = min(LONGEST_COPY, len(text) - here)
        for start in starts[-NEAREST_MATCHES:]:
            length = before.get(here - start, 1) - 1
            while length < most and text[start + length] == text[here + length]:
                length += 1
            lengths[here - start] = length
        matches.append([(distance_index(far), far, length) for far, length in lengths.items()])
        starts.append(here)
        before = lengths
    return matches
