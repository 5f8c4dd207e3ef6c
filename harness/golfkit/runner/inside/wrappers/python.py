"""Calls a Python 3 entry's function on request after request."""

from __future__ import annotations

import ast
import json
import os
import sys
from collections.abc import Callable, Iterable

TYPE_CHECKING = False  # Importing `typing` would slow every start.
if TYPE_CHECKING:
    from typing import Any

Function = Callable[..., object]


def main() -> None:
    path, mode, *name = sys.argv[1:]
    sys.argv, sys.path[0] = [path], os.getcwd()
    module = sys.modules["entry"] = type(sys)("entry")
    module.__file__ = path
    requests, printed = open(3, "rb"), sys.stdout  # noqa: SIM115 (open until the process ends)
    replies = open(os.dup(1), "wb")  # noqa: SIM115
    decode = json.JSONDecoder().decode
    encode = json.JSONEncoder(ensure_ascii=False, default=plain, separators=(",", ":")).encode

    def send(line: str) -> None:
        if not printed.closed:
            printed.flush()
        replies.write(b"\0golfkit-%s\n" % line.encode(errors="backslashreplace"))
        replies.flush()

    function = load(path, vars(module))
    if name:
        function = vars(module).get(name[0])
    if not callable(function):
        sys.exit(f"the entry defines no function{''.join(f' named {word}' for word in name)}")
    send("ready")
    for request in requests:
        result = function(*with_any_digits(decode, request.decode()))
        if mode == "truth" and result is not None:
            result = bool(result)
        send(f"return {with_any_digits(encode, result)}")


def load(path: str, names: dict[str, object]) -> object:
    """Run the entry. Gives its last expression if that is a function, or the last it defines."""
    with open(path, "rb") as source:  # As bytes, so that a coding line is honoured.
        statements = ast.parse(source.read(), path).body
    value: object = None
    defined: object = None
    borrowed: object = None
    for statement in statements:
        before, value = dict(names), None
        if isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), path, "eval", 0, True), names)
        else:
            exec(compile(ast.Module([statement], []), path, "exec", 0, True), names)
        new = [
            item for key, item in names.items() if before.get(key) is not item and callable(item)
        ]
        if not new or isinstance(statement, (ast.Import, ast.ImportFrom)):
            continue
        if isinstance(statement, ast.Assign) and isinstance(
            statement.value, (ast.Name, ast.Attribute)
        ):
            borrowed = new[-1]  # Such as `r=range`, which is seldom the answer.
        else:  # One `exec` may make functions of both kinds.
            own = [item for item in new if getattr(item, "__globals__", None) is names]
            defined = (own or new)[-1]
    return value if callable(value) else defined or borrowed


def plain(value: object) -> object:
    """What JSON has no spelling for, as something that it has."""
    if isinstance(value, (bytes, bytearray)):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "as_integer_ratio"):
        top, bottom = value.as_integer_ratio()
        return top if bottom == 1 else top / bottom
    raise TypeError(f"the result holds a {type(value).__name__}, which is not JSON serializable")


def with_any_digits(convert: Function, value: object) -> Any:
    """Python's cap on a number's digits binds the entry, but not its arguments or its result."""
    if not hasattr(sys, "get_int_max_str_digits"):
        return convert(value)
    cap = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    converted = convert(value)
    sys.set_int_max_str_digits(cap)
    return converted


if __name__ == "__main__":
    main()
