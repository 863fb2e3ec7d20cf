"""The owner's own cards and characters: their list, and a form for each, in the words printed on a card."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, get_args

from companion.core.errors import InputError
from companion.core.names import MAX_NAME_LENGTH, fold, printable
from companion.core.text import Joined, Text
from companion.core.typed_files import KeyValueError
from companion.records.virus.card_lists import cards_as_typed, complete_card
from companion.records.virus.own_content import delete_own, save_own, stored_corrections, with_own
from companion.seat.pages import say
from companion.seat.pages.layout import (
    Alternative,
    Button,
    ButtonRow,
    Heading,
    Layout,
    PageRow,
    Paragraph,
    Permission,
    Selector,
    TextBox,
    Tick,
)
from companion.seat.pages.page import Desk, Page, WrongFieldError
from companion.seat.pages.virus.box_check import share_box, take_box
from companion.virus import say as game_text
from companion.virus.cards import SAFE_HOUSE, SURVIVOR, Box, CardType
from companion.virus.corrections import DECK_SIZE, corrected_box
from companion.virus.effects import EFFECTS, NO_EFFECT
from companion.virus.own import CARDS, CHARACTERS, MAX_TEXT_LENGTH, counted_names
from companion.virus.wording import card_list, card_text, effect_in_words

_TYPES = [kind for kind in get_args(CardType) if kind != "unknown"]
_PAYMENTS = ("discard", "destroy", "card", "ammo", "ammo,discard", "ammo,destroy", "area", "")
_RARE = ("accusative", "copies", "prepare_with", "reacts_to", "also_on_preparing", "needs_calm", "needs_legs")


class OwnContentPage(Page):
    def load(self) -> None:
        self._box = corrected_box(stored_corrections())

    def layout(self) -> Layout:
        desk, own = self.desk, self._box.own
        rows: list[PageRow] = [
            Button("new-card", Joined(["+", say("own.new_card")]), lambda: desk.open(CardForm(desk))),
            Button(
                "new-character",
                Joined(["+", say("own.new_character")]),
                lambda: desk.open(CharacterForm(desk)),
            ),
            Button("import", say("box.import"), partial(take_box, desk), needs=Permission.FILES),
            Button("share", say("box.share"), partial(share_box, desk), needs=Permission.FILES),
        ]
        for each in own.characters:
            show = partial(self._show, CharacterForm, each.name, _character_text(self._box, each.name))
            rows.append(
                Button(f"own-{each.name}", each.name, show, detail=say("own.character"), tone="quiet")
            )
        for card in own.cards:
            show = partial(self._show, CardForm, card.name, card_text(self._box, card))
            detail = Joined([card.set, effect_in_words(card) if card.traits.tracked else ""], " · ")
            rows.append(Button(f"own-{card.name}", card.label, show, detail=detail, tone="quiet"))
        return Layout(say("menu.own"), rows, searchable=True)

    def _show(self, form: type["_OwnForm"], name: str, text: Text) -> None:
        desk = self.desk
        deed = Button("remove", say("own.delete"), partial(delete_own, form.kind, name))
        ask = partial(desk.confirm, name, say("own.games_keep"), deed)
        edit = Button("edit", say("own.edit"), lambda: desk.open(form(desk, name)))
        desk.pick(name, [edit, Button("remove", say("own.delete"), ask, needs=Permission.DELETE)], text)


def _character_text(box: Box, name: str) -> Text:
    character = box.character[name]
    first = box.card[character.in_play].label
    return say("own.begins", name=name, card=first, cards=card_list(box, character.deck))


class _OwnForm(Page):
    """`values` holds what was typed or picked, by the file's keys. A `name` that is stored is edited."""

    holds_work = True
    kind: ClassVar[str]

    def __init__(self, desk: Desk, name: str = "", saved: Callable[[str], object] | None = None) -> None:
        super().__init__(desk)
        self._stored, self._saved = stored_corrections(), saved
        self._box = corrected_box(self._stored)
        self._old: dict[str, Any] = self._stored.get(self.kind, {}).get(name, {})
        self._replacing = name if self._old else ""
        self.values: dict[str, Any] = self._filled() | {"name": name}
        self._untouched = dict(self.values)

    def _filled(self) -> dict[str, Any]:
        raise NotImplementedError

    def _rows(self) -> Iterator[PageRow]:
        raise NotImplementedError

    def _table(self) -> dict[str, Any]:
        raise NotImplementedError

    def _result(self, box: Box, name: str) -> Text:
        raise NotImplementedError

    def _text(self, key: str, limit: int = MAX_NAME_LENGTH, *, cards: bool = False) -> TextBox:
        change, complete = (
            partial(self.values.__setitem__, key),
            partial(complete_card, self._box, self.desk.lang),
        )
        value, label, hint = str(self.values.get(key, "")), say(f"own.field.{key}"), say(f"own.hint.{key}")
        return TextBox(key, label, value, change, hint, limit=limit, complete=complete if cards else None)

    def _tick(self, key: str) -> Tick:
        return Tick(
            key, say(f"own.field.{key}"), bool(self.values.get(key)), partial(self.values.__setitem__, key)
        )

    def _choice(self, key: str, values: Iterable[str], label: Callable[[str], object]) -> Selector:
        chosen, change = self.values.get(key, ""), partial(self.values.__setitem__, key)
        alternatives = [Alternative(value, label(value)) for value in dict.fromkeys([*values, chosen])]
        return Selector(key, say(f"own.field.{key}"), chosen, change, alternatives)

    def _name(self) -> str:
        return printable(self.values["name"])

    def _fault(self, error: KeyValueError) -> WrongFieldError:
        steps = [str(step) for step in error.key[2:]] if error.key[1:2] == (self._name(),) else []
        shown = {getattr(row, "id", "") for row in self._rows()}
        field = next((step for step in reversed(steps) if step in shown), "name")
        return WrongFieldError(field, Joined([say(f"own.field.{field}"), error.message], ": "))

    def _sentence(self) -> Paragraph:
        name = self._name() or say("own.unnamed").render(self.desk.lang)
        try:
            changed = with_own(self._stored, self.kind, name, self._table(), self._replacing)
            return Paragraph(self._result(corrected_box(changed), name), "accent")
        except KeyValueError as error:
            return Paragraph(self._fault(error).message if self._name() else "", "warning")
        except InputError as error:
            return Paragraph(error.message, "quiet")

    def layout(self) -> Layout:
        buttons = [Button("save", say("editor.save"), self._save, "ctrl+s f2", tone="strong")]
        if not (self._replacing or self._saved):
            buttons.append(Button("another", say("own.another"), self._another, "ctrl+n f4"))
        title = self._replacing or say("own.new_card" if self.kind == CARDS else "own.new_character")
        return Layout(
            title,
            list(self._rows()),
            buttons,
            [self._sentence()],
            focus="type" if self._saved and self._untouched["name"] else "",
        )

    def _save(self) -> None:
        self.desk.open(self)
        try:
            save_own(self.kind, self._name(), self._table(), self._replacing)
        except KeyValueError as error:
            raise self._fault(error) from error
        self.desk.tell(say("own.saved", name=self._name()))
        super().leave()
        if self._saved:
            self._saved(self._name())

    def _another(self) -> None:
        self._save()
        self.desk.open(form := type(self)(self.desk))
        form.values["set"] = form._untouched["set"] = self.values.get("set", "")

    def leave(self) -> None:
        if self.values == self._untouched:
            super().leave()
        else:
            self.desk.ask_about_unsaved(say("own.unsaved"), self._save, super().leave)


