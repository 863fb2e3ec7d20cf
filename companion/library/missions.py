"""The missions that can be played."""

from pathlib import Path

from companion.core.errors import InputError
from companion.core.names import fold, one_of, printable
from companion.core.typed_files import read_model
from companion.library import say
from companion.virus.mission import FREE_PLAY, Mission, shipped_missions


def all_missions() -> list[Mission]:
    return shipped_missions()


def find_mission(id_or_file: str) -> Mission:
    """Raises InputError."""
    missions = all_missions()
    if found := next((mission for mission in missions if fold(mission.id) == fold(id_or_file)), None):
        return found
    if id_or_file.lower().endswith(".toml"):
        return read_model(Path(id_or_file), Mission)
    known = one_of([*(mission.id for mission in missions), FREE_PLAY])
    raise InputError(say("missions.unknown", name=printable(id_or_file[:80]), known=known))
