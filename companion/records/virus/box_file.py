"""One file with an owner's corrections, own cards and characters, and missions, for a friend."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from companion.core.errors import InputError
from companion.core.names import all_of, fold, printable
from companion.core.text import Joined, Text
from companion.core.typed_files import KeyValueError, read_toml
from companion.records import say as records_text
from companion.records.virus import say
from companion.records.virus.campaign import GAME
from companion.records.virus.mission_files import mission_document, mission_from
from companion.records.virus.missions import list_missions, save_mission
from companion.records.virus.own_content import check_new_names, stored_corrections
from companion.store.lock import locked
from companion.store.settings import corrections_path, merged_corrections, save_corrections
from companion.virus.cards import Box, printed_box
from companion.virus.corrections import corrected_box, tidied
from companion.virus.mission import Mission
from companion.virus.own import CARDS, CHARACTERS

BOX_FORMAT = 1
_MOST_MISSIONS = 200


class Imported(NamedTuple):
    corrections: int
    missions: int
    kept: list[str]
    """The cards, characters and missions on which the file differs from what the user had entered."""
    added: dict[str, list[str]]
    """The names of what is new, by its table."""
    replaced: list[str]

    @property
    def changes(self) -> list[Text]:
        """A line for each kind."""
        lines: list[Text] = [say(f"added.{kind}", names=_labels(names)) for kind, names in self.added.items()]
        return lines + [say("added.replaced", names=_labels(self.replaced))] * bool(self.replaced)

    def told(self, heading: Text) -> Text:
        kept = say("kept_yours", names=_labels(self.kept)) if self.kept else ""
        return Joined([heading if self.changes else say("nothing_new"), *self.changes, kept], "\n")


def _labels(names: list[str]) -> Text:
    cards = printed_box().card
    return all_of(cards[name].label if name in cards else name for name in names)


def box_as_toml() -> bytes:
    """Raises CompanionError if there is nothing to share."""
    corrections = stored_corrections()
    missions = [mission_document(each.mission) for each in list_missions().listed if each.path]
    if not (missions or corrections):
        raise InputError(say("nothing_to_share"))
    return tomli_w.dumps({"format": BOX_FORMAT, **corrections, "missions": missions}).encode()


def _read(path: Path) -> tuple[dict[str, Any], list[Mapping[str, Any]]]:
    document, file = read_toml(path), printable(path.name)
    found = document.pop("format", BOX_FORMAT)
    if isinstance(found, int) and found > BOX_FORMAT:
        raise InputError(records_text("check.newer", file=file, found=found, known=BOX_FORMAT))
    tables = document.pop(next((key for key in document if fold(key) == "missions"), ""), [])
    shaped = isinstance(tables, list) and all(isinstance(table, Mapping) for table in tables)
    if not shaped or len(tables) > _MOST_MISSIONS or "id" in document:
        raise InputError(say("not_a_box", file=file))
    return document, tables


def _mission(table: Mapping[str, Any], number: int, box: Box) -> Mission:
    try:
        return mission_from(table, box)
    except KeyValueError as error:
        raise KeyValueError(("missions", number, *error.key), error.message) from error


def import_box(path: Path, *, replace: bool = False, dry_run: bool = False) -> Imported:
    """The user's own entries win, unless `replace`. Raises CompanionError; a bad file changes nothing."""
    document, tables = _read(path)
    own = stored_corrections()
    try:
        theirs = tidied(document, corrected_box(own))
        check_new_names(theirs, corrected_box(own))
        as_theirs = merged_corrections(theirs, own)
        merged = as_theirs if replace else merged_corrections(own, theirs)
        box, their_box = corrected_box(merged), corrected_box(as_theirs)
        missions = [_mission(table, number, box) for number, table in enumerate(tables)]
    except KeyValueError as error:
        raise error.in_file(path) from error
    except ValueError as error:
        raise InputError(say("not_a_box", file=printable(path.name))) from error
    ids = [fold(mission.id) for mission in missions]
    if twice := next((mission for mission in missions if ids.count(fold(mission.id)) > 1), None):
        raise InputError(say("id_twice", file=printable(path.name), id=twice.id))
    if merged != own and not dry_run:
        with locked(corrections_path(GAME)):
            if stored_corrections() != own:  # another screen got in between
                raise InputError(say("changed_meanwhile"))
            save_corrections(GAME, merged)

    ours, friends = ({**each.card, **each.character} for each in (box, their_box))
    kept = [name for tables in theirs.values() for name in tables if ours[name] != friends[name]]
    changes = [
        (kind, name, name in own.get(kind, ()))
        for kind in merged
        for name, table in merged[kind].items()
        if table != own.get(kind, {}).get(name)
    ]
    listed = list_missions()
    for mission in missions:
        held = listed.get(mission.id)
        if held and held.mission == mission:
            continue
        if held and held.path and not replace:
            kept.append(mission.id)
            continue
        changes.append(("missions", mission.id, bool(held and held.path)))
        if not dry_run:
            save_mission(mission, replacing=mission.id)
    added: dict[str, list[str]] = {}
    for kind, name, _ in (change for change in changes if not change[2]):
        added.setdefault(kind, []).append(name)
    kinds = [kind for kind, _, _ in changes if kind not in (CARDS, CHARACTERS)]
    replaced = [name for _, name, was_there in changes if was_there]
    return Imported(len(kinds) - kinds.count("missions"), kinds.count("missions"), kept, added, replaced)
