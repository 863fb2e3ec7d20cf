"""Entering a hand."""

from functools import partial

from companion.seat.options import Effect
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.cards import pick_card

__all__ = ["enter_hand"]


def enter_hand(actor: Actor, held: tuple[str, ...] = ()) -> Effect:
    if len(held) >= 5 - (actor.player.drawn or 0):
        return actor.play("hand", cards=held)
    return pick_card(actor, say("key.hand"), lambda name: partial(enter_hand, actor, (*held, name)), "hand")
