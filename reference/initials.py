"""Initials: the first letter of each word of each argument."""

import re
import shlex
from random import Random
from string import ascii_letters

PHRASE = re.compile(r"[A-Za-z]+([ -][A-Za-z]+)*")
MAX_PHRASES, MAX_WORDS = 10, 6


def solve(text: str) -> str:
    return "".join(f"{initials(phrase)}\n" for phrase in shlex.split(text))


def initials(phrase: str) -> str:
    if not PHRASE.fullmatch(phrase):
        raise ValueError(f"{phrase!r} is not words of letters, with a space or a hyphen between")
    return "".join(word[0].upper() for word in re.split("[ -]", phrase))


def edge_inputs() -> dict[str, str]:
    return {
        "hyphens": "'read-only memory' mother-of-pearl\n",
        "inner-capitals": "'LaTeX eBook' 'ALL CAPITALS'\n",
        "single-letters": "a 'x y-z'\n",
    }


def random_input(rng: Random, size: int) -> str:
    count = rng.randint(1, min(size, MAX_PHRASES))
    return shlex.join(_random_phrase(rng, size) for _ in range(count)) + "\n"


def _random_phrase(rng: Random, size: int) -> str:
    lengths = [rng.randint(1, 8) for _ in range(rng.randint(1, min(size, MAX_WORDS)))]
    first, *others = ("".join(rng.choices(ascii_letters, k=length)) for length in lengths)
    return first + "".join(rng.choice(" -") + word for word in others)
