"""Brings each game's result from its journal into the campaign file, wherever the game was played."""

import contextlib
import os
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from companion.core.errors import StoreError
from companion.core.text import Text, verbatim
from companion.games import game_ids, game_part
from companion.store.campaign import Chronicle, Result, change_chronicle, keep_results, load_chronicle
from companion.store.entries import Entry, Header
from companion.store.journal import last_seq
from companion.store.settings import Settings, load_settings
from companion.store.shelf import saved_games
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


def events_solved(state: Any) -> int:
    """Of a game of Firefly Epics."""
    return records_of("epics").reading(state)[0]


def _stamp(path: Path) -> str:
    try:
        return f"{path.stat().st_mtime_ns}-{last_seq(path)}"
    except (OSError, ValueError, StoreError):
        return ""


def _last_played(table: Table) -> Entry | None:
    """A note or a new name, even years on, does not move the game's date."""
    for entry in filter(None, map(table.journal.entry, range(table.seq, 0, -1))):
        if (table.journal.entry(entry.move) or entry).kind not in ("note", "rename"):
            return entry
    return None


def result_of(table: Table) -> Result:
    """Raises StoreError."""
    header = table.journal.header
    with table.journal.transaction():
        stamp = _stamp(table.path)
        last = _last_played(table)
        notes = table.notes()
        behind = bool(table.journal.entries(table.seq))
        house_rules = sum(entry.forced for entry in table.journal.standing())
        never_ended = not table.state.outcome and all(
            change.path != ("outcome",) for entry in table.journal.entries() for change in entry.changes
        )
    facts = records_of(header.game).facts(table.state)
    common = {
        "id": result_id(header),
        "game": header.game,
        "started": datetime.fromisoformat(header.created),
        "updated": datetime.fromisoformat(last.time if last else header.created),
        "entries": table.seq,
        "outcome": table.state.outcome or "unfinished",
        "house_rules": house_rules,
        "notes": notes,
        "never_ended": never_ended,
        "file": str(table.path.absolute()),
        "stamp": "" if behind else stamp,  # what another seat has added since is read next time
    }
    blanks = {"mission": "", "mission_en": "", "mission_hu": "", "difficulty": "normal"}
    return Result.model_validate(
        blanks | dict.fromkeys(("episodes", "characters", "names"), ()) | facts | common
    )


def record(table: Table) -> None:
    """Keeps the game's result now, or takes it back. Raises StoreError."""
    if not table.guest:
        keep_results([result_of(table)])


def gather(*also: Path) -> History:
    """Every result, after a look at each known game that has changed. Call it before deleting a game."""
    chronicle, trouble = gather_chronicle(*also)
    return History(chronicle.results, trouble)


def gather_chronicle(*also: Path) -> tuple[Chronicle, StoreError | None]:
    """As `gather`, with the campaigns too."""
    try:
        chronicle, trouble = load_chronicle(), None
    except StoreError as error:
        chronicle, trouble = Chronicle(results=[]), error
    seen = {(result.file, result.stamp) for result in chronicle.results}
    news = []
    for path in known_games(chronicle.results, *also):
        if (str(path), _stamp(path)) not in seen:
            with contextlib.suppress(StoreError), Table(path) as table:  # the list of games reports it
                news.append(result_of(table))
    if news and not trouble:
        try:
            return change_chronicle(lambda chronicle: chronicle.add(news)), None
        except StoreError as error:
            trouble = error
    chronicle.add(news)
    return chronicle, trouble


def known_games(results: Iterable[Result], *also: Path) -> list[Path]:
    """The files of the saved games, and of those elsewhere that have a result."""
    try:
        settings = load_settings()
    except StoreError:
        settings = Settings()
    paths = [*also, *saved_games(settings), *(Path(result.file) for result in results if result.file)]
    files: dict[Path, Path] = {}
    for path in filter(os.path.isfile, paths):
        files.setdefault(path.resolve(), path.absolute())
    return list(files.values())


def result_id(header: Header) -> str:
    return header.id
