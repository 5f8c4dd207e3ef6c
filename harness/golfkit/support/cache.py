"""A store of JSON values that is shared between commands, and whose faults cost only time."""

import hashlib
import json
import os
import sqlite3
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent.parent
ABOVE_JUDGING = (
    *("cli", "server", "site", "suites", "pictures", "reports", "contest", "squeezing"),
    *("fuzzing", "authoring", "templates", "_bundled"),
)
# Rows older than this many writes are dropped, since most belong to attempts long abandoned.
MAX_ROWS = 200_000


def cache_folder() -> Path:
    return user_cache_path("golfkit")


def digest(*parts: object) -> str:
    """A key for values whose `repr` is the same in every process."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()


@cache
def harness_digest() -> str:
    """Covers the code that verdicts pass through, so that even an unreleased edit counts."""
    return digest(*(Path(path).read_bytes() for path in judging_files()))


def judging_files() -> list[str]:
    """Every file of the package but those known to be above judging, so a new one is covered."""
    paths: list[str] = []
    for folder, folders, names in os.walk(PACKAGE):
        skipped = ABOVE_JUDGING if folder == str(PACKAGE) else ()
        folders[:] = [name for name in folders if name not in skipped and name != "__pycache__"]
        paths += (f"{folder}/{name}" for name in names if not name.startswith("."))
    return sorted(paths)


class Cache:
    """Safe to share between threads. Once it fails, it holds nothing until the next command."""

    def __init__(self) -> None:
        self._path = cache_folder() / "cache.sqlite"
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._failed = False

    def get(self, key: str) -> Any:
        rows = self._execute("SELECT value, checksum FROM items WHERE key = ?", key)
        # SQLite does not notice a changed byte inside a value, and that could be a verdict.
        if rows and rows[0][1] == digest(key, rows[0][0]):
            return json.loads(rows[0][0])
        return None

    def put(self, key: str, value: object) -> None:
        text = json.dumps(value)
        self._execute("REPLACE INTO items VALUES (?, ?, ?)", key, text, digest(key, text))
        self._execute("DELETE FROM items WHERE rowid < last_insert_rowid() - ?", MAX_ROWS)

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
                self._database = None

    def _execute(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return [] if self._failed else self._open().execute(statement, values).fetchall()
            except (OSError, sqlite3.OperationalError):  # Unwritable, full or busy.
                self._failed = True
            except (sqlite3.DatabaseError, UnicodeError):  # Damaged: let the next command restart.
                self._failed = True
                for suffix in ("", "-wal", "-shm"):
                    with suppress(OSError):
                        Path(f"{self._path}{suffix}").unlink()
            return []

    def _open(self) -> sqlite3.Connection:
        if not self._database:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(
                self._path, timeout=2, isolation_level=None, check_same_thread=False
            )
            self._database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS items (key TEXT PRIMARY KEY, value, checksum)"
            )
        return self._database
