"""Python's warm start: start the interpreter once, and fork it for each case.

Python imports this module while it starts, and its last step before it runs the entry is to ask
the path hooks whether that is a zip file. The first process never leaves the hook that is set here:
it serves the host. Each fork *returns* from it, so CPython itself goes on to read, run and finalise
the entry, exactly as in a cold run. Running the entry with `exec` or `runpy` differs in dozens
of ways that golfers use.
"""

import _warnings
import os
import sys

# Slow to import, and with no state that forks could share; `random` must never be here.
PRELOADABLE = (
    *("re", "json", "math", "cmath", "itertools", "collections", "functools", "operator"),
    *("string", "fractions", "decimal", "heapq", "bisect", "datetime", "zlib", "base64"),
)
PR_SET_DUMPABLE = 4


def main() -> None:
    if sys.platform != "linux":
        os._exit(1)  # The cases then run cold.
    cold_modules = set(sys.modules)
    import _socket
    import gc

    import libc
    import quick_exit
    import wire

    control = _socket.socket(fileno=int(os.environ.pop("GOLFKIT_WARM").split()[0]))
    prctl = libc.function("prctl")
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    modules = opening_imports()
    cover_tracks(cold_modules)
    preload(modules)
    script = os.path.abspath(sys.argv[0])

    def serve(path: str) -> None:
        if os.path.abspath(path) != script:
            raise ImportError
        sys.path_hooks.remove(serve)  # type: ignore[arg-type]
        quick_exit.install()
        gc.freeze()  # Collections would otherwise copy every page that forks share.
        control.sendall(wire.READY)
        while True:
            pipes, _, args = wire.receive(control)
            pid = os.fork()
            if not pid:
                break
            wire.report(control, pid, pipes)
        control.close()
        for stream, pipe in enumerate(pipes):
            os.dup2(pipe, stream)
            os.close(pipe)
        prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)  # /dev/stdin needs it.
        sys.argv += map(os.fsdecode, args)

    sys.path_hooks.insert(0, serve)  # type: ignore[arg-type]


def cover_tracks(cold_modules: set[str]) -> None:
    """Leave the path, the environment and the modules as a cold start has them."""
    sys.path.remove(os.environ.pop("PYTHONPATH"))
    for name in set(sys.modules) - cold_modules:
        del sys.modules[name]
    this_module = sys.modules.pop(__name__)
    try:
        __import__(__name__)  # The installation's own, which this one shadowed.
    except ImportError:
        sys.modules[__name__] = this_module


def preload(modules: list[str]) -> None:
    """Do once what every case would do: the entry's imports, and the compiler's own set-up."""
    for module in modules:
        if module in PRELOADABLE:
            __import__(module)
    # Golfed code often draws a warning, and from 3.13 printing one imports several modules.
    compile("0in[]", sys.argv[0], "exec")


def opening_imports() -> list[str]:
    """What the entry imports before it does anything else.

    A later import may never run, or run too late for code that needs what it brings along.
    """
    with open(sys.argv[0], "rb") as script:
        source = script.read()
    if b"import" not in source:
        return []
    import _ast

    _warnings.filters.insert(0, ("ignore", None, Warning, None, 0))
    try:
        tree = compile(source, "", "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
        statements = vars(tree)["body"]
    except (SyntaxError, ValueError):
        return []
    finally:
        del _warnings.filters[0]
    modules: list[str] = []
    for statement in statements:
        if isinstance(statement, _ast.Import):
            modules += (alias.name for alias in statement.names)
        elif isinstance(statement, _ast.ImportFrom):
            modules.append(statement.module or "")
        else:
            break
    return modules


main()
