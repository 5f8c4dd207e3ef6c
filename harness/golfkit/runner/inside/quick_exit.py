"""Skipping CPython's teardown in a warm run, where it would take half the time.

The exit status is lost, which is harmless: it tells `crashed` from `wrong`, and a warm failure
is always run again cold.
"""

import atexit
import gc
import os
import sys
from _weakref import ReferenceType

TYPE_CHECKING = False  # Importing `typing` for this would slow every sandbox's start.
if TYPE_CHECKING:
    from typing import TextIO

# Looking through more objects than this costs more than the teardown.
MAX_OBJECTS = 5000


def install() -> None:
    """Hooks run last in, first out, so this one follows all of the entry's."""
    atexit.register(leave, sys.stdout, sys.stderr)


def leave(stdout: "TextIO", stderr: "TextIO") -> None:
    objects = gc.get_objects()  # Only what the entry made: the rest is frozen.
    streams_intact = sys.stdout is stdout and sys.stderr is stderr and not stdout.closed
    if streams_intact and len(objects) < MAX_OBJECTS and not any(map(acts_on_death, objects)):
        sys.stdout.flush()
        os._exit(0)
    gc.unfreeze()  # Or cycles through frozen objects would never be finalised.


def acts_on_death(thing: object) -> bool:
    """Open files, suspended generators, `__del__` methods and weak references' callbacks."""
    kind = type(thing)
    if issubclass(kind, type):  # Its instances may be invisible to the collector.
        return hasattr(thing, "__del__")
    if issubclass(kind, ReferenceType):
        return getattr(thing, "__callback__", None) is not None
    return hasattr(kind, "__del__")
