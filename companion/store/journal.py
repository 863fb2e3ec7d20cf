"""One game's SQLite file: a starting state, and entries that are only ever appended.

It uses SQLite's rollback journal, not WAL, so that a game at rest is always one file that can be
copied, and can be read from a read-only folder.
"""

import contextlib
import sqlite3
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.core.changes import Document, applied
from companion.core.errors import StoreError
from companion.store import say
from companion.store.files import create_file, damaged, newer, read_bytes, shown
from companion.store.records import Entry, Header, seal, unseal

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"CMPN")
SQLITE_MAGIC = b"SQLite format 3\0"
CHECKPOINT_EVERY = 50
LOCK_PATIENCE_SECONDS = 5.0

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE header (record TEXT NOT NULL);
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, move INTEGER NOT NULL, seat TEXT, record TEXT NOT NULL
);
CREATE INDEX entries_by_move ON entries (move);
CREATE TABLE checkpoint (seq INTEGER NOT NULL, record TEXT NOT NULL);
"""

# The newest entry of a move says whether that move stands.
_NEWEST_OF_ITS_MOVE = "NOT EXISTS (SELECT 1 FROM entries l WHERE l.move = e.move AND l.seq > e.seq)"
_AT_SEAT = "(:seat IS NULL OR seat = :seat)"


def create_journal(path: Path, header: Header, entries: Iterable[Entry] = ()) -> None:
    """Never overwrites. Raises StoreError."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO header VALUES (?)", (seal(header._asdict()),))
        state = header.start
        for entry in entries:
            state = applied(state, entry.changes)
            _insert(database, entry, state)
        database.commit()
        create_file(path, database.serialize())


def _insert(database: sqlite3.Connection, entry: Entry, state_after: Document) -> None:
    row = (entry.seq, entry.kind, entry.move, entry.seat, seal(entry._asdict()))
    database.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)
    if entry.seq % CHECKPOINT_EVERY == 0:
        # Only a cache of the fold, so that a long game opens as fast as a short one.
        database.execute("DELETE FROM checkpoint")
        database.execute("INSERT INTO checkpoint VALUES (?, ?)", (entry.seq, seal(state_after)))


def check_signature(path: Path) -> None:
    """Raises StoreError unless the file begins as a game of a format that this version reads."""
    start = read_bytes(path, 100)
    if start and len(start) < 100 and SQLITE_MAGIC.startswith(start[:16]):
        raise damaged(path)
    if not start.startswith(SQLITE_MAGIC) or int.from_bytes(start[68:72]) != APPLICATION_ID:
        raise StoreError(say("not_a_game", file=shown(path)))
    if (found := int.from_bytes(start[60:64])) > FORMAT:
        raise newer(path, found, FORMAT)


class Journal:
    """Every method raises StoreError, or one of its kinds, and leaves the file as it was."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.patience = LOCK_PATIENCE_SECONDS
        self._connection: sqlite3.Connection | None = None
        with self.transaction() as database:
            ((pages,),) = database.execute("PRAGMA page_count")
            ((page_size,),) = database.execute("PRAGMA page_size")
            ((health,),) = database.execute("PRAGMA quick_check(1)")
            if health != "ok" or path.stat().st_size < pages * page_size:
                raise damaged(path)
            ((record,),) = database.execute("SELECT record FROM header")
            self.header = Header(**unseal(record))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextlib.contextmanager
    def transaction(self, *, write: bool = False, wait: bool = True) -> Iterator[sqlite3.Connection]:
        """A steady view of the file. What is appended inside is on disk when it ends. Can be nested."""
        if self._connection and self._connection.in_transaction:
            yield self._connection
            return
        try:
            database = self._begin(write=write, patience=self.patience if wait else 0)
            try:
                yield database
                database.commit()
            finally:
                database.rollback()
        except sqlite3.Error as error:
            self.close()  # a fresh connection notices that the file has been mended
            raise self._explained(error, write=write) from error
        except ValueError as error:
            raise damaged(self.path) from error

    def _begin(self, *, write: bool, patience: float) -> sqlite3.Connection:
        deadline = time.monotonic() + patience
        while True:
            try:
                database = self._connection = self._connection or self._connect()
                database.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
                ((found,),) = database.execute("PRAGMA user_version")
            except sqlite3.OperationalError as error:
                # Many short waits, since SQLite's own growing ones starve a writer among busy others.
                self.close()
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                    raise
            else:
                if found > FORMAT:
                    self.close()
                    raise newer(self.path, found, FORMAT)
                return database

    def _connect(self) -> sqlite3.Connection:
        check_signature(self.path)
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        return sqlite3.connect(uri, uri=True, timeout=0.01, isolation_level=None)

    def _explained(self, error: sqlite3.Error, *, write: bool) -> StoreError:
        causes = {
            sqlite3.SQLITE_BUSY: "locked",
            sqlite3.SQLITE_FULL: "full",
            sqlite3.SQLITE_READONLY: "read_only",
            sqlite3.SQLITE_CANTOPEN: "read_only",
            sqlite3.SQLITE_IOERR: "disk_error",
        }
        if _code(error) not in causes:
            return damaged(self.path)
        cause = say(f"cause.{causes[_code(error)]}")
        return StoreError(say("unwritable" if write else "unreadable", file=shown(self.path), cause=cause))

    def append(self, entry: Entry, state_after: Document) -> None:
        with self.transaction(write=True) as database:
            _insert(database, entry, state_after)

    def checkpoint(self) -> tuple[int, Document]:
        """A `seq`, and the state after it, from which to fold on."""
        with self.transaction() as database:
            row = database.execute("SELECT seq, record FROM checkpoint").fetchone()
            return (row[0], unseal(row[1])) if row else (0, self.header.start)

    def entries(self, after: int = 0) -> list[Entry]:
        return self._select("seq > :after ORDER BY seq", after=after)

    def standing(self, limit: int = -1, seat: str | None = None) -> list[Entry]:
        """For each move that stands, the entry that last made it; newest first."""
        condition = f"kind != 'undo' AND {_AT_SEAT} AND {_NEWEST_OF_ITS_MOVE}"
        return self._select(f"{condition} ORDER BY seq DESC LIMIT :limit", seat=seat, limit=limit)

    def redoable(self, seat: str | None = None) -> Entry | None:
        """The newest undo still in force, unless the seat has made a new move since."""
        last_move = f"SELECT seq FROM entries WHERE kind = 'move' AND {_AT_SEAT} ORDER BY seq DESC LIMIT 1"
        condition = f"seq > ({last_move}) AND kind = 'undo' AND {_AT_SEAT} AND {_NEWEST_OF_ITS_MOVE}"
        return next(iter(self._select(f"{condition} ORDER BY seq DESC LIMIT 1", seat=seat)), None)

    def in_effect_since(self, seq: int) -> list[Entry]:
        """The entries after `seq` that no other after it cancels out; newest first."""
        odd = "SELECT max(seq) FROM entries WHERE seq > :seq GROUP BY +move HAVING count(*) % 2"
        return self._select(f"seq IN ({odd}) ORDER BY seq DESC", seq=seq)

    def _select(self, condition: str, **values: object) -> list[Entry]:
        with self.transaction() as database:
            rows = database.execute(f"SELECT record FROM entries e WHERE {condition}", values)
            return [Entry.from_json(unseal(record)) for (record,) in rows]


def _code(error: sqlite3.Error) -> int:
    """The primary result code. An error raised by the Python module itself has none."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
