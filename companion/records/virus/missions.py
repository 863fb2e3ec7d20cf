"""The missions that can be played: those that ship, and the user's own, which win over them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from companion.core.errors import InputError
from companion.core.loose_toml import mended_toml
from companion.core.names import fold, one_of, printable
from companion.core.text import Joined, Text
from companion.core.typed_files import read_toml
from companion.records import say
from companion.records.virus.card_lists import users_box
from companion.records.virus.mission_files import mission_as_toml, read_mission
from companion.store.files import delete_file, replace_file, shown, typed_text
from companion.store.lock import locked
from companion.store.missions import SUFFIX, mission_files, missions_folder, new_mission_path
from companion.virus.mission import FREE_PLAY, MISSION_FORMAT, Mission, shipped_missions
from companion.virus.setup import Seat, layout_lines, mission_lines, new_game

Source = Literal["shipped", "own", "changed"]
SAMPLE_SEATS = (Seat("Jennie"),)


class Listed(NamedTuple):
    mission: Mission
    source: Source
    path: Path | None = None
    """The user's file."""


class MissionList(NamedTuple):
    listed: list[Listed]
    problems: dict[Path, Text]
    """Each file that was left out, and why."""

    def get(self, mission_id: str) -> Listed | None:
        return next((each for each in self.listed if fold(each.mission.id) == fold(mission_id)), None)

    def find(self, mission_id: str) -> Listed:
        """Raises InputError. A broken file named after the mission is not passed over in silence."""
        found = self.get(mission_id)
        for path, problem in self.problems.items():
            if fold(path.stem) == fold(mission_id) and not (found and found.path):
                raise InputError(say("missions.broken", problem=problem, folder=shown(path.parent)))
        if found:
            return found
        known = one_of([*(each.mission.id for each in self.listed), FREE_PLAY])
        raise InputError(say("missions.unknown", name=printable(mission_id[:80]), known=known))


def list_missions() -> MissionList:
    found = {fold(mission.id): Listed(mission, "shipped") for mission in shipped_missions()}
    problems: dict[Path, Text] = {}
    box = users_box() if (files := mission_files()) else None
    for path in files:
        try:
            mission = read_mission(path, box)
        except InputError as error:
            problems[path] = error.message
            continue
        earlier = found.get(fold(mission.id))
        if earlier and earlier.path:
            names = {"file": printable(path.name), "other": printable(earlier.path.name)}
            problems[path] = say("missions.same_id", id=mission.id, **names)
        else:
            found[fold(mission.id)] = Listed(mission, "changed" if earlier else "own", path)
    return MissionList([found[code] for code in sorted(found)], problems)


def all_missions() -> list[Mission]:
    return [each.mission for each in list_missions().listed]


def find_mission(id_or_file: str) -> Mission:
    """Raises InputError."""
    missions = list_missions()
    is_file = id_or_file.lower().endswith(SUFFIX) or os.path.isfile(id_or_file)  # noqa: PTH113
    if is_file and not missions.get(id_or_file):
        return read_mission(Path(id_or_file))
    return missions.find(id_or_file).mission


def save_mission(mission: Mission, replacing: str = "", source: Path | None = None) -> Path:
    """`replacing` is the id of the user's mission that this one succeeds. No other of theirs is touched.

    The comments of that one, and of the `source` file, stay.
    Raises InputError if the id is taken, or StoreError.
    """
    from companion.store.toml_editing import with_comments_of

    with locked(missions_folder()):
        missions = list_missions()
        holder, old = missions.get(mission.id), missions.get(replacing)
        if holder and holder.path and holder is not old:
            if holder.mission == mission:
                return holder.path
            raise InputError(say("missions.taken", id=holder.mission.id, name=holder.mission.name.text))
        path = holder.path if holder and holder.path else new_mission_path(mission.id)
        earlier = typed_text(old.path) if old and old.path else ""
        text = _as_typed(source) if source else mission_as_toml(mission, earlier).decode()
        replace_file(path, with_comments_of(mended_toml(earlier), text).encode())
        if old and old.path and old.path != path:
            delete_file(old.path)
    return path


def _as_typed(path: Path) -> str:
    version = "" if "format" in read_toml(path) else f"format = {MISSION_FORMAT}\n"
    return version + mended_toml(typed_text(path))


def remove_mission(mission_id: str) -> Text:
    """Deletes the user's file, which brings back the shipped mission if there is one."""
    mission, source, path = list_missions().find(mission_id)
    if path is None:
        raise InputError(say("missions.as_shipped", id=mission.id))
    delete_file(path)
    return say("missions.reset" if source == "changed" else "missions.deleted", id=mission.id)


def for_sharing(mission: Mission) -> bytes:
    """Its file, with the own cards that it needs."""
    needed = new_game(users_box(), SAMPLE_SEATS, mission).own.cards
    return mission_as_toml(mission.model_copy(update={"own_cards": needed}))


def preview(mission: Mission, seats: Sequence[Seat] = SAMPLE_SEATS) -> Text:
    """The goal, the reminders during play, and what to lay out. Raises InputError."""
    start = new_game(box := users_box(), seats, mission)
    reminders = [
        say("missions.reminder", when=say(f"field.reminders.{each.when}"), text=each.text.text)
        for each in mission.reminders
        if each.when not in ("setup", "always")
    ]
    return Joined([*mission_lines(start), *reminders, *layout_lines(box.plus(start.own), start)], "\n")
