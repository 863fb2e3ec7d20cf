"""Lets one process at a time read, change and write a file."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from companion.store.files import writing
from companion.store.journal import LOCK_PATIENCE_SECONDS, explained


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Raises StoreError. SQLite's lock on an empty file works on every system, and dies with its process."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as held:
        try:
            lock = sqlite3.connect(path.with_name(f".{path.name}.lock"), timeout=LOCK_PATIENCE_SECONDS)
            held.callback(lock.close)
            lock.execute("PRAGMA journal_mode = OFF")  # so that it needs no room on the disk
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise explained(error, path, write=True) from error
        yield
