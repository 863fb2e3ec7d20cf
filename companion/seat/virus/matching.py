"""Match the table: a player's pieces as they should lie, each of which can be set to what does lie there."""

from functools import partial

from companion.seat.options import Line, Option, Question
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.correcting import correct_deck
from companion.seat.virus.counts import number_name, set_number

__all__ = ["match"]


def match(actor: Actor) -> Question:
    player, again = actor.player, partial(match, actor)

    def number(what: str, key: str, value: object) -> Line:
        edit = partial(set_number, actor, what, then=again, back=again)
        return Line(number_name(what), value, options=[Option(what, say("match.set"), edit, key)])

    lines = [number("wave", "w", player.wave), number("saved", "s", player.saved)]
    options = [Option("deck", say("key.correct_deck"), partial(correct_deck, actor), "c")]
    return Question(say("match.title", who=player.label), options, "sheet", "", lines, again=again)
