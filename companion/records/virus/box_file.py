"""One file with an owner's corrections and missions, for a friend who has the same box."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from companion.core.errors import InputError
from companion.core.names import all_of, fold, printable
from companion.core.text import Joined, Text
from companion.core.typed_files import KeyValueError, read_toml
from companion.records import say as records_text
from companion.records.campaign import GAME
from companion.records.mission_files import mission_document, mission_from
from companion.records.missions import list_missions, save_mission
from companion.records.virus import say
from companion.store.lock import locked
from companion.store.settings import corrections_path, load_corrections, merged_corrections, save_corrections
from companion.table import game_as_corrected
from companion.virus.cards import printed_box
from companion.virus.corrections import corrected_box, tidied
from companion.virus.mission import Mission

BOX_FORMAT = 1
_MOST_MISSIONS = 200


class Imported(NamedTuple):
    corrections: int
    missions: int
    kept: list[str]
    """The cards, decks and missions on which the file differs from what the user had entered."""

    @property
    def message(self) -> Text:
        added = say("imported", cards=self.corrections, missions=self.missions)
        cards = printed_box().card
        names = [cards[name].label if name in cards else name for name in self.kept]
        kept = say("kept_yours", names=all_of(names)) if names else ""
        return Joined([added if self.corrections or self.missions else say("nothing_new"), kept])


def _own_corrections() -> dict[str, Any]:
    game_as_corrected(GAME)  # names what to mend
    return tidied(load_corrections(GAME))


def box_as_toml() -> bytes:
    """Raises CompanionError if there is nothing to share."""
    own = [each.mission for each in list_missions().listed if each.path]
    missions = [mission_document(mission) for mission in own]
    corrections = _own_corrections()
    if not (missions or corrections):
        raise InputError(say("nothing_to_share"))
    return tomli_w.dumps({"format": BOX_FORMAT, **corrections, "missions": missions}).encode()


def _read(path: Path) -> tuple[dict[str, Any], list[Mission]]:
    document, file = read_toml(path), printable(path.name)
    found = document.pop("format", BOX_FORMAT)
    if isinstance(found, int) and found > BOX_FORMAT:
        raise InputError(records_text("check.newer", file=file, found=found, known=BOX_FORMAT))
    tables = document.pop(next((key for key in document if fold(key) == "missions"), ""), [])
    shaped = isinstance(tables, list) and all(isinstance(table, Mapping) for table in tables)
    if not shaped or len(tables) > _MOST_MISSIONS or "id" in document:
        raise InputError(say("not_a_box", file=file))
    try:
        corrections = tidied(document)
        corrected_box(corrections)
        missions = [_mission(table, number) for number, table in enumerate(tables)]
    except KeyValueError as error:
        raise error.in_file(path) from error
    except ValueError as error:
        raise InputError(say("not_a_box", file=file)) from error
    ids = [fold(mission.id) for mission in missions]
    if twice := next((mission for mission in missions if ids.count(fold(mission.id)) > 1), None):
        raise InputError(say("id_twice", file=file, id=twice.id))
    return corrections, missions


def _mission(table: Mapping[str, Any], number: int) -> Mission:
    try:
        return mission_from(table)
    except KeyValueError as error:
        raise KeyValueError(("missions", number, *error.key), error.message) from error


def import_box(path: Path, *, replace: bool = False) -> Imported:
    """The user's own entries win, unless `replace`. Raises CompanionError; a bad file changes nothing."""
    theirs, missions = _read(path)
    with locked(corrections_path(GAME)):
        own = _own_corrections()
        merged = merged_corrections(theirs, own) if replace else merged_corrections(own, theirs)
        if merged != own:
            save_corrections(GAME, merged)
    box, their_box = corrected_box(merged), corrected_box(theirs)
    ours, friends = ({**each.card, **each.character} for each in (box, their_box))
    kept = [name for tables in theirs.values() for name in tables if ours[name] != friends[name]]
    changed = sum(
        table != own.get(kind, {}).get(name) for kind in merged for name, table in merged[kind].items()
    )
    listed, added = list_missions(), 0
    for mission in missions:
        held = listed.get(mission.id)
        if held and held.mission == mission:
            continue
        if held and held.path and not replace:
            kept.append(mission.id)
        else:
            save_mission(mission, replacing=mission.id)
            added += 1
    return Imported(changed, added, kept)
