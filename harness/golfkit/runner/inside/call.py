"""Runs an entry on a function hole: JSON arguments on stdin, the JSON result on stdout."""

import json
import os
import sys


def main() -> None:
    path, name = sys.argv[1:]
    arguments = json.load(sys.stdin)
    result_stream = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # What the function prints is ignored.
    sys.path[0] = os.getcwd()
    encode = json.JSONEncoder().encode

    module = sys.modules["entry"] = type(sys)("entry")
    module.__file__ = path
    with open(path, "rb") as source:  # As bytes, so that a coding line is honoured.
        exec(compile(source.read(), path, "exec"), vars(module))
    if name not in vars(module):
        sys.exit(f"the entry defines no function named {name}")
    result = encode(vars(module)[name](*arguments))
    with open(result_stream, "w") as stream:
        stream.write(result + "\n")


if __name__ == "__main__":
    main()
