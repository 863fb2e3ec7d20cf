"""Lets one process at a time read, change and write a file."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from companion.core.errors import StoreError
from companion.store import say
from companion.store.files import shown, writing
from companion.store.journal import LOCK_PATIENCE_SECONDS


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Raises StoreError. SQLite's lock on an empty file works on every system, and dies with its process."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as held:
        try:
            lock = sqlite3.connect(path.with_name(f".{path.name}.lock"), timeout=LOCK_PATIENCE_SECONDS)
            held.callback(lock.close)
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = say("cause.locked" if busy else "cause.read_only")
            raise StoreError(say("unwritable", file=shown(path), cause=cause)) from error
        yield
