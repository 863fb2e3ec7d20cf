"""Entering a number, and the danger of the next hand, which asks for the counts that it lacks."""

from collections.abc import Callable
from functools import partial

from companion.core.text import Joined
from companion.core.verdict import Kind, Verdict
from companion.seat.options import Effect, Line, Option, Question, Tell
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.markers import size_pad
from companion.virus import say as game_text
from companion.virus.danger import describe_danger, next_hand, notes, percent
from companion.virus.state import ZOMBIE_CARDS

__all__ = ["danger", "number_name", "number_pad", "set_number"]

_MOST_DIGITS = 4


def number_name(what: str) -> object:
    return say(f"number.{what}") if what in ("round", "discard-zombies") else game_text(f"number.{what}")


def number_pad(
    title: object, done: Callable[[int], Effect], typed: str = "", *, back: Effect = None
) -> Question:
    again = partial(number_pad, title, done, back=back)
    options = [
        *(Option(n, n, partial(again, (typed + n)[:_MOST_DIGITS]), n) for n in "1234567890"),
        Option("erase", say("key.erase"), partial(again, typed[:-1]), "backspace"),
        Option("done", say("key.done"), partial(done, int(typed)) if typed else back, "enter"),
    ]
    return Question(say("ask.number", title=title, typed=typed), options, back=back)


def set_number(actor: Actor, what: str, typed: str = "", then: Effect = None, back: Effect = None) -> Effect:
    def play(numbers: tuple[int, ...]) -> Effect:
        return actor.play("set", then, words=(what,), numbers=numbers)

    if what == "discard-zombies":
        return size_pad(number_name(what), play, len(ZOMBIE_CARDS), tuple(map(int, typed)), back=back)
    return number_pad(number_name(what), lambda number: play((number,)), typed, back=back)


def danger(actor: Actor) -> Effect:
    player, again = actor.player, partial(danger, actor)
    found = next_hand(player)
    if not found.chances:
        countable = found.missing in ("draw-pile", "discard-pile", "discard-zombies")
        ask = set_number(actor, found.missing, then=again) if found.missing and countable else None
        return Tell(Verdict(Kind.DEPENDS, describe_danger(player, found)), ask)
    lines = [Line(n, percent(chance), share=float(chance)) for n, chance in found.chances.items()]
    count = Option("count", say("key.count"), set_number(actor, "draw-pile", then=again, back=again), "d")
    title = game_text("danger.heading", who=player.label)
    return Question(title, [count], "sheet", Joined(notes(found)), lines, again=again)
