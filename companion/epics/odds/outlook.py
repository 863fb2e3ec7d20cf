"""The odds that matter at this point of a game, in words."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.epics import say
from companion.epics.dice import REROLL_DICE, Dice, spelled, without
from companion.epics.events import Event
from companion.epics.odds import chances
from companion.epics.odds.chances import percent
from companion.epics.odds.sure import sure_way
from companion.epics.state import OPENING_ROLL, State
from companion.epics.wording import uses_in_words


def throwing_odds(state: State, marked: Dice = (), *, tips: bool = True) -> list[Text]:
    """`marked` are dice that the player is thinking of keeping from a throw, or else of rerolling.

    Without `tips`, nothing says which dice to choose.
    """
    event = state.event
    if event is None or state.met or state.outcome:
        return []
    return list(_throwing_odds(state, event, marked, tips))


def _throwing_odds(state: State, event: Event, marked: Dice, tips: bool) -> Iterator[Text]:
    aside, thrown = tuple(state.dice), tuple(state.thrown)
    if not state.rethrows and state.to_throw:
        yield say("odds.single", chance=percent(chances.single_throw_chance(event, state.to_throw)))
    elif state.to_throw:
        chance = percent(chances.chance_from(event, aside, state.to_throw))
        yield say("odds.opening" if state.throw_rule == OPENING_ROLL else "odds.this_roll", chance=chance)
    elif thrown:
        best = chances.best_keep(event, aside, thrown)
        if tips and best.chance:
            yield say("odds.best_keep", dice=spelled(best.dice), chance=percent(best.chance))
        else:
            yield say("odds.throwing_on", chance=percent(best.chance))
        if marked:
            chance = percent(chances.chance_from(event, aside + marked, len(thrown) - len(marked)))
            yield say("odds.marked_keep", chance=chance)
    else:
        if tips and (best := chances.best_reroll(event, aside)).chance:
            yield say("odds.best_reroll", dice=spelled(best.dice), chance=percent(best.chance))
        if 0 < len(marked) <= REROLL_DICE:
            chance = percent(chances.chance_from(event, without(aside, marked), len(marked)))
            yield say("odds.marked_reroll", chance=chance)
        elif not event.preset:
            yield say("odds.new_opening", chance=percent(chances.chance_from(event, (), len(aside))))


def sure_odds(state: State) -> Text | None:
    """The cheapest sure way, when all the dice show a face and do not meet the event."""
    if not state.lying or state.to_throw or state.met or state.outcome:
        return None
    return _sure_odds(state.model_dump_json())


@lru_cache(maxsize=8)
def _sure_odds(table: str) -> Text:
    """Kept, since every phone at the table asks for the same."""
    state = State.model_validate_json(table)
    way = sure_way(state)
    if way is None:
        return say("odds.not_sure")
    turns = {
        hero: [step.move for step in steps] for hero, steps in groupby(way.steps, lambda step: step.hero)
    }
    steps = [uses_in_words(hero, moves) for hero, moves in turns.items()]
    if len(way.steps) < way.life:
        steps.append(say("odds.sure_unfinished"))
    dying = [hero for hero, moves in turns.items() if len(moves) == state.named(hero).life]
    deaths = say("odds.sure_death", heroes=all_of(dying)) if dying else ""
    return Joined([say("odds.sure", life=way.life, steps=Joined(steps, "; ")), deaths])
