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
from companion.seat.virus.counts import draw_pile_size, set_number
from companion.seat.virus.markers import size_option, size_pad
from companion.virus.card_places import zombie_pile_is_guess
from companion.virus.guidance import DrawPile, draw_pile, likely_taken
from companion.virus.language.moves import Move


def _pile(actor: Actor) -> DrawPile:
    return draw_pile(actor.box, actor.state, actor.player)


def reshuffle(actor: Actor) -> Play:
    """Where one was surely missed, the key means that one: its cards have been moved already."""
    pile = _pile(actor)
    return actor.play("missed", numbers=(1,)) if pile.missed and pile.certain else actor.play("reshuffle")


def reshuffle_first(actor: Actor, then: Effect) -> Effect:
    """Five cards cannot come off a pile that surely holds fewer."""
    pile = _pile(actor)
    if not (pile.certain and pile.due == "now"):
        return then
    play = reshuffle(actor)._replace(then=then)
    return Question(
        say("ask.reshuffle_first"), [Option("reshuffle", say("key.reshuffle"), play, "r", lit=True)]
    )


def wave_tapped(actor: Actor) -> Effect:
    """A marker invites a tap out of curiosity, which must not cost a reshuffle."""
    pile = _pile(actor)
    if pile.due == "now" or pile.missed:
        return reshuffle(actor)
    options = [
        Option("reshuffle", say("ask.reshuffle_anyway"), reshuffle(actor), "r"),
        Option("wave", say("ask.set_wave"), partial(set_number, actor, "wave"), "w"),
    ]
    return Question(say("ask.not_due", cards=draw_pile_size(actor)), options)


def without(move: Move, name: str) -> Move | None:
    """A reshuffle of one or several, as it would be had this player stayed out."""
    others = tuple(other for other in move.at if other != name)
    return move._replace(at=others) if others[1:] else Move("reshuffle", others[0]) if others else None


def made_for(actor: Actor) -> Strike | None:
    """Takes back the player's last move, if that is a reshuffle that another seat entered for them."""
    for played in reversed(actor.this_round()):
        move = played.move
        if actor.name == move.player or (move.verb == "reshuffle-all" and actor.name in move.at):
            for_them = move.verb.startswith("reshuffle") and played.seat != actor.name
            return Strike(played.seq, without(move, actor.name)) if for_them else None
    return None


def taking_back(actor: Actor, made: LastMove) -> list[Option]:
    """One player's part of a reshuffle that several made in one move."""
    if not made.move.at[1:]:
        return []
    strike = Strike(made.seq, without(made.move, actor.name))
    return [Option(f"not-due:{actor.name}", say("offer.not_due", who=actor.player.label), strike)]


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
    return [
        Option(f"overdue:{move.line}", label, Play(move), basis=basis_of(move), lit=True)
        for label, move in offers
    ]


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
    stated = not zombie_pile_is_guess(made.before, before)
    likely = likely_taken(before) if stated else [tuple(before.next_reshuffle), *likely_taken(before)]
    options = [
        Option(key, Joined(cards, "+"), partial(took, cards), key)
        for key, cards in zip("abc", likely, strict=False)
    ]
    pad: Callable[..., Effect] = partial(
        size_pad, actor, say("ask.taken"), took, before.wave + 1, counted=True
    )
    options += [size_option(n, partial(pad, (n,))) for n in actor.player.zombie_sizes]
    options += [option._replace(key="n") for option in taking_back(actor, made)]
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
