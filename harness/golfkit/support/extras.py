"""Importing the libraries behind optional features."""

from collections.abc import Iterator
from contextlib import contextmanager

from golfkit.model.errors import GolfError


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise GolfError(
            f"this needs {error.name}, from the `{name}` extra; "
            f"in a clone of golfkit, run: pip install '.[{name}]'"
        ) from error
