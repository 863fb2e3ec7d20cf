"""One game's SQLite file: a starting state, and entries that are only ever appended.

It uses SQLite's rollback journal, not WAL, so that a game at rest is always one file that can be
copied, and can be read from a read-only folder.

Only SQLite may open a game: closing any other handle on the file would drop the locks of every thread
in the process. It is open only for the length of a transaction, since Windows cannot delete an open file.
"""

import contextlib
import errno
import json
import os
import sqlite3
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from companion.core.changes import Document, applied
from companion.core.errors import DamagedFileError, StoreError, cause_of
from companion.store import say
from companion.store.entries import Entry, Header, entry_in, seal, unseal
from companion.store.files import create_file, damaged, newer, read_bytes, scratch_folder, shown, try_writing

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"CMPN")
SQLITE_MAGIC = b"SQLite format 3\0"
CHECKPOINT_EVERY = 50
LOCK_PATIENCE_SECONDS = 5.0

_HEADER_BYTES = 100
_CAUSES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "read_only",
    sqlite3.SQLITE_IOERR: "disk_error",
}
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


class LockedError(StoreError):
    """Another program holds the file, which may be perfectly sound."""


def create_journal(path: Path, header: Header, entries: Iterable[Entry] = ()) -> None:
    """Never overwrites. Raises StoreError."""

    def fill(database: sqlite3.Connection) -> None:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO header VALUES (?)", (seal(header._asdict()),))
        _insert_all(database, header, entries)
        database.commit()

    create_file(path, _database_file(fill))


def _database_file(fill: Callable[[sqlite3.Connection], None]) -> bytes:
    """Made in a scratch file, since some builds of Python lack `Connection.serialize`."""
    with scratch_folder() as folder:
        scratch = folder / "game"
        try:
            with contextlib.closing(sqlite3.connect(scratch)) as database:
                database.execute("PRAGMA synchronous = OFF")
                fill(database)
        except sqlite3.OperationalError as error:
            raise explained(error, scratch, write=True) from error
        return scratch.read_bytes()


def _insert_all(database: sqlite3.Connection, header: Header, entries: Iterable[Entry]) -> None:
    state = header.start
    for entry in entries:
        state = applied(state, entry.changes)
        _insert(database, entry, state)


def _insert(database: sqlite3.Connection, entry: Entry, state_after: Document) -> None:
    row = (entry.seq, entry.kind, entry.move, entry.seat, seal(entry.as_json()))
    database.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)
    if entry.seq % CHECKPOINT_EVERY == 0 or len(entry.revisions) > CHECKPOINT_EVERY:
        # Only a cache of the fold, so that a long game opens as fast as a short one.
        database.execute("DELETE FROM checkpoint")
        database.execute("INSERT INTO checkpoint VALUES (?, ?)", (entry.seq, seal(state_after)))


def check_signature(path: Path) -> None:
    """Raises StoreError unless the file is a game, whole or damaged, of a format that this version reads."""
    with contextlib.suppress(DamagedFileError), _connected(path, LOCK_PATIENCE_SECONDS):
        pass


def last_seq(path: Path) -> int:
    """A quick look, which waits for no lock. Raises StoreError."""
    with _connected(path, 0) as database:
        return int(database.execute("SELECT coalesce(max(seq), 0) FROM entries").fetchone()[0])


