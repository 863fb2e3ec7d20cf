"""A mission to and from its file. The editor's form is read in the same way."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from companion.core.errors import InputError
from companion.core.names import fold, printable
from companion.core.typed_files import Key, KeyValueError, fit_model, read_toml
from companion.records import say
from companion.records.card_lists import read_cards
from companion.records.mission_checks import check_playable
from companion.virus.mission import FREE_PLAY, MISSION_FORMAT, Failure, Goal, Mission, Wording

MAX_ID_LENGTH = 16
MAX_TITLE_LENGTH = 60
MAX_TEXT_LENGTH = 300
MAX_PARTS = 12
"""Of goals, of failures and of reminders."""
CARD_LISTS = (
    "add_to_deck",
    "remove_from_deck",
    "in_play",
    "prepared",
    "scouted",
    "may_be_scouted",
    "remove_from_area",
)

Part = TypeVar("Part", Goal, Failure)


def read_mission(path: Path) -> Mission:
    """Raises InputError, naming the file, the key and the likely fix."""
    document = read_toml(path)
    found = document.get("format")
    if isinstance(found, int) and found > MISSION_FORMAT:
        raise InputError(say("check.newer", file=printable(path.name), found=found, known=MISSION_FORMAT))
    try:
        return mission_from(document)
    except KeyValueError as error:
        raise error.in_file(path) from error


def mission_from(document: Mapping[str, Any]) -> Mission:
    """A playable mission with clean texts and English card names. Raises KeyValueError."""
    typed = fit_model(document, Mission)
    if typed.format != MISSION_FORMAT:
        raise KeyValueError(("format",), say("check.format", known=MISSION_FORMAT))
    for key in ("goals", "failures", "reminders"):
        if len(getattr(typed, key)) > MAX_PARTS:
            raise KeyValueError((key,), say("check.too_many_parts", limit=MAX_PARTS))
    layout = {key: read_cards(getattr(typed.setup, key), ("setup", key)) for key in CARD_LISTS}
    cleaned = {
        "id": _checked_id(typed.id),
        "name": _clean(typed.name, ("name",), MAX_TITLE_LENGTH),
        "note": _clean(typed.note, ("note",), required=False),
        "banned_cards": _distinct(read_cards(typed.banned_cards, ("banned_cards",))),
        "unconfirmed": tuple(sorted(set(typed.unconfirmed))),
        "setup": typed.setup.model_copy(update=layout),
        "goals": tuple(_goal(goal, ("goals", n)) for n, goal in enumerate(typed.goals)),
        "failures": tuple(_part(failure, ("failures", n)) for n, failure in enumerate(typed.failures)),
        "reminders": tuple(
            reminder.model_copy(update={"text": _clean(reminder.text, ("reminders", n, "text"))})
            for n, reminder in enumerate(typed.reminders)
        ),
    }
    mission = typed.model_copy(update=cleaned)
    check_playable(mission)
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


def _part(part: Part, key: Key) -> Part:
    """A value that the kind would ignore is refused: whoever typed it expects it to count."""
    if part.kind == "text":
        if part.count != 1:
            raise KeyValueError((*key, "count"), say("check.not_for_kind", kind=part.kind))
        return part.model_copy(update={"text": _clean(part.text, (*key, "text"))})
    if "count" not in part.model_fields_set:
        raise KeyValueError((*key, "count"), say("check.no_count"))
    if part.text:
        raise KeyValueError((*key, "text"), say("check.not_for_kind", kind=part.kind))
    return part


def _goal(goal: Goal, key: Key) -> Goal:
    if goal.kind != "prepared" and (goal.types or goal.cards):
        raise KeyValueError(
            (*key, "types" if goal.types else "cards"), say("check.not_for_kind", kind=goal.kind)
        )
    cards = _distinct(read_cards(goal.cards, (*key, "cards")))
    return _part(goal, key).model_copy(update={"cards": cards, "types": _distinct(goal.types)})


def mission_document(mission: Mission) -> dict[str, Any]:
    """Leaves out what goes without saying, so that the file is as short as a typed one."""
    document = {"format": MISSION_FORMAT, **mission.model_dump(mode="json", exclude_defaults=True)}
    for key in ("goals", "failures"):
        for part in document.get(key, ()):
            if part["kind"] != "text":
                part.setdefault("count", 1)
    return document


def mission_as_toml(mission: Mission, typed: str = "") -> bytes:
    """`typed` is a mission file whose comments and order are kept."""
    from companion.store.toml_editing import edited

    return edited(typed, mission_document(mission), implied=mission.model_dump(mode="json")).encode()
