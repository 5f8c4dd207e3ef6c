"""JSON values, with whole numbers of any length."""

import json
from decimal import Decimal
from typing import Any

# Python refuses to convert longer ones, since that takes quadratic time. Decimal does not.
MAX_INT_DIGITS = 640


def load_json(text: str | bytes) -> Any:
    """Raises ValueError if `text` is not JSON. A very long whole number becomes a Decimal."""
    try:
        try:
            return json.loads(text)
        except ValueError:  # Only now is a hook for every number worth its time.
            return json.loads(text, parse_int=_whole_number)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _whole_number(digits: str) -> int | Decimal:
    return int(digits) if len(digits) <= MAX_INT_DIGITS else Decimal(digits)


def dump_json(value: object) -> str:
    """One line of JSON, for anything that `load_json` gives."""
    try:
        return json.dumps(value, ensure_ascii=False)
    except TypeError:
        match value:
            case Decimal():
                return str(value)
            case list():
                return f"[{', '.join(map(dump_json, value))}]"
            case dict():
                pairs = (f"{dump_json(key)}: {dump_json(item)}" for key, item in value.items())
                return f"{{{', '.join(pairs)}}}"
        raise
