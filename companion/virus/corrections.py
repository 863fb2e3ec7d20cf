"""The player holds the real card, and it wins: confirming and correcting cards and starting decks."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, get_args

from companion.core.errors import InputError
from companion.core.names import Names, one_of, whole_number
from companion.core.text import LANGUAGES, Joined, Text
from companion.core.verdict import Kind, Verdict
from companion.virus import say
from companion.virus.cards import Box, Card, CardType, Character, Fact, printed_box
from companion.virus.language.moves import CORRECTABLE
from companion.virus.language.reader import Parts, Reader, longest
from companion.virus.language.vocabulary import vocabulary
from companion.virus.state import HAND_SIZE, State
from companion.virus.wording import card_list, fact_value

DECK_SIZE = 9
FACTS: tuple[Fact, ...] = get_args(Fact)
_EXAMPLES = "'confirm Crowbar', 'correct Crowbar prepare 2', 'correct Ruth deck 3 Survivor, Safe House, ...'"


def corrected_box(corrections: Mapping[str, Any]) -> Box:
    """Raises ValueError if the corrections do not fit the cards."""
    printed = printed_box()
    if not corrections:
        return printed
    try:
        box = Box.model_validate(
            {
                table: [item.model_dump() | corrections.get(table, {}).get(item.name, {}) for item in items]
                for table, items in (("cards", printed.cards), ("characters", printed.characters))
            }
        )
    except (AttributeError, TypeError) as error:
        raise ValueError("corrections are tables of tables") from error
    named = {name for character in box.characters for name in (character.in_play, *character.deck)}
    named |= {card.prepare_with for card in box.cards if card.prepare_with}
    if (
        box.card.keys() != printed.card.keys()
        or box.character.keys() != printed.character.keys()
        or named - box.card.keys()
    ):
        raise ValueError("corrections name a card that is not in the box")
    return box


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
    box: Box, reader: Reader, corrections: Mapping[str, Any], verb: str, tokens: list[str]
) -> Verdict[State]:
    """Judges a `confirm` or `correct` line. Raises InputError."""
    character, length = longest(tokens, box.character_names.get)
    if character:
        table, name = "characters", character
        change = _deck_change(box, reader, verb, tokens[length:])
    else:
        card_name, length = longest(tokens, box.card_names.get)
        if card_name is None:
            raise InputError(say("correct.what", examples=_EXAMPLES))
        table, name = "cards", card_name
        change = _card_change(box.card[name], reader, verb, tokens[length:])
    earlier = corrections.get(table, {})
    learned = {**corrections, table: {**earlier, name: {**earlier.get(name, {}), **change}}}
    box = corrected_box(learned)
    if character:
        return Verdict(Kind.LEGAL, _deck_kept(box, box.character[name]), ("virus.setup",), learned=learned)
    card = box.card[name]
    message = say("correct.kept", name=card.label, values=describe_card(box, card))
    return Verdict(Kind.LEGAL, message, (card.rule,), learned=learned)


def _deck_kept(box: Box, character: Character) -> Text:
    return say("correct.kept", name=character.name, values=card_list(box, character.deck))


def _deck_change(box: Box, reader: Reader, verb: str, tokens: list[str]) -> dict[str, Any]:
    cards = reader.sort(tokens, ("deck",), counted_cards=True).cards
    if verb == "confirm" and not cards:
        return {"unconfirmed": []}
    if len(cards) != DECK_SIZE:
        raise InputError(say("correct.deck_size", n=len(cards), size=DECK_SIZE))
    for name, copies in Counter(cards).items():
        if copies > box.card[name].copies:
            raise InputError(say("hand.copies", card=box.card[name].label, n=box.card[name].copies))
    return {"deck": cards, "unconfirmed": []}


def _card_change(card: Card, reader: Reader, verb: str, tokens: list[str]) -> dict[str, Any]:
    fact, length = longest(tokens, vocabulary().words.get)
    if verb == "confirm" and not tokens:
        return {"unconfirmed": ["type"] * (card.type == "unknown")}
    if fact not in FACTS or (verb == "correct") != bool(tokens[length:]):
        raise InputError(say("correct.what", examples=_EXAMPLES))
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
    printed = printed_box().card[card.name].effect
    if fact == "effect" and number is not None and printed:
        return {"effect": printed.model_dump(exclude_none=True) | {"amount": number}}
    raise InputError(say("correct.what", examples=_EXAMPLES))