@contextlib.contextmanager
def _connected(path: Path, patience: float, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction on a connection of its own. Raises StoreError."""
    try:
        with contextlib.closing(_begin(path, patience, write=write)) as database:
            ((application,),) = database.execute("PRAGMA application_id")
            ((found,),) = database.execute("PRAGMA user_version")
            if application != APPLICATION_ID:
                raise _not_a_game(path)
            if found > FORMAT:
                raise newer(path, found, FORMAT)
            if write and found < FORMAT:
                database.execute(f"PRAGMA user_version = {FORMAT}")  # an older version would misread it
            yield database
            if database.total_changes:
                database.commit()
    except sqlite3.Error as error:
        raise explained(error, path, write=write) from error
    except OSError as error:
        raise _refused(path, cause_of(error), write=write) from error
    except ValueError as error:
        raise damaged(path) from error


def _begin(path: Path, patience: float, *, write: bool) -> sqlite3.Connection:
    deadline = time.monotonic() + patience
    while True:
        _check_file(path)
        # A plain path, since SQLite refuses the URI of one on a Windows share.
        database = sqlite3.connect(path.absolute(), timeout=0.01, isolation_level=None)
        try:
            if write:
                # A commit is the removal of the rollback journal; only EXTRA waits for that to be on disk.
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the drive's cache
            database.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
            database.execute("PRAGMA schema_version").fetchall()  # the first read takes the lock
        except sqlite3.Error as error:
            # Many short waits, since SQLite's own growing ones starve a writer among busy others.
            database.close()
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
        else:
            return database


def _check_file(path: Path) -> None:
    """SQLite would create a file that is missing, and does not say why it cannot open one."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not os.access(path, os.R_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    if not stat.S_ISREG(status.st_mode):
        raise _not_a_game(path)
    if status.st_size < _HEADER_BYTES:
        raise _no_database(path)


def _not_a_game(path: Path) -> StoreError:
    return StoreError(say("not_a_game", file=shown(path)))


def _no_database(path: Path) -> StoreError:
    """Nobody can be writing to a file that SQLite does not know as its own, so this one is safe to open."""
    start = read_bytes(path, len(SQLITE_MAGIC))
    return damaged(path) if start and SQLITE_MAGIC.startswith(start) else _not_a_game(path)


def _refused(path: Path, cause: object, *, write: bool) -> StoreError:
    return StoreError(say("unwritable" if write else "unreadable", file=shown(path), cause=cause))


def explained(error: sqlite3.Error, path: Path, *, write: bool) -> StoreError:
    code = _code(error)
    if code == sqlite3.SQLITE_BUSY:
        return LockedError(_refused(path, say("cause.locked"), write=write).message)
    if code not in _CAUSES:
        return _no_database(path) if code == sqlite3.SQLITE_NOTADB else damaged(path)
    if write and code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR):
        try:
            try_writing(path.parent)  # SQLite keeps the system's reason to itself
        except OSError as refusal:
            return _refused(path, cause_of(refusal), write=True)
    return _refused(path, say(f"cause.{_CAUSES[code]}"), write=write)


