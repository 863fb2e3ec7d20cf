"""Copies what can still be read out of a damaged file. The file itself is never written."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion.core.changes import applied
from companion.core.errors import StoreError
from companion.core.loose_toml import parse_toml
from companion.core.text import Text
from companion.core.typed_files import decode
from companion.store import say
from companion.store.campaign import campaign_path, copy_sound_facts
from companion.store.entries import Entry, Header, unseal
from companion.store.files import MAX_STORED_TOML_BYTES, create_file, read_bytes, shown, unused
from companion.store.journal import check_signature, create_journal

MAX_BAD_LINES = 200


class Rescued(NamedTuple):
    copy: Path
    kept: int
    """Entries of a game, or lines of a TOML file."""

    @property
    def message(self) -> Text:
        return say(
            "rescued_lines" if self.copy.suffix == ".toml" else "rescued", file=shown(self.copy), n=self.kept
        )


def rescue(path: Path) -> Rescued:
    """Writes the copy beside the file. Raises StoreError if nothing can be rescued."""
    copy = unused(path.with_stem(f"{path.stem}-rescued"))
    if path.suffix != ".toml":
        return Rescued(copy, _rescue_game(path, copy))
    copy_lines = copy_sound_facts if path.name == campaign_path().name else _rescue_toml
    if kept := copy_lines(path, copy):
        return Rescued(copy, kept)
    raise StoreError(say("beyond_rescue", file=shown(path)))


def _rescue_game(path: Path, copy: Path) -> int:
    check_signature(path)
    with contextlib.closing(sqlite3.connect(path.absolute())) as database:
        try:
            database.execute("PRAGMA writable_schema = ON")  # lets SQLite read a cut-off file
            ((record,),) = database.execute("SELECT record FROM header")
            header = Header(**unseal(record))
        except (sqlite3.Error, ValueError) as error:
            raise StoreError(say("beyond_rescue", file=shown(path))) from error
        entries = list(_sound_entries(database, header))
    create_journal(copy, header, entries)
    return len(entries)


def _sound_entries(database: sqlite3.Connection, header: Header) -> Iterator[Entry]:
    """Up to the first that is missing or damaged: what follows it rests on it."""
    state, seq = header.start, 1
    with contextlib.suppress(sqlite3.Error, ValueError):
        while row := database.execute("SELECT record FROM entries WHERE seq = ?", (seq,)).fetchone():
            entry = Entry.from_json(unseal(row[0]))
            state = applied(state, entry.changes)
            yield entry
            seq += 1


def _rescue_toml(path: Path, copy: Path) -> int:
    """Keeps the longest run of lines from the top that is still TOML."""
    lines = decode(read_bytes(path, MAX_STORED_TOML_BYTES)).splitlines(keepends=True)
    for _ in range(MAX_BAD_LINES):
        try:
            document = parse_toml("".join(lines))
        except (ValueError, RecursionError) as error:
            lines = lines[: _last_sound_line(str(error), len(lines))]
        else:
            if "format" not in document:
                break
            create_file(copy, "".join(lines).encode(errors="replace"))
            return len(lines)
    return 0


def _last_sound_line(complaint: str, lines: int) -> int:
    number = complaint.rpartition("(at line ")[2].partition(",")[0]
    return min(int(number) if number.isdigit() else lines, lines) - 1
