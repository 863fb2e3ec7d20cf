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
from companion.records.result_edits import copy_names_into_games
from companion.records.results import gather_chronicle, known_games
from companion.records.statistics import finished
from companion.records.virus.missions import list_missions
from companion.store.backup import SET_ASIDE
from companion.store.campaign import Chronicle, campaign_path, change_chronicle
from companion.store.files import create_file, home, read_bytes, shown, unused
from companion.store.journal import Journal, LockedError, create_journal
from companion.store.lock import locked
from companion.store.saved_games import remember_game, saved_games
from companion.store.settings import (
    Settings,
    corrections_path,
    load_corrections,
    load_settings,
    merged_corrections,
    save_corrections,
    update_settings,
)


@dataclass
class Restored:
    """What was added."""

    games: int = 0
    results: int = 0
    files: int = 0
    set_aside: list[Path] = field(default_factory=list)
    continued: int = 0
    """Games that were here, and that the backup has played further."""
    changed: int = 0
    """Results that the backup has removed or taken back."""
    notes: int = 0
    renamed: dict[str, str] = field(default_factory=dict)
    """The new names of those whom the backup has renamed."""

    @property
    def message(self) -> Text:
        counts = {"games": self.games, "results": self.results, "files": self.files}
        more = {"continued": self.continued, "changed": self.changed, "notes": self.notes}
        lines = [
            *([say("restore.done", **counts)] if any(counts.values()) else []),
            *(say(f"restore.{key}", n=n) for key, n in more.items() if n),
            *(say("restore.renamed", old=old, new=new) for old, new in self.renamed.items()),
            *(say("restore.set_aside", file=shown(path)) for path in self.set_aside),
        ]
        return Joined(lines, "\n") if lines else say("restore.nothing")


def restore(archive: Path) -> Restored:
    """Adds, and loses nothing. Raises StoreError; an unsound backup changes nothing."""
    contents = Contents(archive)
    with locked(home() / "restore"):
        return _Restoring(contents).run()


class _Restoring:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._done = Restored()
        self._places: dict[Path, Path] = {}
        """Where each game of the backup now lies, by where the backup has it."""
        self._copies: dict[Path, StoredGame] = {}
        """The games that were here."""

    def run(self) -> Restored:
        before, trouble = gather_chronicle()
        if trouble and not isinstance(trouble, DamagedFileError | NewerFormatError):
            raise trouble
        last_game = next(iter(saved_games(_own_settings() or Settings())), None)
        self._add_results()
        self._add_games(known_games(before), facts_kept=not trouble)
        for name in self._contents.others:
            self._add_file(name)
        for game_id, corrections in self._contents.corrections.items():
            self._add_corrections(game_id, corrections)
        after, _ = gather_chronicle()
        _, _, refused = copy_names_into_games(after)
        self._compare(before, after)
        self._add_settings(last_game)
        if refused:
            raise StoreError(Joined([*refused, say("rename.repeat")], "\n"))
        return self._done

    def _compare(self, before: Chronicle, after: Chronicle) -> None:
        old, new = (
            {after.shown.key(result.key): result for result in finished(each.results)}
            for each in (before, after)
        )
        self._done.results, self._done.changed = len(new.keys() - old), len(old.keys() - new)
        for key in old.keys() & new:
            self._done.notes += max(0, len(new[key].notes) - len(old[key].notes))
        labels = {result.game_id: result.labels for result in after.results}
        for result in before.results:
            names = zip(result.labels, labels.get(result.game_id, ()), strict=False)
            self._done.renamed |= {was: now for was, now in names if was != now}

    def _add_games(self, own: Sequence[Path], *, facts_kept: bool) -> None:
        for path in own:
            try:
                self._copies[path] = StoredGame.read(path)
            except LockedError:
                raise  # or its game would be added a second time
            except StoreError:
                continue
        for name, game in self._contents.games.items():
            place = next((path for path, copy in self._copies_of(game) if not game.beyond(copy)), None)
            if not place and (checked := game.checked()):
                place = self._merge(checked, facts_kept=facts_kept) or self._create(name, checked)
            if place:
                self._places[home().absolute() / name] = place
            else:
                self._set_aside(name)

    def _copies_of(self, game: StoredGame) -> list[tuple[Path, StoredGame]]:
        return [(path, copy) for path, copy in self._copies.items() if copy.header == game.header]

    def _merge(self, game: StoredGame, *, facts_kept: bool) -> Path | None:
        """The copy here that is the same game. There is none if both have been played on, and parted ways."""
        for path, copy in self._copies_of(game):
            if not game.beyond(copy) or (facts_kept and copy.beyond(game) and not game.plays_on_from(copy)):
                return path
        for path, copy in self._copies_of(game):
            if not copy.beyond(game) or (facts_kept and not copy.plays_on_from(game)):
                journal = Journal(path)
                with journal.transaction(write=True):
                    if journal.entries() != copy.entries:  # someone has just moved in it
                        continue
                    journal.take_over(game.entries)
                self._copies[path] = game
                self._done.continued += game.plays_on_from(copy)
                return path
        return None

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
                if not os.path.lexists(path):
                    create_file(path, self._contents.files[path.name])  # with its comments
                save_corrections(game_id, merged)
                self._done.files += 1
        return self._set_aside(path.name) if merged_corrections(theirs, own) != merged else None

    def _add_results(self) -> None:
        theirs = self._contents.chronicle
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
        if last_game and (self._done.games or self._done.continued or self._done.renamed):
            remember_game(last_game)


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
