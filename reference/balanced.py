"""Balanced Brackets: whether every bracket is closed by its own kind, in the right order."""

import json
from random import Random

CLOSERS = {"(": ")", "[": "]"}
BRACKETS = "()[]"
MAX_PAIRS = 20


def solve(text: str) -> str:
    match json.loads(text):
        case [str(brackets)] if set(brackets) <= set(BRACKETS):
            return f"{json.dumps(is_balanced(brackets))}\n"
    raise ValueError('the input is one string of brackets in a JSON list, such as ["()"]')


def is_balanced(brackets: str) -> bool:
    awaited = []
    for bracket in brackets:
        if bracket in CLOSERS:
            awaited.append(CLOSERS[bracket])
        elif not awaited or awaited.pop() != bracket:
            return False
    return not awaited


def edge_inputs() -> dict[str, str]:
    strings = {
        "empty": "",
        "backwards": ")(",
        "crossed": "([)]",
        "deepest-round": "(" * MAX_PAIRS + ")" * MAX_PAIRS,
        "deepest-square": "[" * MAX_PAIRS + "]" * MAX_PAIRS,
        "widest": "()[]" * (MAX_PAIRS // 2),
    }
    return {name: _as_input(brackets) for name, brackets in strings.items()}


def random_input(rng: Random, size: int) -> str:
    """A balanced string, which half of the time gets one small change."""
    brackets: list[str] = []
    for _ in range(rng.randint(1, min(size, MAX_PAIRS))):
        at = rng.randint(0, len(brackets))
        brackets[at:at] = rng.choice(["()", "[]"])
    here, there = rng.randrange(len(brackets)), rng.randrange(len(brackets))
    match rng.choice(["keep", "keep", "keep", "swap", "replace", "drop"]):
        case "swap":
            brackets[here], brackets[there] = brackets[there], brackets[here]
        case "replace":
            brackets[here] = rng.choice(BRACKETS)
        case "drop":
            del brackets[here]
    return _as_input("".join(brackets))


def _as_input(brackets: str) -> str:
    return f"{json.dumps([brackets])}\n"
