"""The greedy player that the advisor is measured against. It hardly looks past the event in hand."""

from functools import lru_cache

import numpy as np

from companion.epics.abilities import effect, uses
from companion.epics.dangers import resizes_needed
from companion.epics.dice import MAX_DICE, Dice
from companion.epics.events import Event
from companion.epics.heroes import Ability
from companion.epics.moves import Move
from companion.epics.odds.chances import best_reroll
from companion.epics.odds.grid import Array, best_turn, meets
from companion.epics.odds.throwing import best_keep, expected_costs
from companion.epics.state import Hero, State

_NEAR = 2
"""Dice that are further off than this are thrown anew rather than paid for."""
_TURNS_IN_RESERVE = 3


def greedy_move(state: State) -> Move:
    """For any game that is not over, unless the active hero has dice to throw."""
    event, hero = state.event, state.active
    if event is None:
        return Move("episode", name=state.unsolved[0].name)
    if state.met:
        wounded = [hero for hero in state.heroes if hero.wounded and state.reward]
        return Move("solved", name=min(wounded, key=lambda hero: hero.life).name if wounded else None)
    if hero is None:
        return Move("hero", name=max(state.available(), key=lambda hero: _fitness(state, event, hero)).name)
    if state.thrown:
        return Move(
            "keep", best_keep(_distances(event, state.dice_count), tuple(state.dice), tuple(state.thrown))[0]
        )
    use = _best_use(state, event, hero)
    others = [other for other in state.heroes if other.standing and other is not hero]
    far = not event.preset and (event.distance(state.lying) or 0) > _NEAR
    if state.can_open and (far or not use):
        return Move("open")
    if far and len(others) > _TURNS_IN_RESERVE:
        return Move("rest")
    if use:
        return use
    if any(_best_use(state, event, other) for other in others) or (others and hero.life == 1):
        return Move("rest")
    reroll = best_reroll(event, state.lying)
    return Move("reroll", reroll.dice) if reroll.chance else Move("rest")


@lru_cache(maxsize=64)
def _distances(event: Event, size: int) -> list[Array]:
    """How many dice a throw is expected to end up off, if it is played to make that least."""
    off = np.where(meets(event, size), 0.0, size)
    for _ in range(size):
        off = np.minimum(off, best_turn(Ability(kind="turn"), off, size) + 1)
    return expected_costs(off[:, None], size, size)


def _fitness(state: State, event: Event, hero: Hero) -> tuple[bool, bool, int]:
    """Kaylee is held back for an event of this episode that cannot be met without her."""
    needed_later = state.episode in resizes_needed(state) and not event.dice_to_add(state.dice_count)
    held_back = needed_later and hero.ability.kind == "resize"
    return not held_back, _best_use(state, event, hero) is not None, hero.life


def _best_use(state: State, event: Event, hero: Hero) -> Move | None:
    """The use that brings the dice nearest, if any does. A last life is spent only to meet the event."""
    if state.to_throw:
        return None
    best, nearest = None, _remoteness(event, state.lying)
    for move in uses(state, hero, state.lying):
        ability = state.named(move.lender or hero.name).ability
        if not ability.helps:
            dice, added = effect(ability, move, state.lying)
            remoteness = _remoteness(event, dice + (1,) * added)
            if remoteness < nearest and (hero.life > 1 or not remoteness):
                best, nearest = move, remoteness
    return best


def _remoteness(event: Event, dice: Dice) -> int:
    """The dice to turn; having the wrong number of dice is worse than any of that."""
    distance = event.distance(dice)
    return MAX_DICE + abs(event.dice_to_add(len(dice)) or 0) if distance is None else distance
