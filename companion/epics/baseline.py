"""The greedy player that the advisor is measured against. It plays each event as if there were no other."""

from companion.epics.abilities import effect, uses
from companion.epics.dice import MAX_DICE, Dice
from companion.epics.events import Event
from companion.epics.moves import Move
from companion.epics.odds.chances import best_keep, best_reroll
from companion.epics.state import Hero, State


def greedy_move(state: State) -> Move:
    """For any game that is not over, unless the active hero has dice to throw."""
    event, hero = state.event, state.active
    if event is None:
        return Move("episode", name=state.unsolved[0].name)
    if state.met:
        wounded = [hero for hero in state.heroes if hero.wounded and state.reward]
        return Move("solved", name=min(wounded, key=lambda hero: hero.life).name if wounded else None)
    if hero is None:
        best = max(state.available(), key=lambda hero: (_best_use(state, event, hero) is not None, hero.life))
        return Move("hero", name=best.name)
    if state.thrown:
        return Move("keep", best_keep(event, tuple(state.dice), tuple(state.thrown)).dice)
    use = _best_use(state, event, hero)
    if state.can_open and not use:
        return Move("open")
    others = [other for other in state.heroes if other.standing and other is not hero]
    if use:
        return use
    if any(_best_use(state, event, other) for other in others) or (others and hero.life == 1):
        return Move("rest")
    reroll = best_reroll(event, state.lying)
    return Move("reroll", reroll.dice) if reroll.chance else Move("rest")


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
