"""Reads a campaign file of format 1 or 2, which held a row for each game, as facts."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath
from typing import Any

from companion.core.game import Model
from companion.store.entries import digest
from companion.store.facts import Chosen, Fact, GameDetails, ReleasedRow, Removed, SeenFile, Shown
from companion.store.files import home
from companion.store.results import Run
from companion.store.saved_games import games_folder

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class _Row(GameDetails):
    game_id: Shown = ""
    id: Shown
    notes: tuple[Shown, ...] = ()
    never_ended: bool = False
    file: str
    stamp: str


class _Released(Model):
    box_offered: bool = False
    removed: tuple[Shown, ...] = ()
    campaigns: tuple[Run, ...] = ()
    results: list[_Row]


def migrated(document: dict[str, Any], written: datetime, has_game: Callable[[str], bool]) -> dict[str, Any]:
    """The same in the present format. Raises ValueError."""
    rows = document["results"]
    first_format = not document.keys() & {"removed", "campaigns"}
    if first_format and rows and isinstance(rows, list) and _cut_short(rows[-1]):  # as its rescued copies end
        document = document | {"results": rows[:-1]}
    released = _Released.model_validate(document)
    facts: list[Fact] = [
        Removed(id=digest(["removed", game]), time=_LONG_AGO, result=game) for game in released.removed
    ]
    for run in released.campaigns:
        # Ids break a tie in time, so the names of the file that was written last win.
        fact_id = f"{written:%Y%m%d%H%M%S%f}-{digest(run.model_dump(mode='json'))}"
        facts.append(Chosen(**run.model_dump(exclude={"id"}), id=fact_id, time=run.chosen, run=run.id))
    files = []
    for row in released.results:
        file = row.file and str(home().absolute() / (_own_game(row.file) if first_format else row.file))
        result = digest([row.id, row.updated.timestamp(), row.outcome])
        replaces_earlier = not (row.never_ended or (file and has_game(file)))
        facts.append(
            ReleasedRow(
                **row.model_dump(exclude={"id", "game_id", "never_ended", "file", "stamp"}),
                id=digest([row.model_dump(mode="json"), written.timestamp(), replaces_earlier]),
                time=written,
                game_id=row.id,
                result=result,
                replaces_earlier=replaces_earlier,
            )
        )
        if file:
            files.append(SeenFile(path=file, stamp="", game_id=row.id, played=row.updated))
    return {"box_offered": released.box_offered, "facts": facts, "files": files}


def _cut_short(row: object) -> bool:
    return isinstance(row, dict) and "stamp" not in row and row.keys() < _Row.model_fields.keys()


def _own_game(file: str) -> Path:
    """Format 1 held whole paths, which in a copy of the data folder still lead to the original."""
    written = PureWindowsPath(file)  # reads either system's separators
    if written.parent.name == games_folder().name:
        own = games_folder().absolute() / written.name
        if os.path.lexists(own) or not os.path.lexists(file):
            return own
    folder = next((each for each in Path(file).parents if os.path.lexists(each / "campaign.toml")), None)
    return Path(file).relative_to(folder) if folder else Path(file)
