"""Everything in one zip. What is inside names no path of this computer."""

import contextlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import tomli_w

from companion.core.errors import DamagedFileError, NewerFormatError, StoreError
from companion.core.text import Joined, Text
from companion.games import game_ids
from companion.records import say
from companion.records.results import gather_chronicle, known_games
from companion.store.backup import MAX_BACKUP_BYTES, SET_ASIDE, portable_name, stored_files, write_backup
from companion.store.campaign import Chronicle, campaign_path
from companion.store.files import home, read_bytes, shown, typed_text
from companion.store.journal import Journal, LockedError
from companion.store.saved_games import SUFFIX, games_folder, saved_games
from companion.store.settings import (
    CORRECTIONS_FORMAT,
    SETTINGS_FORMAT,
    corrections_path,
    load_corrections,
    load_settings,
    settings_path,
)
from companion.store.toml_editing import edited
from companion.table import Table, game_as_corrected


class BackedUp(NamedTuple):
    file: Path
    games: int
    results: int
    set_aside: list[Path]
    """Files that cannot be used, which went in as they are."""

    @property
    def message(self) -> Text:
        done = say("backup.done", file=shown(self.file), games=self.games, results=self.results)
        return Joined([done, *(say("backup.unusable", file=shown(path)) for path in self.set_aside)], "\n")


class _Packing:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.set_aside: list[Path] = []
        self._taken: set[str] = set()

    def add(self, folder: str, name: str, content: bytes) -> str:
        """Under a name that no other has, even where letter case does not count."""
        first = PurePosixPath(folder, portable_name(name))
        names = (str(first.with_stem(f"{first.stem}-{n}") if n > 1 else first) for n in count(1))
        free = next(each for each in names if each.casefold() not in self._taken)
        self._taken.add(free.casefold())
        self.files[free] = content
        return free

    def add_as_it_is(self, path: Path, content: bytes = b"") -> None:
        self.set_aside.append(path)
        name = path.name if path.suffix == ".toml" else path.stem + SUFFIX
        self.add(SET_ASIDE, name, content or read_bytes(path, MAX_BACKUP_BYTES + 1))

    @contextlib.contextmanager
    def unless_unusable(self, path: Path) -> Iterator[None]:
        """One damaged file must not cost the backup of all the others."""
        try:
            yield
        except (DamagedFileError, NewerFormatError):
            self.add_as_it_is(path)


def back_up(target: Path) -> BackedUp:
    """Safe while games are being played. Raises CompanionError, and never overwrites."""
    chronicle, trouble = gather_chronicle()
    packing = _Packing()
    games = known_games(chronicle)
    names = {path: _pack_game(packing, path) for path in games}
    if trouble and campaign_path().exists():
        packing.add_as_it_is(campaign_path())
    if chronicle.facts or chronicle.box_offered:
        facts_alone = Chronicle(chronicle.facts.values(), box_offered=chronicle.box_offered)
        packing.add("", campaign_path().name, facts_alone.as_toml())
    _pack_settings(packing, names)
    rewritten = [campaign_path(), settings_path(), *map(corrections_path, game_ids())]
    for path in stored_files():
        if path not in names and path not in map(Path.absolute, rewritten):
            folder = "" if path.parent == home().absolute() else path.parent.name
            packing.add(folder, path.name, read_bytes(path, MAX_BACKUP_BYTES + 1))
    write_backup(target, packing.files)
    finished = sum(result.outcome != "unfinished" for result in chronicle.results)
    return BackedUp(target, sum(map(bool, names.values())), finished, packing.set_aside)


def _pack_game(packing: _Packing, path: Path) -> str:
    """Its name in the backup, or nothing if it is no whole game. A locked one raises StoreError."""
    try:
        journal = Journal(path)
    except LockedError:
        raise
    except StoreError as error:
        if isinstance(error, DamagedFileError | NewerFormatError) or path.parent == games_folder().absolute():
            packing.add_as_it_is(path)
        return ""
    content = journal.snapshot()
    try:
        Table(path).journal.entries()  # damage to an early entry does not show on opening
    except DamagedFileError:
        packing.add_as_it_is(path, content)
        return ""
    return packing.add(games_folder().name, path.stem + SUFFIX, content)


def _pack_settings(packing: _Packing, names: dict[Path, str]) -> None:
    with packing.unless_unusable(settings_path()):
        settings = load_settings()
        last = next((names.get(path.absolute(), "") for path in saved_games(settings)), "")
        document = {
            "format": SETTINGS_FORMAT,
            "language": settings.language,
            "theme": settings.theme,
            "last_game": last,
        }
        packing.add("", settings_path().name, tomli_w.dumps(document).encode(errors="replace"))
    for game_id in game_ids():
        with packing.unless_unusable(corrections_path(game_id)):
            if corrections := load_corrections(game_id):
                game_as_corrected(game_id)
                text = edited(
                    typed_text(corrections_path(game_id)), {"format": CORRECTIONS_FORMAT, **corrections}
                )
                packing.add("", corrections_path(game_id).name, text.encode())
