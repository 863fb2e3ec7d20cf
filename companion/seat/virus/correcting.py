"""Confirming or correcting a card or a starting deck, for this and every later game."""

from companion.core.names import clean_line
from companion.seat.options import Effect, Option, Play, Question, anything
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.virus import say as game_text
from companion.virus.corrections import FACTS, describe_card
from companion.virus.game import Correction
from companion.virus.language.reader import tokens_of
from companion.virus.wording import card_list, fact_value


def _ask(
    actor: Actor, title: object, how: object, subject: str, value: object = "", then: Effect = None
) -> Question:
    def corrected(typed: str) -> Effect:
        if not typed.strip():
            return then
        correction = Correction("correct", tuple(tokens_of(f"{subject} {clean_line(typed)}")))
        verdict = actor.table.game.judge(actor.state, correction)
        if verdict.kind.allowed:
            return Play(correction, then)
        return _ask(
            actor, title, verdict.message, subject, typed, then
        )  # a slip costs nothing that was typed

    return Question(title, (), "text", how, value=value, typed=corrected, back=then, basis=anything)


def correct_card(actor: Actor, name: str) -> Question:
    box, card = actor.box, actor.box.card[name]
    options = [Option("confirm", say("correct.confirm"), Play(Correction("confirm", tuple(tokens_of(name)))))]
    for fact in FACTS:
        label = say("correct.fact", fact=game_text(f"fact.{fact}"), value=fact_value(box, card, fact))
        options.append(
            Option(fact, label, _ask(actor, card.label, say(f"correct.how_{fact}"), f"{name} {fact}"))
        )
    return Question(card.label, options, "list", describe_card(box, card), basis=anything)


def correct_deck(actor: Actor, then: Effect = None) -> Question:
    deck = card_list(actor.box, actor.box.character[actor.name].deck)
    return _ask(actor, actor.name, say("correct.how_deck"), f"{actor.name} deck", deck, then)
