"""Notices when a game's mission, or an own card in it, has been corrected since the game began."""

import contextlib
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from companion.core.errors import InputError
from companion.core.names import fold
from companion.core.text import Text
from companion.records.virus import say
from companion.store.missions import mission_files, missions_folder
from companion.store.settings import corrections_path
from companion.table import Table
from companion.virus.language.moves import Move
from companion.virus.mission import FREE_PLAY

if TYPE_CHECKING:
    from companion.virus.game import Rules


def edited_since_start(table: Table) -> dict[Path, float]:
    """The files that could bear on this game, each with its time. Cheap, unlike the rest."""
    began, times = datetime.fromisoformat(table.journal.header.created).timestamp(), {}
    for path in (
        missions_folder(),
        *mission_files(),
        *[corrections_path("virus")] * bool(table.state.own.cards or table.state.own.characters),
    ):
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime
    return {path: time for path, time in times.items() if time >= began}


def pending_update(table: Table) -> Move | None:
    """A mission that has not been touched since is left alone: the game may come from another file."""
    if table.state.outcome or not (edited := edited_since_start(table)):
        return None
    from companion.records.virus.missions import list_missions

    listed = list_missions().get(table.state.mission.id)
    touched = listed and (listed.path or missions_folder()) in edited
    with contextlib.suppress(InputError):  # it cannot be laid out for these players
        return _update(table, listed.mission.id if listed and touched else "")
    return None


def notice(table: Table) -> Text | None:
    return say("update_waits") if pending_update(table) else None


def chosen_update(table: Table, id_or_file: str = "") -> Move:
    """With the named mission, or else the one with the game's id. Raises InputError."""
    from companion.records.virus.missions import list_missions

    own_id = table.state.mission.id
    if move := _update(table, id_or_file or (own_id if list_missions().get(own_id) else "")):
        return move
    raise InputError(say("up_to_date"))


def _update(table: Table, id_or_file: str) -> Move | None:
    from companion.records.virus.missions import find_mission
    from companion.virus.updating import update_move

    rules: Rules = table.game  # type: ignore[assignment]
    mission, own_id = find_mission(id_or_file) if id_or_file else None, table.state.mission.id
    if mission and fold(own_id) not in (fold(mission.id), FREE_PLAY):
        raise InputError(say("other_mission", played=own_id, given=mission.id))
    mission = mission and mission.model_copy(update={"id": own_id})
    return update_move(rules.box, rules.library, table.state, mission)
