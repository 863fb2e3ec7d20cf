"""Events and the state of play in plain words."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from companion.core.names import all_of, one_of
from companion.core.text import Joined, Text
from companion.epics import say
from companion.epics.dice import Dice, spelled
from companion.epics.events import ANY, SAME, Event, Goal, Slot, Total
from companion.epics.notation import parse_event
from companion.epics.state import Episode, State


def goal_in_words(event: Event) -> Text:
    return one_of(map(_goal, event.goals))


def event_in_words(event: Event) -> Text:
    if event.preset:
        return say("event.from_preset", dice=spelled(event.preset), goal=goal_in_words(event))
    return say("event.thrown", count=event.size, goal=goal_in_words(event))


def episode_in_words(episode: Episode) -> Text:
    """All its events in short: those that differ only in their numbers are told as one."""
    return Joined((_alike(list(events)) for _, events in groupby(episode.parsed(), _likeness)), "; ")


def _likeness(event: Event) -> object:
    goal = event.goals[0]
    return event.preset, goal.at_least if isinstance(goal, Total) and len(event.goals) == 1 else event.goals


def _alike(events: list[Event]) -> Text:
    def each(numbers: list[int]) -> object:
        return numbers[0] if len(set(numbers)) == 1 else "/".join(map(str, numbers))

    first = events[0]
    goal = goal_in_words(first)
    if isinstance(total := first.goals[0], Total) and len(first.goals) == 1:
        limit = each([aim.limit for event in events for aim in event.goals if isinstance(aim, Total)])
        goal = say("goal.at_least" if total.at_least else "goal.at_most", limit=limit)
    if first.preset:
        return say("event.from_preset", dice=spelled(first.preset), goal=goal)
    return say("event.thrown", count=each([event.size for event in events]), goal=goal)


def _goal(goal: Goal) -> Text:
    if isinstance(goal, Total):
        return say("goal.at_least" if goal.at_least else "goal.at_most", limit=goal.limit)
    if goal.every:
        named = {SAME: "same", ANY: "any", frozenset({1, 3, 5}): "odd", frozenset({2, 4, 6}): "even"}
        slot = goal.slots[0]
        return say(f"goal.all_{named[slot]}") if slot in named else say("goal.all", faces=_faces(slot))
    counts = Counter(goal.slots)
    if all(len(slot) == 1 and count == 1 for slot, count in counts.items()):
        return say("goal.one_each", faces=spelled(sorted(min(slot) for slot in counts)))
    return all_of(_group(slot, count) for slot, count in counts.items())


def _faces(slot: Slot) -> Text:
    return one_of(say(f"goal.face.{face}") for face in sorted(slot))


def _group(slot: Slot, count: int) -> Text:
    number = say(f"goal.number.{count}")
    if slot in (ANY, SAME):
        return say("goal.any" if slot == ANY else "goal.same", number=number)
    if count == 1:
        return say("goal.single", faces=one_of(say(f"goal.one_face.{face}") for face in sorted(slot)))
    return say("goal.several", number=number, faces=_faces(slot))


def distance_in_words(event: Event, dice: Dice) -> Text:
    """How far the dice are from meeting the event."""
    distance = event.distance(dice)
    if distance is None:
        change = event.dice_to_add(len(dice)) or 0
        return say("distance.more_dice" if change > 0 else "distance.fewer_dice", count=abs(change))
    if distance == 0:
        return say("distance.met")
    goal = min(event.goals, key=lambda goal: goal.distance(dice) != distance)
    off = say("distance.dice", count=distance)
    if isinstance(goal, Total):
        return say(
            "distance.short" if goal.at_least else "distance.over", sum=sum(dice), gap=goal.gap(dice), off=off
        )
    return off


def next_step(state: State) -> Text:
    """What is to be done at the table now."""
    if state.outcome:
        return say("game.won" if state.outcome == "won" else "game.lost")
    picking = state.players > 1 and not state.hero and not state.met
    return Joined([say("next.player", player=state.player) if picking else "", own_next_step(state)])


def own_next_step(state: State) -> Text:
    """The same as it is told to the active player, in a game that is not over."""
    event = state.event
    if event is None:
        return say("next.episode")
    if state.met:
        rewarded = state.reward and any(hero.wounded for hero in state.heroes)
        return say("next.met_reward" if rewarded else "next.met")
    if not state.hero:
        return say("next.hero")
    if state.to_throw:
        return say("next.throw", count=state.to_throw)
    if state.thrown:
        return say("next.keep")
    distance = distance_in_words(event, state.lying)
    return say("next.open_or_act" if state.can_open else "next.act", distance=distance)


def resizes_needed(state: State) -> dict[str, int]:
    """For each unsolved episode that cannot do without Kaylee's ability, how many uses it still needs."""
    needs = {}
    for episode in state.unsolved:
        events, uses = episode.events, 0
        if episode.name == state.episode:
            uses = abs(parse_event(events[state.event_index]).dice_to_add(state.dice_count) or 0)
            events = events[state.event_index + 1 :]
        if uses := uses + _resizes_for(tuple(events)):
            needs[episode.name] = uses
    return needs


@lru_cache(maxsize=256)
def _resizes_for(events: tuple[str, ...]) -> int:
    return sum(abs(event.dice_to_add(event.size) or 0) for event in map(parse_event, events))


def resize_warning(state: State, life: int) -> Text | None:
    """A warning if, with so much life, Kaylee is dead or about to die while her ability is still needed."""
    needs = resizes_needed(state)
    if not needs or life > sum(needs.values()):
        return None
    hero = next(hero.name for hero in state.heroes if hero.ability.kind == "resize")
    if life == 0:
        return say("warning.resizer_dead", hero=hero, episodes=all_of(needs))
    return say("warning.resizer_low", hero=hero, life=life, episodes=all_of(needs))
