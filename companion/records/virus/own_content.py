"""Keeps the owner's own cards and characters. They share the file of the corrections."""

from collections.abc import Mapping
from typing import Any

from companion.core.errors import InputError
from companion.core.names import Names, all_of
from companion.core.typed_files import KeyValueError
from companion.records.results import gather_chronicle
from companion.records.virus import say
from companion.records.virus.campaign import GAME
from companion.records.virus.missions import list_missions
from companion.store.lock import locked
from companion.store.settings import corrections_path, load_corrections, save_corrections
from companion.table import game_as_corrected
from companion.virus import say as game_text
from companion.virus.cards import Box
from companion.virus.corrections import corrected_box, tidied
from companion.virus.own import CARDS, CHARACTERS, misspelt_card


def stored_corrections() -> dict[str, Any]:
    """Raises StoreError, naming what to mend."""
    game_as_corrected(GAME)
    return tidied(load_corrections(GAME))


def check_new_names(tables: Mapping[str, Any], box: Box) -> None:
    """Of the own cards and characters that the box does not have yet. Raises KeyValueError."""
    new = [(kind, name) for kind in (CARDS, CHARACTERS) for name in tables.get(kind, ())]
    new = [(kind, name) for kind, name in new if name not in box.card | box.character]
    results = gather_chronicle()[0].results if new else ()
    people = Names({name: name for result in results for name in result.names if name})
    for kind, name in new:
        if kind == CARDS and (printed := misspelt_card(name)):
            raise KeyValueError((kind, name, "name"), game_text("own.misspelt", name=name, card=printed))
        if person := people.get(name):
            raise KeyValueError((kind, name, "name"), say("is_player", name=person))


def with_own(
    stored: Mapping[str, Any], kind: str, name: str, table: object, replacing: str
) -> dict[str, Any]:
    """The corrections with one own card or character more, or changed. Raises KeyValueError."""
    others = {each: fields for each, fields in stored.get(kind, {}).items() if each != replacing}
    if taken := Names({each: each for each in others}).get(name):
        raise KeyValueError((kind, name, "name"), say("name_taken", name=taken))
    entries = {**stored.get(kind, {}), name: table} if name == replacing else {**others, name: table}
    return tidied({**stored, kind: entries})


def save_own(kind: str, name: str, table: Mapping[str, Any], replacing: str = "") -> None:
    """Raises CompanionError."""
    with locked(corrections_path(GAME)):
        stored = stored_corrections()
        if replacing and replacing != name:
            _check_unused(corrected_box(stored), replacing)
        changed = with_own(stored, kind, name, table, replacing)
        check_new_names(changed, corrected_box(stored))
        save_corrections(GAME, changed)


def delete_own(kind: str, name: str) -> None:
    """Games keep their copies. Raises CompanionError."""
    with locked(corrections_path(GAME)):
        stored = stored_corrections()
        _check_unused(corrected_box(stored), name)
        stored.get(kind, {}).pop(name, None)
        save_corrections(GAME, tidied(stored))


def _check_unused(box: Box, name: str) -> None:
    users = [each.name for each in box.characters if name in (each.in_play, *each.deck)]
    users += [card.name for card in box.cards if name == card.prepare_with != card.name]
    for mission, _, _ in list_missions().listed:
        if name in mission.named_cards and all(card.name != name for card in mission.own_cards):
            users.append(mission.id)
    if users:
        raise InputError(say("in_use", name=name, users=all_of(users)))
