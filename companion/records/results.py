"""Brings each game's facts from its journal into the campaign file, wherever the game was played."""

import contextlib
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from companion.core.errors import DamagedFileError, StoreError
from companion.core.text import Text, verbatim
from companion.games import game_ids, game_part
from companion.records.journal_facts import JournalFacts
from companion.store.campaign import Chronicle, change_chronicle, load_chronicle
from companion.store.facts import Fact, GameFact, SeenFile
from companion.store.files import clear_drafts, damaged, home
from companion.store.journal import Journal, check_signature, last_seq
from companion.store.results import Result
from companion.store.saved_games import delete_game, games_elsewhere, saved_games
from companion.store.settings import Settings, load_settings
from companion.table import Table


class History(NamedTuple):
    results: list[Result]
    trouble: StoreError | None = None
    """Why the campaign file cannot be used. The results are then those of the games still saved."""


class Records(Protocol):
    """A game's `records` module."""

    STEP: str
    """What its summary counts along, such as "round"."""
    STEP_LABEL: Text
    MEASURES: Mapping[str, tuple[Text, str]]
    """Each thing that the summary charts, with its label and its colour in the theme."""
    SUMMARY_AT_END: bool

    def facts(self, state: Any) -> dict[str, Any]:
        """Fields of its `Result`: `players`, `length`, and whichever others the game has."""

    def reading(self, state: Any) -> tuple[int, dict[str, dict[str, int]]]:
        """The step that the game is at, and each player's value of each measure."""


def records_of(game_id: str) -> Records:
    return cast(Records, game_part(game_id, "records"))


def game_name(game_id: str) -> Text:
    if game_id not in game_ids():  # a result may come from another version
        return verbatim(game_id)
    return cast(Text, game_part(game_id, "game").Rules.name)


def _stamp(path: Path) -> str:
    try:
        return f"{path.stat().st_mtime_ns}-{last_seq(path)}"
    except (OSError, StoreError):
        return ""


def read_game(path: Path) -> tuple[SeenFile, JournalFacts]:
    """Raises StoreError."""
    stamp, journal = _stamp(path), Journal(path)  # the stamp first: what is added after it is read next time
    if journal.header.game not in game_ids():
        raise damaged(path)
    try:
        told = JournalFacts(journal.header, journal.entries())
    except (ValueError, LookupError) as error:
        raise damaged(path) from error
    found = {"game_id": told.game_id, "result": told.result, "played": told.played}
    return SeenFile.model_validate({"path": str(path.absolute()), "stamp": stamp, **found}), told


def record(table: Table) -> None:
    """Keeps the game's facts now. Raises StoreError."""
    if not table.guest:
        file, told = read_game(table.path)
        change_chronicle(lambda chronicle: chronicle.add(*told.facts, files=[file]))


def gather(*also: Path) -> History:
    """Every result, after a look at each known game that has changed."""
    chronicle, trouble = gather_chronicle(*also)
    return History(chronicle.results, trouble)


def gather_chronicle(*also: Path) -> tuple[Chronicle, StoreError | None]:
    """As `gather`, with the campaigns too."""
    clear_drafts(home())
    try:
        chronicle, trouble = load_chronicle(), None
    except StoreError as error:
        chronicle, trouble = Chronicle(), error
    facts: list[Fact] = []
    files = []
    for path in known_games(chronicle, *also):
        seen = chronicle.files.get(str(path))
        if not (seen and seen.stamp and seen.stamp == _stamp(path)):
            with contextlib.suppress(StoreError):  # the list of games reports it
                file, told = read_game(path)
                files.append(file)
                facts += told.facts
    if files and not trouble:
        try:
            return change_chronicle(lambda chronicle: chronicle.add(*facts, files=files)), None
        except StoreError as error:
            trouble = error
    chronicle.add(*facts, files=files)
    return chronicle, trouble


def known_games(chronicle: Chronicle, *also: Path) -> list[Path]:
    """The files of the saved games, and of those elsewhere."""
    try:
        settings = load_settings()
    except StoreError:
        settings = Settings()
    files: dict[Path, Path] = {}
    for path in [*also, *saved_games(settings), *games_elsewhere(), *map(Path, chronicle.files)]:
        if os.path.isfile(path):  # noqa: PTH113
            files.setdefault(path.resolve(), path.absolute())
    return list(files.values())


def result_in(chronicle: Chronicle, table: Table) -> Result | None:
    """The one that this copy of the game stands at, unless it was removed. Raises StoreError."""
    file, _ = read_game(table.path)
    wanted = (file.game_id, file.result)
    return next((result for result in chronicle.results if (result.game_id, result.key) == wanted), None)


def notes_of(table: Table) -> list[str]:
    """With those that its result was given while the game was elsewhere. Raises StoreError."""
    own, results = table.notes(), [] if table.guest else read_game(table.path)[1].results
    if not results:
        return own
    kept = list(gather_chronicle(table.path)[0].shown.notes_on(table.journal.header.id, results))
    return [*kept, *(Counter(own) - Counter(kept)).elements()]


def delete_saved_game(path: Path) -> None:
    """Its result outlasts it. Raises StoreError, and deletes nothing, if that cannot be kept."""
    check_signature(path)  # so that a slip cannot delete some other file
    try:
        facts = read_game(path)[1].facts
    except DamagedFileError:
        facts = []
    try:
        change_chronicle(lambda chronicle: chronicle.add(*facts))
    except StoreError:
        if any(isinstance(fact, GameFact) and fact.result for fact in facts):
            raise
    delete_game(path)