class CardForm(_OwnForm):
    kind = CARDS

    def _filled(self) -> dict[str, Any]:
        old = self._old or {"type": "melee", "retrieve": 1, "pay": ["discard"], "effect": {"kind": "kill"}}
        effect, texts = old.get("effect", {}), old.get("text", {})
        self.whole = any(key in old for key in _RARE)
        self._text_lang = self.desk.lang if self.desk.lang in texts else next(iter(texts), self.desk.lang)
        return (
            old
            | {"reach": "attacking", **effect}
            | {
                "effect": effect.get("kind", ""),
                "retrieve": self._old.get("retrieve", ""),
                "ammo": "X" if old.get("ammo") == "any" else old.get("ammo", ""),
                "pay": ",".join(old.get("pay", ())),
                "text": texts.get(self._text_lang, ""),
            }
        )

    def _rows(self) -> Iterator[PageRow]:
        values, text, choice = self.values, self._text, self._choice
        traits, stays = EFFECTS.get(values["effect"], NO_EFFECT), values["type"] != "event"
        yield text("name")
        yield choice("type", _TYPES, lambda kind: game_text(f"type.{kind}"))
        yield text("retrieve", 2)
        yield from [text("prepare", 2)] * stays
        if stays and (values["type"] == "shooting" or "ammo" in values["pay"] or values["ammo"]):
            yield from (text("ammo", 3), self._tick("reloadable"))
        yield from [text("saved_as", 2)] * bool(
            stays and (values["type"] == "person" or values.get("saved_as"))
        )
        yield choice("effect", [*EFFECTS, ""], lambda kind: say(f"own.does.{kind or 'nothing'}"))
        yield from [text("amount", 2)] * traits.takes_amount
        if traits.one_by_one and (self.whole or values["reach"] != "attacking"):
            yield choice("reach", ("attacking", "discard", "either"), lambda where: say(f"own.reach.{where}"))
        if traits.per == "applies-to" or (traits.per and (self.whole or values.get("per"))):
            yield choice("per", ["", *_TYPES[1:]], lambda kind: game_text(f"type.{kind}" if kind else "none"))
        if stays and (traits.is_used or values.get("saved_as")):
            yield choice("pay", _PAYMENTS, _payment)
            yield self._tick("once_per_round")
        yield from (text("text", MAX_TEXT_LENGTH), text("set"), text("hungarian"))
        if not self.whole:
            yield ButtonRow([Button("whole", say("own.more"), partial(setattr, self, "whole", True))])
            return
        yield from (Heading(say("own.more")), text("accusative"), text("copies", 2))
        yield from map(self._tick, ("needs_legs", "needs_calm"))
        if stays:
            yield from (text("prepare_with", cards=True), self._tick("also_on_preparing"))
            triggers = ("", "weapon", "trap", "save")
            yield choice("reacts_to", triggers, lambda on: game_text(f"effect.on_{on}" if on else "none"))

    def _table(self) -> dict[str, Any]:
        """What the form does not show does not count."""
        shown = (row for row in self._rows() if isinstance(row, TextBox | Tick | Selector))
        table: dict[str, Any] = {row.id: row.value for row in shown if str(row.value).strip()}
        effect = {key: table.pop(key) for key in ("amount", "reach", "per") if key in table}
        if "retrieve" not in table:
            raise WrongFieldError("retrieve", say("own.no_cost"))
        if "effect" in table:
            table["effect"] = effect | {"kind": table["effect"]}
        if fold(table.get("ammo", "")) == "x":
            table["ammo"] = "any"
        table["text"] = self._old.get("text", {}) | {self._text_lang: table.get("text", "")}
        table.pop("name", None)
        return table | {"unconfirmed": self._old.get("unconfirmed", [])}

    def _result(self, box: Box, name: str) -> Text:
        return card_text(box, box.card[name])


