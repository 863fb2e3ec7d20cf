"""Events and abilities as a board shows them."""

from functools import lru_cache

from companion.core.text import Text, render
from companion.epics.events import ANY, SAME, Event, Goal, Total
from companion.epics.heroes import Ability
from companion.epics.notation import parse_event, written_slot
from companion.epics.state import Episode, Hero
from companion.epics.wording import episode_in_words, event_in_words, goal_in_words
from companion.seat.epics import say
from companion.seat.epics.view import EventLine, GoalTiles


def ability_in_short(ability: Ability) -> Text:
    if ability.kind == "turn":
        return say("ability.turn", face=ability.to) if ability.to else say("ability.any")
    return say(f"ability.{ability.kind}", dice=ability.dice)


def cost_for(hero: Hero) -> Text:
    """Of a reroll, or a use of the ability."""
    return say("hero.last_life" if hero.life == 1 else "hero.cost")


@lru_cache(maxsize=256)
def episode_lines(events: tuple[str, ...], now: int, lang: str) -> tuple[tuple[EventLine, ...], str]:
    """Its events, with the one at `now` current, and its summary. Kept, as every key draws them anew."""
    lines = tuple(event_line(parse_event(event), index - now, lang) for index, event in enumerate(events))
    return lines, render(episode_in_words(Episode(name="", events=list(events))), lang)


def event_line(event: Event, ahead: int, lang: str) -> EventLine:
    return EventLine(
        "solved" if ahead < 0 else "later" if ahead else "current",
        event.preset,
        tuple(_tiles(goal, event.size) for goal in event.goals),
        render(event_in_words(event), lang),
        render(goal_in_words(event), lang),
    )


def _tiles(goal: Goal, size: int) -> GoalTiles:
    if isinstance(goal, Total):
        return GoalTiles(("",) * size, f"{'≥' if goal.at_least else '≤'} {goal.limit}")
    slots = goal.slots * size if goal.every else goal.slots
    if goal.every and len(slots[0]) > 1 and slots[0] != ANY:
        return GoalTiles(("",) * size, written_slot(slots[0]))
    return GoalTiles(tuple("=" if slot == SAME else written_slot(slot) for slot in slots), "")
