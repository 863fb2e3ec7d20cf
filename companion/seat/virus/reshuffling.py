"""Reshuffles: those that are due or were missed, one that gave other cards, and the count after it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.core.names import all_of
from companion.core.text import Joined
from companion.move_log.striking import Strike
from companion.seat.feed import LastMove
from companion.seat.options import Effect, Option, Play, Question, Tell, anything
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import basis_of, board_of
from companion.seat.virus.counts import set_number
from companion.seat.virus.markers import SIZES, size_option, size_pad
from companion.virus.guidance import DrawPile, draw_pile, likely_taken
from companion.virus.language.moves import Move


def _pile(actor: Actor) -> DrawPile:
    return draw_pile(actor.box, actor.state, actor.player)


def reshuffle(actor: Actor) -> Play:
    """Where one was surely missed, the key means that one: its cards have been moved already."""
    pile = _pile(actor)
    return actor.play("missed", numbers=(1,)) if pile.missed and pile.certain else actor.play("reshuffle")


def overdue(actors: Sequence[Actor]) -> list[Option]:
    """One move for all who are due, and one for each who may have missed a reshuffle."""
    piles = [(actor, _pile(actor)) for actor in actors if not actor.state.outcome]
    due = [actor for actor, pile in piles if pile.due == "now" and not pile.missed]
    offers = [
        (say("offer.missed", who=actor.player.label), actor.move("missed", numbers=(1,)))
        for actor, pile in piles
        if pile.missed
    ]
    if due:
        together = Move("reshuffle-all", at=tuple(actor.name for actor in due))
        label = say("offer.due", who=all_of(actor.player.label for actor in due))
        offers.insert(0, (label, together if due[1:] else due[0].move("reshuffle")))
    return [Option(f"overdue:{move.line}", label, Play(move), basis=basis_of(move)) for label, move in offers]


def counts_offered(actors: Sequence[Actor]) -> list[Option]:
    """The deck is in the player's hands to be shuffled, so this is when counting it is least trouble."""
    options = [
        Option(
            f"count:{actor.name}",
            say("count.offer", who=actor.player.label),
            partial(set_number, actor, "draw-pile"),
            str(number),
            basis=board_of(actor.name),
        )
        for number, actor in enumerate(actors, 1)
        if actor.player.deck.shuffling and not _pile(actor).certain
    ]
    if options[1:]:
        return [
            Option("count", say("count.draw-pile"), Question(say("count.whose"), options), basis=anything)
        ]
    return [option._replace(key="") for option in options]


def not_so(actor: Actor, made: LastMove) -> Question:
    """The zombie pile gave other cards than the app expected: the likeliest, or any by their sizes."""
    took, before = partial(_took, actor, made), made.before.player(actor.name)
    options = [
        Option(key, Joined(cards, "+"), partial(took, cards), key)
        for key, cards in zip("abc", likely_taken(before), strict=False)
    ]
    pad: Callable[..., Effect] = partial(size_pad, say("ask.taken"), took, before.wave + 1, counted=True)
    options += [size_option(n, partial(pad, (n,))) for n in SIZES]
    return Question(say("ask.took"), options)


def _took(actor: Actor, made: LastMove, cards: tuple[int, ...]) -> Effect:
    alone = actor.table.game.judge(made.before, actor.move("reshuffle", took=cards))
    if alone.after is None:  # a slip must not cost the question
        return Tell(replace(alone, offers=()), partial(not_so, actor, made))
    if made.move.verb == "reshuffle":
        return Strike(made.seq, made.move._replace(took=cards))
    # Several reshuffled in one move, of which only this player's part is to change.
    return actor.play(
        "set", words=("zombie-pile",), numbers=tuple(alone.after.player(actor.name).zombie_pile)
    )