class Journal:
    """Every method raises StoreError, or one of its kinds, and leaves the file as it was."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.patience = LOCK_PATIENCE_SECONDS
        self._open: sqlite3.Connection | None = None
        with self.transaction() as database:
            ((pages,),) = database.execute("PRAGMA page_count")
            ((page_size,),) = database.execute("PRAGMA page_size")
            ((health,),) = database.execute("PRAGMA quick_check(1)")
            if health != "ok" or path.stat().st_size < pages * page_size:
                raise damaged(path)
            ((record,),) = database.execute("SELECT record FROM header")
            self.header = Header(**unseal(record))

    @contextlib.contextmanager
    def transaction(self, *, write: bool = False, wait: bool = True) -> Iterator[sqlite3.Connection]:
        """A steady view of the file. What is appended inside is on disk when it ends. Can be nested."""
        if self._open:
            yield self._open
            return
        with _connected(self.path, self.patience if wait else 0, write=write) as self._open:
            try:
                yield self._open
            finally:
                self._open = None

    def append(self, entry: Entry, state_after: Document) -> None:
        with self.transaction(write=True) as database:
            _insert(database, entry, state_after)

    def take_over(self, entries: Iterable[Entry]) -> None:
        """Becomes a copy of the same game that was played further."""
        with self.transaction(write=True) as database:
            database.execute("DELETE FROM entries")
            database.execute("DELETE FROM checkpoint")
            _insert_all(database, self.header, entries)

    def received(self, receipt: str, after: int = 0) -> Entry | None:
        """The first entry that a message of this id has made. It cannot have made any up to `after`."""
        spelled = f'"receipt":{json.dumps(receipt, ensure_ascii=False)}'
        found = self._select(
            "seq > :after AND instr(record, :spelled) ORDER BY seq", after=after, spelled=spelled
        )
        return next((entry for entry in found if entry.receipt == receipt), None)

    def mark(self, seq: int) -> tuple[str, str | None]:
        """The checksums of the header and of one entry, which tell this game so far from any other."""
        checksum = "SELECT substr(record, 1, 8) FROM"
        query = f"SELECT ({checksum} header), ({checksum} entries WHERE seq = ?)"
        with self.transaction() as database:
            ((game, entry),) = database.execute(query, (seq,))
            return game, entry

    def snapshot(self) -> bytes:
        """The whole file at one moment, whoever is writing to it."""
        with self.transaction() as database:
            return _database_file(database.backup)

    def checkpoint(self) -> tuple[int, Document]:
        """A `seq`, and the state after it, from which to fold on."""
        with self.transaction() as database:
            row = database.execute("SELECT seq, record FROM checkpoint").fetchone()
            return (row[0], unseal(row[1])) if row else (0, self.header.start)

    def has_strike(self, after: int) -> bool:
        with self.transaction() as database:
            query = "SELECT 1 FROM entries WHERE seq > ? AND kind = 'strike' LIMIT 1"
            return bool(database.execute(query, (after,)).fetchall())

    def entry(self, seq: int) -> Entry | None:
        return next(iter(self._select("seq = :seq", seq=seq)), None)

    def entries(self, after: int = 0) -> list[Entry]:
        return self._select("seq > :after ORDER BY seq", after=after)

    def standing(self, limit: int = -1, seat: str | None = None) -> list[Entry]:
        """For each move that stands, the entry that last made it; newest first."""
        with self._in_force("move", "strike") as found:
            moves = (entry for kind, entry in found if kind == "move" or entry.typed)
            at_seat = (entry for entry in moves if seat in (None, entry.seat))
            return list(islice(at_seat, None if limit < 0 else limit))

    def notes(self) -> list[Entry]:
        """Those that stand, oldest first."""
        with self._in_force("note", "strike") as found:
            return sorted((entry for kind, entry in found if kind == "note"), key=lambda entry: entry.move)

    def undoable(self, seat: str | None = None) -> Entry | None:
        """The newest move, strike, rename or note that stands."""
        with self._in_force("move", "strike", "rename", "note") as found:
            return next((entry for _, entry in found if seat in (None, entry.seat)), None)

    @contextlib.contextmanager
    def _in_force(self, *kinds: str) -> Iterator[Iterator[tuple[str, Entry]]]:
        """What is neither undone nor struck, newest first: its kind, and the entry that last made it."""
        query = f"""
            SELECT first.kind, e.record FROM entries e CROSS JOIN entries first ON first.seq = e.move
            WHERE e.kind != 'undo' AND first.kind IN ({", ".join("?" * len(kinds))}) AND {_NEWEST_OF_ITS_MOVE}
            ORDER BY e.seq DESC"""
        with self.transaction() as database, contextlib.closing(database.execute(query, kinds)) as rows:
            yield _not_struck(rows)

    def redoable(self, seat: str | None = None) -> Entry | None:
        """The newest undo still in force, unless the seat has made a new move since."""
        last_move = f"SELECT seq FROM entries WHERE move = seq AND {_AT_SEAT} ORDER BY seq DESC LIMIT 1"
        condition = f"seq > ({last_move}) AND kind = 'undo' AND {_AT_SEAT} AND {_NEWEST_OF_ITS_MOVE}"
        return next(iter(self._select(f"{condition} ORDER BY seq DESC LIMIT 1", seat=seat)), None)

    def in_effect_since(self, seq: int) -> list[Entry]:
        """The entries after `seq` that no other after it cancels out; newest first."""
        odd = "SELECT max(seq) FROM entries WHERE seq > :seq GROUP BY +move HAVING count(*) % 2"
        return self._select(f"seq IN ({odd}) ORDER BY seq DESC", seq=seq)

    def _select(self, condition: str, **values: object) -> list[Entry]:
        with self.transaction() as database:
            rows = database.execute(f"SELECT record FROM entries e WHERE {condition}", values).fetchall()
        with self.trusted():
            return [entry_in(record) for (record,) in rows]

    @contextlib.contextmanager
    def trusted(self) -> Iterator[None]:
        """For work on entries that needs no lock: one that does not fit means that the file is damaged."""
        try:
            yield
        except ValueError as error:
            raise damaged(self.path) from error


def _not_struck(rows: Iterable[tuple[str, str]]) -> Iterator[tuple[str, Entry]]:
    struck: set[int] = set()
    for kind, record in rows:
        entry = entry_in(record)
        struck.update(entry.struck)
        if entry.move not in struck:
            yield kind, entry


def _code(error: sqlite3.Error) -> int:
    """The primary result code. An error raised by the Python module itself has none."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
