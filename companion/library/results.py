"""Brings each game's result from its journal into the campaign file, wherever the game was played."""

import contextlib
import hashlib
import json
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.core.errors import StoreError
from companion.store.campaign import Result, keep_results, load_results, merged
from companion.store.files import read_bytes
from companion.store.settings import Settings, load_settings
from companion.store.shelf import saved_games
from companion.table import Table

if TYPE_CHECKING:
    from companion.epics.state import State as EpicsState
    from companion.virus.state import State as VirusState

_CHANGE_COUNTER = slice(24, 28)  # of an SQLite file's header


class History(NamedTuple):
    results: list[Result]
    trouble: StoreError | None = None
    """Why the campaign file cannot be used. The results are then those of the games still saved."""


def _virus_facts(state: "VirusState") -> dict[str, Any]:
    return {
        "mission": state.mission.id,
        "mission_en": state.mission.name.en,
        "mission_hu": state.mission.name.hu,
        "difficulty": state.difficulty,
        "players": len(state.players),
        "characters": [player.name for player in state.players],
        "names": [player.nickname for player in state.players],
        "length": state.round,
    }


def events_solved(state: "EpicsState") -> int:
    finished = sum(len(episode.events) for episode in state.episodes if episode.name in state.solved)
    return finished + (state.event_index if state.episode else 0)


def _epics_facts(state: "EpicsState") -> dict[str, Any]:
    owned = sorted((hero.owner, hero.name) for hero in state.heroes if hero.owner)
    return {
        "episodes": [episode.name for episode in state.episodes],
        "players": state.players,
        "characters": [name for _, name in owned],
        "names": [""] * len(owned),
        "length": events_solved(state),
    }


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
    facts = _virus_facts(table.state) if header.game == "virus" else _epics_facts(table.state)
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
    blanks = {"mission": "", "mission_en": "", "mission_hu": "", "episodes": [], "difficulty": "normal"}
    return Result.model_validate(blanks | facts | common)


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
