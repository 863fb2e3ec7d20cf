"""A mission as the fields of a form, each holding what was typed into it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from companion.core.errors import InputError
from companion.core.game import Wording
from companion.core.text import Joined, Text
from companion.core.typed_files import Key, KeyValueError
from companion.records import say
from companion.records.virus.card_lists import cards_as_typed, group_names, items_of, users_box
from companion.records.virus.mission_files import mission_from
from companion.virus import say as game_text
from companion.virus.cards import OwnContent
from companion.virus.language.vocabulary import vocabulary
from companion.virus.mission import Failure, Goal, Mission, Moment, Reminder
from companion.virus.own import own_tables

Kind = Literal["line", "number", "cards", "counted", "text", "tick", "wounds"]

# Section by section, each field's place in the mission and what is typed into it.
SECTIONS: dict[str, dict[str, Kind]] = {
    "mission": {"id": "line", "name": "text", "wave": "number", "starting_zombies": "number"},
    "goals": {
        "goals.saved": "counted",
        "goals.prepared": "counted",
        "goals.kills": "number",
        "goals.wave": "number",
        "goals.rounds": "number",
        "goals.text": "text",
    },
    "reminders": {f"reminders.{when}": "text" for when in get_args(Moment)},
    "failures": {
        "failures.rounds": "number",
        "failures.wave": "number",
        "failures.wounds": "number",
        "failures.lost": "cards",
        "failures.text": "text",
    },
    "saving": {
        "saving.most_per_safe_house": "number",
        "saving.destroys_weapon": "tick",
        "saving.free_card": "tick",
    },
    "setup": {
        "setup.add_to_deck": "cards",
        "setup.remove_from_deck": "cards",
        "setup.in_play": "cards",
        "setup.prepared": "cards",
        "setup.scouted": "cards",
        "setup.may_be_scouted": "cards",
        "setup.add_to_area": "cards",
        "setup.remove_from_area": "cards",
        "setup.zombies_in_area": "number",
        "setup.extra_zombies": "number",
        "setup.wounds": "wounds",
        "banned_cards": "cards",
        "setup.no_starting_card": "tick",
    },
    "more": {"note": "text", "unofficial": "tick", "unconfirmed": "tick"},
}
_PARTS = {"goals": "kind", "failures": "kind", "reminders": "when"}
_NEW_PART = 1000


@dataclass(eq=False)
class Field:
    key: str
    kind: Kind
    typed: str = ""
    wording: dict[str, str] = field(default_factory=dict)
    ticked: bool = False
    order: int = _NEW_PART
    """Keeps the parts of a mission in their file's order."""
    unconfirmed: bool = False
    """For a text. A number says so itself, with a question mark."""

    @property
    def label(self) -> Text:
        return say(f"field.{self.key}")

    @property
    def hint(self) -> Text:
        return say(f"hint.{self.key}")

    @property
    def blank(self) -> bool:
        return not (self.typed + "".join(self.wording.values())).strip()

    @property
    def repeats(self) -> bool:
        return (
            self.key.partition(".")[0] in _PARTS
            and self.kind not in ("number", "cards")
            and self.key != "goals.saved"
        )


class FieldError(InputError):
    def __init__(self, at: Field, cause: Text) -> None:
        super().__init__(Joined([at.label, cause], ": "))
        self.field = at


def blank_mission(mission_id: str = "", name: Wording | None = None) -> Mission:
    """Only to fill a form from: it has no goal yet."""
    return Mission.model_construct(id=mission_id, name=name or Wording(), goals=())