def _payment(ways: str) -> Text:
    return Joined((say(f"own.pay.{way or 'free'}") for way in ways.split(",")), "/")


class CharacterForm(_OwnForm):
    kind = CHARACTERS

    def _filled(self) -> dict[str, Any]:
        typed = partial(cards_as_typed, self._box, self.desk.lang)
        if not self._old:  # most decks have these
            return {"deck": typed([*["Run", SURVIVOR] * 3, SAFE_HOUSE]) + ", "}
        return {"in_play": typed([self._old["in_play"]]), "deck": typed(self._old["deck"])}

    def _rows(self) -> Iterator[PageRow]:
        yield from (
            self._text("name"),
            self._text("in_play", cards=True),
            self._text("deck", 300, cards=True),
        )

    def _table(self) -> dict[str, Any]:
        if not (first := self.values.get("in_play", "").strip()):
            raise WrongFieldError("in_play", say("own.hint.in_play"))
        if (count := len(deck := counted_names([self.values["deck"]]))) != DECK_SIZE:
            raise WrongFieldError("deck", say("own.deck_count", n=count, size=DECK_SIZE))
        return self._old | {"in_play": first, "deck": deck}

    def _result(self, box: Box, name: str) -> Text:
        return _character_text(box, name)


def add_to_game(name: str, desk: Desk) -> None:
    """The form for a card that has turned up in play. Once it is saved, it joins that game."""

    def include(saved: str) -> None:
        with desk.table() as table:
            reply = table.run(f"include {saved}")
        if not reply.kind.allowed:
            desk.tell(reply.message, "bad")

    desk.open(CardForm(desk, name, include))
