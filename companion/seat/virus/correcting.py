"""Confirming or correcting a card or a starting deck, for this and every later game."""

from functools import partial

from companion.core.names import clean_line
from companion.seat.options import Effect, Option, Play, Question, anything
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.virus import say as game_text
from companion.virus.corrections import FACTS, describe_card
from companion.virus.game import Correction
from companion.virus.language.reader import tokens_of
from companion.virus.wording import card_list, fact_value

__all__ = ["correct_card", "correct_deck"]


def _corrected(subject: str, typed: str) -> Effect:
    words = tuple(tokens_of(f"{subject} {clean_line(typed)}"))
    return Play(Correction("correct", words)) if typed.strip() else None


def _ask(title: object, how: object, subject: str, value: object = "") -> Question:
    return Question(title, (), "text", how, value=value, typed=partial(_corrected, subject), basis=anything)


def correct_card(actor: Actor, name: str) -> Question:
    box, card = actor.box, actor.box.card[name]
    options = [Option("confirm", say("correct.confirm"), Play(Correction("confirm", tuple(tokens_of(name)))))]
    for fact in FACTS:
        label = say("correct.fact", fact=game_text(f"fact.{fact}"), value=fact_value(box, card, fact))
        options.append(Option(fact, label, _ask(card.label, say(f"correct.how_{fact}"), f"{name} {fact}")))
    return Question(card.label, options, "list", describe_card(box, card), basis=anything)


def correct_deck(actor: Actor) -> Question:
    deck = card_list(actor.box, actor.box.character[actor.name].deck)
    return _ask(actor.name, say("correct.how_deck"), f"{actor.name} deck", deck)
