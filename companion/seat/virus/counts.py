"""Entering a number, and the danger of the next hand, which asks for the counts that it lacks."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from companion.core.text import Joined
from companion.seat.options import Anyway, Effect, Option, Question, SheetRow
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.markers import size_pad
from companion.virus import say as game_text
from companion.virus.card_places import zombie_pile_is_guess
from companion.virus.danger import danger_of, notes, percent
from companion.virus.guidance import draw_pile

_MOST_DIGITS = 4


def number_name(what: str) -> object:
    return say(f"number.{what}") if what in ("round", "discard-zombies") else game_text(f"number.{what}")


def number_pad(
    title: object, done: Callable[[int], Effect], typed: str = "", *, back: Effect = None
) -> Question:
    again = partial(number_pad, title, done, back=back)
    options = [
        *(Option(n, n, partial(again, (typed + n)[:_MOST_DIGITS]), n) for n in "1234567890"),
        Option("erase", say("key.erase"), partial(again, typed[:-1]), "backspace", likely=bool(typed)),
        Option("done", say("key.done"), partial(done, int(typed)) if typed else back, "enter"),
    ]
    return Question(say("ask.number", title=title, typed=typed), options, back=back)


def set_number(actor: Actor, what: str, typed: str = "", then: Effect = None, back: Effect = None) -> Effect:
    def play(numbers: tuple[int, ...]) -> Effect:
        return actor.play("set", then, words=(what,), numbers=numbers)

    if what == "discard-zombies":
        return size_pad(
            actor, number_name(what), play, len(actor.player.zombie_cards), tuple(map(int, typed)), back=back
        )
    return number_pad(number_name(what), lambda number: play((number,)), typed, back=back)


def draw_pile_size(actor: Actor) -> object:
    pile = draw_pile(actor.box, actor.state, actor.player)
    return game_text("cost.cards", n=pile.size) if pile.certain else say("board.about", n=pile.likely)


def top_cards(actor: Actor, then: Effect = None) -> Effect:
    """The zombie pile is sorted, so its top cards also tell which smaller ones are not in it."""
    player = actor.player

    def pile_from(top: tuple[int, ...]) -> Effect:
        below = [
            size
            for size in (Counter(player.zombie_pile) - Counter(top)).elements()
            if top and size >= max(top)
        ]
        whole = sorted([*top, *below * (len(top) > player.wave)])
        return actor.play("set", then, words=("zombie-pile",), numbers=tuple(whole)) if top else then

    return size_pad(actor, say("count.top_cards"), pile_from, player.wave + 1, back=then, counted=True)


def danger(actor: Actor) -> Effect:
    player, again = actor.player, Anyway(partial(danger, actor))
    found = danger_of(actor.box, actor.state, player)
    lines = [SheetRow(n, percent(chance), share=float(chance)) for n, chance in found.chances.items()]
    counts = [
        Option(what, say(f"count.{what}"), partial(set_number, actor, what, then=again, back=again), key)
        for what, key in (("draw-pile", "d"), ("discard-pile", "p"), ("discard-zombies", "x"))
        if what in ("draw-pile", found.missing)
    ]
    if zombie_pile_is_guess(actor.state, player):
        counts.append(Option("top-cards", say("count.top_cards"), partial(top_cards, actor, again), "z"))
    title = game_text("danger.heading", who=player.label)
    return Question(title, counts, "sheet", Joined(notes(found)), lines, again=again)
