"""The campaign file: how each game went. It outlasts the games' own files."""

import contextlib
import os
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, ValidationError

from companion.core.game import Model
from companion.core.names import printable
from companion.core.typed_files import decode
from companion.store.files import (
    MAX_STORED_TOML_BYTES,
    damaged,
    home,
    load_toml,
    read_bytes,
    save_toml,
)
from companion.store.lock import locked

CAMPAIGN_FORMAT = 1
_HEADING = "[[results]]"

Shown = Annotated[str, AfterValidator(printable)]


class Result(Model):
    """One game. An unfinished one is kept too, so that an old copy cannot bring back an undone win."""

    id: str
    """The same for every copy of the game."""
    game: Shown
    started: AwareDatetime
    updated: AwareDatetime
    entries: int
    outcome: Literal["won", "lost", "unfinished"]
    mission: Shown
    mission_en: Shown
    mission_hu: Shown
    episodes: tuple[Shown, ...]
    difficulty: Literal["easier", "normal", "harder"]
    players: int
    characters: tuple[Shown, ...]
    names: tuple[Shown, ...]
    """The players' own names, in the order of `characters`; empty where there is none."""
    length: int
    """Rounds played, or events solved."""
    house_rules: int
    file: str
    stamp: str
    """Changes whenever the game's file does."""


def campaign_path() -> Path:
    return home() / "campaign.toml"


def load_results() -> list[Result]:
    """Raises StoreError if the file is damaged or newer."""
    path = campaign_path()
    records = load_toml(path, CAMPAIGN_FORMAT).get("results", [])
    if not isinstance(records, list):
        raise damaged(path)
    if records and _cut_short(records[-1]):  # as a rescued copy ends
        records.pop()
    try:
        return [Result.model_validate(record) for record in records]
    except ValidationError as error:
        raise damaged(path) from error


def _cut_short(record: object) -> bool:
    return isinstance(record, dict) and record.keys() < Result.model_fields.keys()


def merged(known: Iterable[Result], news: Iterable[Result]) -> list[Result]:
    """One result a game, oldest first. Of several copies of a game, the one played last counts."""
    results = {result.id: result for result in known}
    for new in news:
        old = results.get(new.id)
        if old is None or _supersedes(new, old):
            results[new.id] = new
    return sorted(results.values(), key=lambda result: (result.started, result.id))


def _supersedes(new: Result, old: Result) -> bool:
    if new.file == old.file:
        return new.entries >= old.entries
    if (new.updated, new.entries) == (old.updated, old.entries):
        return not os.path.lexists(old.file)
    return (new.updated, new.entries) > (old.updated, old.entries)


def keep_results(news: Iterable[Result]) -> list[Result]:
    """Adds to whatever other processes have kept. Raises StoreError, and never writes over a bad file."""
    with locked(campaign_path()):
        known = load_results()
        if (results := merged(known, news)) != known:
            _save(campaign_path(), results)
    return results


def _save(path: Path, results: list[Result]) -> None:
    records: list[dict[str, Any]] = [result.model_dump() for result in results]
    save_toml(path, CAMPAIGN_FORMAT, {"results": records})


def copy_sound_results(path: Path, copy: Path) -> int:
    """Those after the damage too. Returns the lines written; with no sound result it writes nothing."""
    results = []
    for block in decode(read_bytes(path, MAX_STORED_TOML_BYTES)).split(_HEADING):
        with contextlib.suppress(ValueError, RecursionError):
            results.append(Result.model_validate(tomllib.loads(block)))
    if not results:
        return 0
    _save(copy, results)
    return read_bytes(copy, MAX_STORED_TOML_BYTES).count(b"\n")
