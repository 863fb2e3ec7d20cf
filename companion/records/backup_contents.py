"""A backup as it is read: every game and record in it is opened before any of them is used."""

import contextlib
import os
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from companion.core.changes import applied
from companion.core.errors import InputError, NewerFormatError, StoreError
from companion.core.names import fold, printable
from companion.core.typed_files import read_toml
from companion.games import game_ids, load_game
from companion.records import say
from companion.records.import_checks import ImportCheck
from companion.store import say as store_text
from companion.store.backup import read_backup
from companion.store.campaign import Chronicle, campaign_path, read_chronicle
from companion.store.entries import Entry, Header
from companion.store.files import home, load_toml, scratch_folder, shown
from companion.store.journal import Journal
from companion.store.missions import missions_folder
from companion.store.saved_games import SUFFIX, games_folder
from companion.store.settings import (
    CORRECTIONS_FORMAT,
    SETTINGS_FORMAT,
    corrections_path,
    settings_path,
)


def _course(entry: Entry) -> tuple[object, ...]:
    return entry.time, entry.kind, entry.changes


class StoredGame(NamedTuple):
    header: Header
    entries: list[Entry]

    @classmethod
    def read(cls, path: Path) -> "StoredGame":
        journal = Journal(path)
        return cls(journal.header, journal.entries())

    def beyond(self, other: "StoredGame") -> list[Entry]:
        """Its entries from where it parts from another copy of the game."""
        pairs = zip(self.entries, other.entries, strict=False)
        shared = takewhile(lambda pair: _course(pair[0]) == _course(pair[1]), pairs)
        return self.entries[sum(1 for _ in shared) :]

    def plays_on_from(self, other: "StoredGame") -> bool:
        """Whether it has more of its own than new names, and notes on its result, which the records keep."""
        own = self.beyond(other)
        shared = self.entries[: len(self.entries) - len(own)]
        ended = applied(self.header.start, (change for each in shared for change in each.changes))["outcome"]
        kept_in_records = ("rename", "note") if ended else ("rename",)
        return any(self.entries[entry.move - 1].kind not in kept_in_records for entry in own)

    def checked(self) -> "StoredGame | None":
        try:
            check = ImportCheck(self.header)
            for entry in self.entries:
                check.add(entry.as_json())
            check.finish()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None
        return StoredGame(check.header, check.entries)


class Contents:
    """A backup, read and checked. Raises StoreError."""

    def __init__(self, archive: Path) -> None:
        created, self.files = read_backup(archive)
        self.games: dict[str, StoredGame] = {}
        self.corrections: dict[str, dict[str, Any]] = {}
        self.mission_ids: dict[str, str] = {}
        self.chronicle = Chronicle()
        self.settings: dict[str, str] = {}
        self.others: list[str] = []
        with scratch_folder() as folder:
            for number, (name, content) in enumerate(self.files.items()):
                (scratch := folder / str(number)).write_bytes(content)
                try:
                    os.utime(scratch, (created.timestamp(),) * 2)
                    self._read(name, scratch)
                except NewerFormatError as error:
                    raise NewerFormatError(say("restore.newer", file=shown(archive))) from error
                except (
                    StoreError,
                    ValueError,
                    TypeError,
                    LookupError,
                    OverflowError,
                    RecursionError,
                ) as error:
                    raise StoreError(store_text("backup.damaged", file=shown(archive))) from error

    def _read(self, name: str, path: Path) -> None:
        corrected = {corrections_path(game_id).name: game_id for game_id in game_ids()}
        if Path(name).parent.name == games_folder().name and name.endswith(SUFFIX):
            self.games[name] = StoredGame.read(path)
        elif name == campaign_path().name:
            packed = {str(home().absolute() / each) for each in self.files}
            self.chronicle = read_chronicle(path, packed.__contains__)
        elif name == settings_path().name:
            stored = load_toml(path, SETTINGS_FORMAT)
            self.settings = {
                key: printable(stored[key]) for key in ("language", "theme", "last_game") if key in stored
            }
        elif game_id := corrected.get(name):
            self.corrections[game_id] = load_toml(path, CORRECTIONS_FORMAT)
            load_game(game_id, self.corrections[game_id])
        else:
            self.others.append(name)
            if Path(name).parent.name == missions_folder().name:
                with contextlib.suppress(InputError):  # the list of missions reports it
                    typed = {fold(key): value for key, value in read_toml(path).items()}
                    self.mission_ids[name] = str(typed.get("id", ""))  # its own cards may not be here yet