class MissionForm:
    """Card names are filled in in `lang`, and can be typed in any."""

    def __init__(self, mission: Mission | None, lang: str) -> None:
        self._lang, self._own = lang, OwnContent(cards=mission.own_cards if mission else ())
        self.box = users_box().plus(self._own)
        self.fields = [
            filled
            for section in SECTIONS.values()
            for key, kind in section.items()
            for filled in self._filled(Field(key, kind), mission or blank_mission())
        ]

    def first(self, key: str) -> Field:
        return next(each for each in self.fields if each.key == key)

    def contents(self) -> list[object]:
        """Equal for two forms that hold the same."""
        return [
            (each.key, each.typed, each.ticked, {lang: text for lang, text in each.wording.items() if text})
            for each in self.fields
            if each.ticked or not each.blank
        ]

    def grow(self, edited: Field) -> Field | None:
        """A further blank field, once the last of those that repeat has been typed into."""
        alike = [each for each in self.fields if each.key == edited.key]
        if not edited.repeats or any(each.blank for each in alike):
            return None
        added = Field(edited.key, edited.kind)
        self.fields.insert(self.fields.index(alike[-1]) + 1, added)
        return added

    def _filled(self, blank: Field, mission: Mission) -> Iterator[Field]:
        group, _, name = blank.key.rpartition(".")
        if group in _PARTS:
            parts = [
                self._part_field(blank, part, order)
                for order, part in enumerate(getattr(mission, group))
                if getattr(part, _PARTS[group]) == name
            ]
            yield from parts + [blank] * (blank.repeats or not parts)
            return
        value: Any = getattr(getattr(mission, group) if group else mission, name)
        if blank.kind == "tick":
            blank.ticked = "rules" in value if name == "unconfirmed" else value
        elif blank.kind == "text":
            blank.wording = value.model_dump() if value else {}
        elif blank.kind == "cards":
            blank.typed = self._card_list(value)
        elif blank.kind == "wounds":
            blank.typed = ", ".join(game_text(f"slot.{slot}").render(self._lang) for slot in value)
        elif value is not None:
            blank.typed = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        blank.typed += "?" * (blank.key in mission.unconfirmed)
        yield blank

    def _part_field(self, blank: Field, part: Goal | Failure | Reminder, order: int) -> Field:
        filled = Field(blank.key, blank.kind, order=order)
        doubted = isinstance(part, Goal) and part.unconfirmed
        if isinstance(part, Reminder) or blank.kind == "text":
            filled.wording, filled.unconfirmed = part.text.model_dump(), doubted
            return filled
        filled.typed = self._card_list(part.cards) if part.kind == "lost" else f"{part.count}{'?' * doubted}"
        if isinstance(part, Goal):
            what = [*(game_text(f"type.{group}") for group in part.types), self._card_list(part.cards)]
            filled.typed = Joined([filled.typed, Joined(what, ", ")]).render(self._lang)
        return filled

    def _card_list(self, cards: Iterable[str]) -> str:
        return cards_as_typed(self.box, self._lang, cards)

    def mission(self, *, draft: bool = False) -> Mission:
        """Raises FieldError. A `draft` needs no id, name or goal, so that it can be previewed at once."""
        document: dict[str, Any] = {
            "unconfirmed": [],
            "setup": {},
            "saving": {},
            **own_tables(self._own),
            **{key: [] for key in _PARTS},
        }
        origins: dict[Key, Field] = {}
        for each in sorted(self.fields, key=lambda each: each.order):
            origins[_enter(each, document)] = each
        if draft:
            document = {"id": "0", "name": say("form.unnamed").in_all_languages(), **document}
            document["goals"] = document["goals"] or [
                {"kind": "text", "text": say("form.no_goal_yet").in_all_languages()}
            ]
        try:
            for key in ("id", "name", "goals"):
                if not document.get(key):
                    raise KeyValueError((key,), say(f"form.no_{key}"))
            mission = mission_from(document, self.box)
        except KeyValueError as error:
            at = origins.get(error.key[:2]) or origins.get(error.key[:1])
            at = at or next(each for each in self.fields if each.key.startswith(str(error.key[0])))
            raise FieldError(at, error.message) from error
        return mission.model_copy(update={"id": ""}) if self.first("id").blank else mission


def _enter(entered: Field, document: dict[str, Any]) -> Key:
    """Puts the field's value into the document, and returns its key there."""
    group, _, name = entered.key.rpartition(".")
    if group in _PARTS:
        if entered.blank:
            return ()
        document[group].append({_PARTS[group]: name, **_part_values(entered, doubts=group == "goals")})
        return (group, len(document[group]) - 1)
    table = document[group] if group else document
    typed = entered.typed.strip()
    if entered.key in ("wave", "starting_zombies") and typed.endswith("?"):
        typed = typed.rstrip("? ")
        document["unconfirmed"].append(name)
    if name == "unconfirmed":
        table[name] += ["rules"] * entered.ticked
    elif entered.kind == "tick":
        table[name] = entered.ticked
    elif entered.kind == "text" and not entered.blank:
        table[name] = entered.wording
    elif entered.kind == "wounds":
        table[name] = [vocabulary().words.get(word) or word for word in re.findall(r"\w+", typed)]
    elif typed:
        table[name] = re.sub(r"(?<=\d)[\s,;/]+", ",", typed).strip(",") if entered.kind == "number" else typed
    return (group, name) if group else (name,)


def _part_values(entered: Field, *, doubts: bool) -> dict[str, Any]:
    if entered.kind == "text":
        return {"text": entered.wording} | ({"unconfirmed": entered.unconfirmed} if doubts else {})
    typed = entered.typed.strip()
    values: dict[str, Any] = {"unconfirmed": "?" in typed} if doubts else {}
    typed = typed.replace("?", "") if doubts else typed
    if entered.kind != "counted":
        return {**values, "count" if entered.kind == "number" else "cards": typed}
    what = typed.lstrip("0123456789")
    items = items_of(what)
    types = {
        item: group for item in items if entered.key != "goals.saved" and (group := group_names().get(item))
    }
    cards = [item for item in items if item not in types]
    return {**values, "count": typed.removesuffix(what) or 1, "types": [*types.values()], "cards": cards}
