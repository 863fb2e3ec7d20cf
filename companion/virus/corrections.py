"""The player holds the real card, and it wins: confirming and correcting cards and starting decks."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from companion.core import say as file_text
from companion.core.errors import InputError
from companion.core.game import Model
from companion.core.names import Names, one_of, whole_number
from companion.core.text import LANGUAGES, Joined, Text
from companion.core.typed_files import Key, KeyValueError, fit_fields, fit_keys, fit_model
from companion.core.verdict import Kind, Verdict
from companion.virus import say
from companion.virus.cards import Box, Card, CardType, Character, Fact, printed_box
from companion.virus.language.moves import CORRECTABLE, Move
from companion.virus.language.parts import Parts
from companion.virus.language.reader import LineReader, longest
from companion.virus.language.vocabulary import vocabulary
from companion.virus.own import CARDS, CHARACTERS, card_named, counted_names, own_tables, read_own
from companion.virus.state import HAND_SIZE, State
from companion.virus.wording import card_list, fact_value

DECK_SIZE = 9
FACTS: tuple[Fact, ...] = get_args(Fact)
_TABLES = {
    **dict.fromkeys(("cards", "card", "kártyák", "kártya"), "cards"),
    **dict.fromkeys(("characters", "character", "karakterek", "karakter"), "characters"),
    **dict.fromkeys((CARDS, "own_card", "saját kártyák"), CARDS),
    **dict.fromkeys((CHARACTERS, "own_character", "saját karakterek"), CHARACTERS),
}

_Item = TypeVar("_Item", Card, Character)


def tidied(corrections: Mapping[str, Any], known: Box | None = None) -> dict[str, Any]:
    """Corrections as they were plainly meant, with every name as the box spells it. Raises KeyValueError.

    Own cards and characters are among them, and may name the cards of the `known` box.
    """
    box = printed_box()
    cards = {name: card.name for card in box.cards for name in (card.name, card.hungarian)}
    kinds: dict[str, tuple[type[Model], dict[str, str]]] = {
        "cards": (Card, cards),
        "characters": (Character, {name: name for name in box.character}),
    }
    tidy: dict[str, Any] = {}
    tables = fit_keys(corrections, _TABLES)
    own = {kind: tables.pop(kind) for kind in (CARDS, CHARACTERS) if kind in tables}
    for table, items in tables.items():
        model, names = kinds[table]
        tidy[table] = {
            name: _with_cards_named(fit_fields(fields, model, (table, name)), (table, name))
            for name, fields in fit_keys(items, names, (table,)).items()
        }
    return tidy | (own_tables(read_own(own, known)) if own else {})


def _with_cards_named(fields: dict[str, Any], key: Key) -> dict[str, Any]:
    if fields.get("name", key[-1]) != key[-1]:
        raise KeyValueError((*key, "name"), file_text("file.unknown_key"))
    named = dict(fields)
    if "prepare_with" in named:
        named["prepare_with"] = named["prepare_with"] or ""  # TOML has no null
    for field in ("in_play", "prepare_with"):
        if named.get(field):
            named[field] = card_named(printed_box(), named[field], (*key, field))
    for field in ("deck", "unconfirmed") if key[0] == "characters" else ():
        if field in named:
            named[field] = [
                card_named(printed_box(), name, (*key, field)) for name in counted_names(named[field])
            ]
    return named


def corrected_box(corrections: Mapping[str, Any]) -> Box:
    """Raises ValueError if the corrections do not fit the cards."""
    printed = printed_box()
    if not corrections:
        return printed
    tidy = tidied(corrections)
    cards = (_corrected(card, "cards", tidy) for card in printed.cards)
    characters = (_corrected(character, "characters", tidy) for character in printed.characters)
    return Box(cards=tuple(cards), characters=tuple(characters)).plus(read_own(tidy))


def _corrected(item: _Item, table: str, corrections: Mapping[str, Any]) -> _Item:
    if not (fields := corrections.get(table, {}).get(item.name)):
        return item
    try:
        return fit_model(item.model_dump() | {"unconfirmed": _left_open(item, fields)} | fields, type(item))
    except KeyValueError as unfit:
        raise unfit.under(table, item.name) from unfit


def _left_open(item: Card | Character, fields: Mapping[str, Any]) -> list[str]:
    """A value that the owner has written down is no longer in doubt."""
    given = {"prepare" if field in ("ammo", "prepare_with") else field for field in fields}
    return [] if "deck" in given else [fact for fact in item.unconfirmed if fact not in given]


def describe_card(box: Box, card: Card) -> Text:
    """All its values, each unconfirmed one with a question mark."""
    facts = [fact for fact in FACTS if fact != "prepare" or card.type != "event"]
    return Joined(
        (
            Joined(
                [say(f"fact.{fact}"), ": ", fact_value(box, card, fact), "?" * (fact in card.unconfirmed)], ""
            )
            for fact in facts
        ),
        " · ",
    )


def amend(
    box: Box, reader: LineReader, corrections: Mapping[str, Any], verb: str, tokens: list[str]
) -> Verdict[State]:
    """Judges a `confirm` or `correct` line. Raises InputError."""
    character, length = longest(tokens, box.character_names.get)
    if character:
        table, name = "characters", character
        change = _deck_change(box, reader, verb, tokens[length:])
    else:
        card_name, length = longest(tokens, box.card_names.get)
        if card_name is None:
            raise InputError(say("correct.what", examples=say("correct.examples")))
        table, name = "cards", card_name
        change = _card_change(box.card[name], reader, verb, tokens[length:])
    corrections = tidied(corrections)
    if name in (copies := own_tables(box.own).get(f"own_{table}", {})):
        table = f"own_{table}"
    earlier = corrections.get(table, {})
    learned = {**corrections, table: {**earlier, name: {**earlier.get(name, copies.get(name, {})), **change}}}
    box = corrected_box(learned)
    if name in copies:  # the game keeps its own copy, until that is updated
        offer = Move("update").offered(say("update.label_update"))
        return Verdict(
            Kind.LEGAL, say("update.own_kept", name=name), offers=(offer,), learned=tidied(learned)
        )
    if character:
        return Verdict(Kind.LEGAL, _deck_kept(box, box.character[name]), ("virus.setup",), learned=learned)
    card = box.card[name]
    message = say("correct.kept", name=card.label, values=describe_card(box, card))
    return Verdict(Kind.LEGAL, message, (card.rule,), learned=learned)


def _deck_kept(box: Box, character: Character) -> Text:
    return say("correct.kept", name=character.name, values=card_list(box, character.deck))


def _deck_change(box: Box, reader: LineReader, verb: str, tokens: list[str]) -> dict[str, Any]:
    cards = reader.sort(tokens, ("deck",), counted_cards=True).cards
    if verb == "confirm" and not cards:
        return {"unconfirmed": []}
    if len(cards) != DECK_SIZE:
        raise InputError(say("correct.deck_size", n=len(cards), size=DECK_SIZE))
    for name, copies in Counter(cards).items():
        if copies > box.card[name].copies:
            raise InputError(say("hand.copies", card=box.card[name].label, n=box.card[name].copies))
    return {"deck": cards, "unconfirmed": []}


def _card_change(card: Card, reader: LineReader, verb: str, tokens: list[str]) -> dict[str, Any]:
    fact, length = longest(tokens, vocabulary().words.get)
    if verb == "confirm" and not tokens:
        return {"unconfirmed": ["type"] * (card.type == "unknown")}
    if fact not in FACTS or (verb == "correct") != bool(tokens[length:]):
        raise InputError(say("correct.what", examples=say("correct.examples")))
    settled = {"unconfirmed": [other for other in card.unconfirmed if other != fact]}
    if verb == "confirm":
        return settled
    if fact == "type":
        return settled | {"type": _card_type(" ".join(tokens[length:]))}
    return settled | _new_value(card, fact, reader.sort(_spell_any(tokens[length:]), CORRECTABLE))


def _spell_any(tokens: list[str]) -> list[str]:
    """ "ammo X" has no number for the reader to attach."""
    words = [vocabulary().words.get(token) for token in tokens]
    return (
        [token for token, word in zip(tokens, words, strict=True) if word != "ammo"]
        if "any" in words
        else tokens
    )


def _card_type(typed: str) -> str:
    types = [kind for kind in get_args(CardType) if kind != "unknown"]
    names = Names(
        {say(f"type.{kind}").render(lang): kind for kind in types for lang in LANGUAGES}
        | {k: k for k in types}
    )
    if found := names.get(typed):
        return str(found)
    raise InputError(
        say("correct.unknown_type", word=typed, types=one_of(say(f"type.{kind}") for kind in types))
    )


def _new_value(card: Card, fact: str, parts: Parts) -> dict[str, Any]:
    number = (
        whole_number(parts.numbers[0], fact == "effect", 30 if fact == "effect" else HAND_SIZE)
        if parts.numbers
        else None
    )
    ammo = [whole_number(word, 0, HAND_SIZE) for word in parts.ammo if word]
    if fact == "prepare" and (number is not None or ammo or parts.cards or parts.words == ["any"]):
        loaded = "any" if parts.words == ["any"] else ammo[0] if ammo else 0
        return {"prepare": number or 0, "ammo": loaded, "prepare_with": parts.cards[0] if parts.cards else ""}
    if fact == "retrieve" and number is not None:
        return {"retrieve": number}
    if fact == "effect" and parts.words == ["none"]:
        return {"effect": {"kind": "by-hand"}}
    printed = printed_box().card.get(card.name, card).effect
    if fact == "effect" and number is not None and printed:
        return {"effect": printed.model_dump(exclude_none=True) | {"amount": number}}
    raise InputError(say("correct.what", examples=say("correct.examples")))
