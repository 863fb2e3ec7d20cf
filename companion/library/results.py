"""Brings each game's result from its journal into the campaign file, wherever the game was played."""

import contextlib
import hashlib
import json
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from companion.core.errors import StoreError
from companion.core.text import Text
from companion.games import game_part
from companion.store.campaign import Result, keep_results, load_results, merged
from companion.store.files import read_bytes
from companion.store.settings import Settings, load_settings
from companion.store.shelf import saved_games
from companion.table import Table

_CHANGE_COUNTER = slice(24, 28)  # of an SQLite file's header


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
    return cast(Text, game_part(game_id, "game").Rules.name)


def events_solved(state: Any) -> int:
    """Of a game of Firefly Epics."""
    return records_of("epics").reading(state)[0]


def _stamp(path: Path) -> str:
    try:
        return f"{path.stat().st_mtime_ns}-{read_bytes(path, 100)[_CHANGE_COUNTER].hex()}"
    except (OSError, ValueError, StoreError):
        return ""


def result_of(table: Table) -> Result:
    """Raises StoreError."""
    header = table.journal.header
    with table.journal.transaction():
        stamp = _stamp(table.path)
        last = table.journal.entries(table.seq - 1)[:1]
        behind = bool(table.journal.entries(table.seq))
        house_rules = sum(entry.forced for entry in table.journal.standing())
    facts = records_of(header.game).facts(table.state)
    common = {
        "id": hashlib.sha256(json.dumps(header, sort_keys=True).encode()).hexdigest()[:16],
        "game": header.game,
        "started": datetime.fromisoformat(header.created),
        "updated": datetime.fromisoformat(last[0].time if last else header.created),
        "entries": table.seq,
        "outcome": table.state.outcome or "unfinished",
        "house_rules": house_rules,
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
    try:
        known, trouble = load_results(), None
    except StoreError as error:
        known, trouble = [], error
    try:
        settings = load_settings()
    except StoreError:
        settings = Settings()
    seen = {(result.file, result.stamp) for result in known}
    paths = [*also, *saved_games(settings), *(Path(result.file) for result in known)]
    news = []
    for path in dict.fromkeys(path.absolute() for path in paths):
        if (stamp := _stamp(path)) and (str(path), stamp) not in seen:
            with contextlib.suppress(StoreError), Table(path) as table:  # the list of games reports it
                news.append(result_of(table))
    if news and not trouble:
        try:
            return History(keep_results(news))
        except StoreError as error:
            trouble = error
    return History(merged(known, news), trouble)
