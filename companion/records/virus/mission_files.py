"""A mission to and from its file. The editor's form is read in the same way."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from companion.core.errors import InputError
from companion.core.game import Wording
from companion.core.names import Names, fold, printable
from companion.core.typed_files import Key, KeyValueError, fit_model, read_toml
from companion.records import say
from companion.records.virus.card_lists import read_cards, users_box
from companion.records.virus.mission_checks import check_playable
from companion.virus import say as game_text
from companion.virus.cards import Box, OwnContent
from companion.virus.mission import CARD_LISTS, FREE_PLAY, MISSION_FORMAT, Failure, Goal, Mission
from companion.virus.own import CARDS, misspelt_card, own_tables, read_own

MAX_ID_LENGTH = 16
MAX_TITLE_LENGTH = 60
MAX_TEXT_LENGTH = 300
MAX_PARTS = 12
"""Of goals, of failures and of reminders."""

_TAKES: dict[str, tuple[str, ...]] = {
    "text": ("text",),
    "lost": ("cards",),
    "saved": ("count", "cards"),
    "prepared": ("count", "cards", "types"),
}
Part = TypeVar("Part", Goal, Failure)


def read_mission(path: Path, box: Box | None = None) -> Mission:
    """Raises InputError, naming the file, the key and the likely fix."""
    document = read_toml(path)
    found = document.get("format")
    if isinstance(found, int) and found > MISSION_FORMAT:
        raise InputError(say("check.newer", file=printable(path.name), found=found, known=MISSION_FORMAT))
    try:
        return mission_from(document, box)
    except KeyValueError as error:
        raise error.in_file(path) from error


def mission_from(document: Mapping[str, Any], box: Box | None = None) -> Mission:
    """A mission with clean texts and English card names, playable with the box, by default the user's.

    Raises KeyValueError.
    """
    box, document = box or users_box(), dict(document)
    heading = Names({key: key for key in document}).get(CARDS)
    own = read_own({CARDS: document.pop(heading or CARDS, {})}, box)
    for card in own.cards:
        if card.name not in box.card and (printed := misspelt_card(card.name)):
            raise KeyValueError((CARDS, card.name), game_text("own.misspelt", name=card.name, card=printed))
    box, typed = box.plus(own), fit_model(document, Mission)
    if typed.format != MISSION_FORMAT:
        raise KeyValueError(("format",), say("check.format", known=MISSION_FORMAT))
    for key in ("goals", "failures", "reminders"):
        if len(getattr(typed, key)) > MAX_PARTS:
            raise KeyValueError((key,), say("check.too_many_parts", limit=MAX_PARTS))
    layout = {key: read_cards(getattr(typed.setup, key), ("setup", key), box) for key in CARD_LISTS}
    layout["wounds"] = _distinct(typed.setup.wounds)
    cleaned = {
        "own_cards": own.cards,
        "id": _checked_id(typed.id),
        "name": _clean(typed.name, ("name",), MAX_TITLE_LENGTH),
        "note": _clean(typed.note, ("note",), required=False),
        "banned_cards": _distinct(read_cards(typed.banned_cards, ("banned_cards",), box)),
        "unconfirmed": tuple(sorted(set(typed.unconfirmed))),
        "setup": typed.setup.model_copy(update=layout),
        "goals": tuple(_goal(goal, ("goals", n), box) for n, goal in enumerate(typed.goals)),
        "failures": tuple(_part(failure, ("failures", n), box) for n, failure in enumerate(typed.failures)),
        "reminders": tuple(
            reminder.model_copy(update={"text": _clean(reminder.text, ("reminders", n, "text"))})
            for n, reminder in enumerate(typed.reminders)
        ),
    }
    mission = typed.model_copy(update=cleaned)
    check_playable(mission, box)
    return mission


def _distinct(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))


def _checked_id(typed: str) -> str:
    code = printable(unicodedata.normalize("NFKC", typed))
    if len(code) > MAX_ID_LENGTH or not re.fullmatch(r"[^\W_][\w-]*", code):
        raise KeyValueError(("id",), say("check.id", limit=MAX_ID_LENGTH))
    if fold(code) == FREE_PLAY:
        raise KeyValueError(("id",), say("check.id_reserved", id=code))
    return code.upper() if re.fullmatch(r"[0-9][a-z]|[a-z][0-9]", code) else code


def _clean(wording: Wording, key: Key, limit: int = MAX_TEXT_LENGTH, *, required: bool = True) -> Wording:
    clean = Wording(en=printable(wording.en), hu=printable(wording.hu))
    if required and not clean:
        raise KeyValueError(key, say("check.no_text"))
    if (length := max(len(clean.en), len(clean.hu))) > limit:
        raise KeyValueError(key, say("check.too_long", n=length, limit=limit))
    return clean


def _part(part: Part, key: Key, box: Box) -> Part:
    """A value that the kind would ignore is refused: whoever typed it expects it to count."""
    takes: tuple[str, ...] = _TAKES.get(part.kind, ("count",))
    for field in part.model_dump(exclude_defaults=True, exclude={"kind", "unconfirmed", *takes}):
        raise KeyValueError((*key, field), say("check.not_for_kind", kind=part.kind))
    if part.kind == "text":
        return part.model_copy(update={"text": _clean(part.text, (*key, "text"))})
    cards = read_cards(part.cards, (*key, "cards"), box)
    if part.kind == "lost" and not cards:
        raise KeyValueError((*key, "cards"), say("check.no_cards"))
    part = part.model_copy(update={"cards": _distinct(cards)})
    if "count" in takes and "count" not in part.model_fields_set:
        if not cards:
            raise KeyValueError((*key, "count"), say("check.no_count"))
        part.count = len(cards)
    return part


def _goal(goal: Goal, key: Key, box: Box) -> Goal:
    return _part(goal, key, box).model_copy(update={"types": _distinct(goal.types)})


def mission_document(mission: Mission) -> dict[str, Any]:
    """Leaves out what goes without saying, so that the file is as short as a typed one."""
    document = {"format": MISSION_FORMAT, **mission.model_dump(mode="json", exclude_defaults=True)}
    for key in ("goals", "failures"):
        for part in document.get(key, ()):
            if part["kind"] not in ("text", "lost"):
                part.setdefault("count", 1)
    return document | own_tables(OwnContent(cards=mission.own_cards))


def mission_as_toml(mission: Mission, typed: str = "") -> bytes:
    """`typed` is a mission file whose comments and order are kept."""
    from companion.store.toml_editing import edited

    return edited(
        typed, mission_document(mission), implied=mission.model_dump(mode="json", exclude={CARDS})
    ).encode()
