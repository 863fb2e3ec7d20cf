"""Adds a backup to the data folder. All of it is checked before anything is written.

Each file is written whole, and what is there already is passed over, so a restore that was cut short is
finished by running it again.
"""

import contextlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from companion.core.errors import DamagedFileError, NewerFormatError, StoreError
from companion.core.text import Joined, Text
from companion.games import load_game
from companion.records import say
from companion.records.backup_contents import Contents, StoredGame
from companion.records.merging import merged_corrections
from companion.records.missions import list_missions
from companion.records.results import gather_chronicle, known_games
from companion.store.backup import SET_ASIDE
from companion.store.campaign import campaign_path, change_chronicle
from companion.store.files import create_file, home, read_bytes, shown, unused
from companion.store.journal import create_journal
from companion.store.lock import locked
from companion.store.settings import (
    Settings,
    corrections_path,
    load_corrections,
    load_settings,
    save_corrections,
    update_settings,
)
from companion.store.shelf import remember_game, saved_games


@dataclass
class Restored:
    """What was added."""

    games: int = 0
    results: int = 0
    files: int = 0
    set_aside: list[Path] = field(default_factory=list)
    changed: int = 0
    """Results that give way to those of copies played further."""
    renamed: dict[str, str] = field(default_factory=dict)
    """What the backup calls those who have another name here."""

    @property
    def message(self) -> Text:
        counts = {"games": self.games, "results": self.results, "files": self.files}
        done = say("restore.done", **counts) if any(counts.values()) else say("restore.nothing")
        changed = [say("restore.changed", n=self.changed)] if self.changed else []
        set_aside = [say("restore.set_aside", file=shown(path)) for path in self.set_aside]
        renamed = [say("restore.renamed", old=old, new=new) for old, new in self.renamed.items()]
        return Joined([done, *changed, *renamed, *set_aside], "\n")


def restore(archive: Path) -> Restored:
    """Adds, and never overwrites. Raises StoreError; an unsound backup changes nothing."""
    contents = Contents(archive)
    with locked(home() / "restore"):
        return _Restoring(contents).run()


class _Restoring:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._done = Restored()
        self._places: dict[Path, Path] = {}
        """Where each game of the backup now lies, by where the backup has it."""
        self._continued: dict[Path, Path] = {}
        """For a game that was here, the backup's copy that goes on from it."""

    def run(self) -> Restored:
        before, _ = gather_chronicle()
        last_game = next(iter(saved_games(_own_settings() or Settings())), None)
        self._add_games(known_games(before.results))
        for name in self._contents.others:
            self._add_file(name)
        for game_id, corrections in self._contents.corrections.items():
            self._add_corrections(game_id, corrections)
        self._add_results()
        self._add_settings(last_game)
        known = {result.id: result for result in before.results if result.outcome != "unfinished"}
        theirs = {result.id: result for result in self._contents.chronicle.results}
        for result in gather_chronicle()[0].results:
            if old := known.get(result.id):
                self._done.changed += (old.outcome, old.group) != (result.outcome, result.group)
                names = zip(result.labels, theirs.get(result.id, result).labels, strict=False)
                self._done.renamed |= {here: there for here, there in names if here != there}
            else:
                self._done.results += result.outcome != "unfinished"
        return self._done

    def _add_games(self, own: Sequence[Path]) -> None:
        """A game is here already if a copy of it holds every entry. One played further is added beside it."""
        copies: dict[str, list[tuple[Path, StoredGame]]] = {}
        for path in own:
            with contextlib.suppress(StoreError):
                game = StoredGame.read(path)
                copies.setdefault(game.header.created, []).append((path, game))

        def holder(game: StoredGame) -> Path | None:
            same = copies.get(game.header.created, ())
            return next((path for path, copy in same if copy.holds(game)), None)

        for name, game in self._contents.games.items():
            place = holder(game)
            if not place and (vetted := game.vetted()):
                place = holder(vetted) or self._create(name, vetted)
            if place:
                self._places[home().absolute() / name] = place
                for path, copy in copies.get(game.header.created, ()):
                    played_on = any(each.kind != "rename" for each in game.entries[len(copy.entries) :])
                    if played_on and game.holds(copy):
                        self._continued[path] = place
            else:
                self._set_aside(name)

    def _create(self, name: str, game: StoredGame) -> Path:
        path = unused(home().absolute() / name)
        create_journal(path, *game)
        played = datetime.fromisoformat(game.entries[-1].time if game.entries else game.header.created)
        with contextlib.suppress(OSError):  # the list of games is in this order
            os.utime(path, (played.timestamp(),) * 2)
        self._done.games += 1
        return path

    def _add_file(self, name: str) -> None:
        path, content = home() / name, self._contents.files[name]
        if _lies_in(path.parent, content):
            return
        mission_id = self._contents.mission_ids.get(name)
        rival = list_missions().get(mission_id) if mission_id else None
        if os.path.lexists(path) or (rival and rival.path):
            self._set_aside(name)
        else:
            create_file(path, content)
            self._done.files += 1

    def _set_aside(self, name: str, content: bytes | None = None) -> None:
        folder, content = home() / SET_ASIDE, content or self._contents.files[name]
        if not _lies_in(folder, content):
            create_file(path := unused(folder / Path(name).name), content)
            self._done.set_aside.append(path)

    def _add_corrections(self, game_id: str, theirs: Mapping[str, Any]) -> None:
        """Card by card; where both have one, the one that is here stays."""
        path = corrections_path(game_id)
        with locked(path):
            try:
                load_game(game_id, own := load_corrections(game_id))
                merged = merged_corrections(own, theirs)
                load_game(game_id, merged)
            except (StoreError, ValueError):
                return self._set_aside(path.name)
            if merged != own:
                save_corrections(game_id, merged)
                self._done.files += 1
        return self._set_aside(path.name) if merged_corrections(theirs, own) != merged else None

    def _add_results(self) -> None:
        theirs = self._contents.chronicle
        for result in theirs.results:
            result.file, result.stamp = str(self._places.get(Path(result.file), "")), ""
        try:
            change_chronicle(lambda chronicle: chronicle.absorb(theirs))
        except (DamagedFileError, NewerFormatError):
            self._set_aside(campaign_path().name, theirs.as_toml())

    def _add_settings(self, last_game: Path | None) -> None:
        """Only what was never chosen here. Whoever is in the middle of a game stays in it."""
        theirs, own = dict(self._contents.settings), _own_settings()
        last_game = last_game or self._places.get(home().absolute() / theirs.get("last_game", ""))
        theirs.pop("last_game", None)
        if own is not None:
            update_settings(**{key: value for key, value in theirs.items() if not getattr(own, key)})
        if last_game and self._done.games:
            remember_game(self._continued.get(last_game, last_game))


def _own_settings() -> Settings | None:
    try:
        return load_settings()
    except StoreError:
        return None


def _lies_in(folder: Path, content: bytes) -> bool:
    files = (path for path in folder.glob("*") if path.is_file() and not path.name.startswith("."))
    return any(
        path.stat().st_size == len(content) and read_bytes(path, len(content)) == content for path in files
    )
