"""The owner's own cards and characters, to and from the tables of a file."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

from companion.core import say as file_text
from companion.core.game import TABLE_WORDS, Wording
from companion.core.names import MAX_NAME_LENGTH, Names, fold, printable
from companion.core.text import Joined, Text
from companion.core.typed_files import Key, KeyValueError, fit_fields, fit_model, quoted, suggestion
from companion.virus import say
from companion.virus.cards import Box, Effect, OwnCard, OwnCharacter, OwnContent, printed_box
from companion.virus.language.reader import LONGEST_NAME
from companion.virus.language.vocabulary import vocabulary

CARDS, CHARACTERS = "own_cards", "own_characters"
MOST = {CARDS: 100, CHARACTERS: 20}
MAX_TEXT_LENGTH = 300
MAX_AMOUNT = 30
_ON_PREPARING = ("kill", "discard", "remove", "discard-card")
"""The effects that are also moves, as which the free one is entered."""
_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ '’.&-])*")
_Own = TypeVar("_Own", OwnCard, OwnCharacter)


def read_own(tables: Mapping[str, Any], known: Box | None = None) -> OwnContent:
    """The tables may name the cards of the `known` box, and replace its own ones. Raises KeyValueError."""
    box = known or printed_box()
    cards = _items(tables, CARDS, OwnCard)
    characters = _items(tables, CHARACTERS, OwnCharacter)
    spelled = Names({name: name for name in chain(*own_tables(box.own).values())})
    items: list[OwnCard | OwnCharacter] = [*cards, *characters]
    for item in items:
        item.name = spelled.get(item.name) or item.name
    _check_names(box, [*map(_completed, cards)], characters)
    box = box.plus(OwnContent(cards=tuple(cards)))
    for card in cards:
        if card.prepare_with:
            card.prepare_with = card_named(box, card.prepare_with, (CARDS, card.name, "prepare_with"))
        _check_card(card)
    for character in characters:
        _name_cards(box, character)
    return OwnContent(cards=tuple(cards), characters=tuple(characters))


def own_tables(own: OwnContent) -> dict[str, Any]:
    """As `read_own` takes them, without what goes without saying."""
    kinds: dict[str, Sequence[OwnCard | OwnCharacter]] = {CARDS: own.cards, CHARACTERS: own.characters}
    return {kind: {item.name: _table(item) for item in items} for kind, items in kinds.items() if items}


def _table(item: OwnCard | OwnCharacter) -> dict[str, Any]:
    table = item.model_dump(mode="json", exclude_defaults=True)
    return {
        key: value
        for key, value in table.items()
        if key != "name" and (key, value) != ("hungarian", item.name)
    }


def _items(tables: Mapping[str, Any], kind: str, model: type[_Own]) -> list[_Own]:
    if not isinstance(table := tables.get(kind, {}), Mapping):
        raise KeyValueError((kind,), say("own.headed", table=kind))
    if len(table) > MOST[kind]:
        raise KeyValueError((kind,), file_text("file.too_many", limit=MOST[kind]))
    items = []
    for typed, given in table.items():
        if not isinstance(given, Mapping):
            raise KeyValueError((kind, typed), say("own.headed", table=kind))
        name, fields = printable(typed), fit_fields(given, model, (kind, typed))
        if fold(fields.pop("name", name)) != fold(name):
            raise KeyValueError((kind, typed, "name"), file_text("file.unknown_key"))
        if "deck" in fields:
            fields["deck"] = counted_names(fields["deck"])
        blanks = {"hungarian": ""} if kind == CARDS else {}
        try:
            items.append(fit_model({"name": name, **blanks, **fields}, model))
        except KeyValueError as unfit:
            raise unfit.under(kind, typed) from unfit
    return items


def _completed(card: OwnCard) -> OwnCard:
    """A card that is given nothing to do is carried out by hand."""
    card.hungarian = printable(card.hungarian) or card.name
    card.accusative, card.set = printable(card.accusative), printable(card.set)
    card.text = Wording(en=printable(card.text.en), hu=printable(card.text.hu))
    card.pay = tuple(sorted(dict.fromkeys(card.pay), key=lambda how: how not in ("ammo", "card")))
    if not (card.effect or card.saved_as):
        card.effect = Effect(kind="by-hand")
    return card


def _check_names(box: Box, cards: list[OwnCard], characters: list[OwnCharacter]) -> None:
    """A line must not be readable in two ways."""
    new_cards, new_characters = {card.name for card in cards}, {each.name for each in characters}
    printed = printed_box()
    taken: dict[str, Text] = {
        name: say("own.is_character", name=name)
        for name in box.character
        if name in printed.character or name not in new_characters
    }
    for card in box.cards:
        if card.name in printed.card or card.name not in new_cards:
            key = "own.is_printed" if card.name in printed.card else "own.is_card"
            taken |= dict.fromkeys(card.spellings.values(), say(key, name=card.name))
    for card in cards:
        for field, name in card.spellings.items():
            _check_name(name, (CARDS, card.name, field), taken)
        taken |= dict.fromkeys(card.spellings.values(), say("own.is_card", name=card.name))
    for character in characters:
        _check_name(character.name, (CHARACTERS, character.name, "name"), taken)
        taken[character.name] = say("own.is_character", name=character.name)


def _check_name(name: str, key: Key, taken: Mapping[str, Text]) -> None:
    words = vocabulary()
    if not is_a_name(name):
        raise KeyValueError(key, say("own.bad_name", limit=MAX_NAME_LENGTH, words=LONGEST_NAME))
    if clash := Names(taken).get(name):
        raise KeyValueError(key, clash)
    commands = Names({word: word for spellings in TABLE_WORDS.values() for word in spellings})
    reserved = (words.verbs, words.shorthands, words.words, commands)
    if fold(name) in words.fillers or any(names.get(name) for names in reserved):
        raise KeyValueError(key, say("own.is_word", name=name))


def is_a_name(name: str) -> bool:
    return bool(len(name) <= MAX_NAME_LENGTH and len(name.split()) <= LONGEST_NAME and _NAME.fullmatch(name))


def misspelt_card(name: str) -> str | None:
    """The printed card whose name this is, but for a slip of the finger or an ending."""
    from rapidfuzz.distance import OSA  # only a new name pays for the import

    typed = fold(name)
    for card in printed_box().cards:
        for real in map(fold, card.spellings.values()):
            slips = OSA.distance(typed, real)
            # Short words differ by a letter all the time: Cart, Dock.
            near = len(real) > 4 and typed[:1] == real[0] and slips <= 1 + (len(real) > 8)
            if near or (slips == 1 and set(typed) == set(real)) or typed == f"{real}s":
                return card.name
    return None


def _check_card(card: OwnCard) -> None:
    effect, traits = card.effect or Effect(kind="by-hand"), card.traits
    in_play = (
        "prepare",
        "prepare_with",
        "ammo",
        "reloadable",
        "pay",
        "reacts_to",
        "also_on_preparing",
        "saved_as",
    )
    faults: list[tuple[object, str, Text]] = [
        *((card.type == "event" and getattr(card, field), field, say("own.event")) for field in in_play),
        (card.type == "event" and not traits.is_used, "effect", say("own.event")),
        (effect.per == "event" and traits.per == "counts", "effect", say("own.event")),
        ({"ammo", "card"} <= set(card.pay), "pay", say("own.as_text")),
        (card.reacts_to and not (card.effect and traits.is_used), "reacts_to", say("own.as_text")),
        (
            card.also_on_preparing and (card.reacts_to or effect.kind not in _ON_PREPARING),
            "also_on_preparing",
            say("own.as_text"),
        ),
        (traits.per == "applies-to" and not effect.per, "effect.per", say("own.needs_per")),
        (
            effect.amount > MAX_AMOUNT,
            "effect.amount",
            file_text("file.too_high", value=effect.amount, limit=MAX_AMOUNT),
        ),
        (effect.amount > 1 and not traits.takes_amount, "effect", say("own.no_amount", kind=effect.kind)),
        (
            card.set and not is_a_name(card.set),
            "set",
            say("own.bad_name", limit=MAX_NAME_LENGTH, words=LONGEST_NAME),
        ),
        (card.prepare_with == card.name and card.copies == 1, "prepare_with", say("own.pays_itself")),
        (
            max(len(card.text.en), len(card.text.hu)) > MAX_TEXT_LENGTH,
            "text",
            say("own.long", limit=MAX_TEXT_LENGTH),
        ),
    ]
    for wrong, field, cause in faults:
        if wrong:
            raise KeyValueError((CARDS, card.name, *field.split(".")), cause)


def _name_cards(box: Box, character: OwnCharacter) -> None:
    key = (CHARACTERS, character.name)
    character.in_play = card_named(box, character.in_play, (*key, "in_play"))
    character.deck = tuple(card_named(box, name, (*key, "deck")) for name in character.deck)
    character.unconfirmed = tuple(
        card_named(box, name, (*key, "unconfirmed")) for name in character.unconfirmed
    )
    if (first := box.card[character.in_play]).type == "event":
        raise KeyValueError((*key, "in_play"), say("prepare.event", card=first.label))
    for name, copies in Counter([character.in_play, *character.deck]).items():
        if copies > (card := box.card[name]).copies:
            raise KeyValueError(
                (*key, "deck"), say("own.copies", card=card.label, n=copies, most=card.copies)
            )


def counted_names(typed: Iterable[str]) -> list[str]:
    """One for each copy. Reads "3 Survivor, Run" too."""
    items = (
        re.fullmatch(r"\s*(?:([1-9]) ?[x×]? )?(.*)", item, re.DOTALL)
        for item in re.split("[,;]", ",".join(typed))
    )
    return [item[2] for item in items if item and item[2] for _ in range(int(item[1] or 1))]


def card_named(box: Box, typed: str, key: Key) -> str:
    """Raises KeyValueError."""
    if name := box.card_names.get(typed) or box.card_names.get(fold(typed).removesuffix("s")):
        return name
    unknown = file_text("file.unknown_word", value=quoted(typed))
    raise KeyValueError(key, Joined([unknown, suggestion(typed, box.card)]))
