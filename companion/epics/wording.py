"""Events, moves and the state of play in a player's words. A move's words have no full stop."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby

from companion.core.names import all_of, one_of
from companion.core.text import Joined, Text
from companion.epics import say
from companion.epics.dangers import rest_warning
from companion.epics.dice import Dice, spelled
from companion.epics.events import ANY, SAME, Event, Goal, Slot, Total
from companion.epics.heroes import Ability, hero_cards
from companion.epics.moves import Move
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


def whose_turn(state: State) -> Text:
    return say("turn.theirs_with" if state.hero else "turn.theirs", player=state.player, hero=state.hero)


def own_next_step(state: State) -> Text:
    """The same as it is told to the active player, in a game that is not over."""
    return Joined([rest_warning(state) or "", _instruction(state)])


def _instruction(state: State) -> Text:
    event = state.event
    if event is None:
        return say("next.episode")
    if state.met:
        rewarded = state.reward and any(hero.wounded for hero in state.heroes)
        return say("next.met_reward" if rewarded else "next.met")
    if not state.hero:
        return say("next.hero")
    if state.to_throw:
        rethrows = state.rethrows and state.to_throw > 1
        return say("next.throw_on" if rethrows else "next.throw", count=state.to_throw)
    distance = distance_in_words(event, state.lying)
    if state.thrown:
        return say("next.act_or_keep", distance=distance)
    return say("next.open_or_act" if state.can_open else "next.act", distance=distance)


def move_in_words(state: State, move: Move) -> Text:
    """Such as "Malcolm turns a 3 to 6". `state` is the one that the move is made in."""
    hero = state.hero or say("does.someone")
    match move.verb:
        case "use":
            return uses_in_words(state.hero, [move])
        case "keep" if move.way:
            return say("does.keep_all")
        case "keep":
            others = len(state.thrown) - len(move.faces)
            return say("does.keep_some" if others > 0 else "does.keep", dice=_dice(move.faces), count=others)
        case "reroll":
            return say("does.reroll", hero=hero, dice=_dice(move.faces))
        case "solved" | "met" if move.name:
            return say(f"does.{move.verb}_for", name=move.name)
        case "correct":
            return say("does.correct", faces=spelled(move.faces), to=move.to)
    return say(
        f"does.{move.verb}", hero=hero, name=move.name, player=move.player or "", faces=spelled(move.faces)
    )


def uses_in_words(user: str | None, moves: Iterable[Move]) -> Text:
    """One hero's uses of their ability, one after another."""
    deeds = [_deed(user, move) for move in _merged(user, moves)]
    in_order = reduce(lambda first, second: say("does.then", first=first, second=second), deeds)
    return say("does.use", hero=user or say("does.someone"), deeds=in_order)


def _ability(user: str | None, move: Move) -> Ability | None:
    name = move.lender or user
    return hero_cards()[name].ability if name else None


def _merged(user: str | None, moves: Iterable[Move]) -> list[Move]:
    """Uses that do the same to different dice are told as one."""
    merged: list[Move] = []
    for move in moves:
        ability = _ability(user, move)
        alike = merged and merged[-1]._replace(faces=()) == move._replace(faces=())
        if alike and move.faces and ability and ability.kind != "shift":
            merged[-1] = move._replace(faces=merged[-1].faces + move.faces)
        else:
            merged.append(move)
    return merged


def _deed(user: str | None, move: Move) -> Text:
    parts = list(_parts(_ability(user, move), move))
    if not parts:
        return say("deed.lent", lender=move.lender) if move.lender else say("deed.ability")
    return say("deed.as", lender=move.lender, deed=all_of(parts)) if move.lender else all_of(parts)


def _parts(ability: Ability | None, move: Move) -> Iterator[Text]:
    """A move that the ability does not allow is told too: it may be what was asked about."""
    kind, to = ability.kind if ability else "", move.to or (ability and ability.to)
    faces: Dice = move.faces
    if kind == "turn" and not to and len(faces) == 2:  # as the referee reads Book's two faces
        faces, to = faces[:1], faces[-1]
    dice = _dice(faces) if faces else say("deed.a_die")
    if move.name:
        yield say(
            f"deed.{kind}" if kind in ("stand", "heal") else "deed.help", name=say(f"object.{move.name}")
        )
    if move.way in ("up", "down"):
        every = all_of(say("deed.every", face=say(f"deed.face.{face}")) for face in dict.fromkeys(faces))
        yield say(f"deed.{move.way}", dice=every if faces else dice)
    elif move.way:
        yield say("deed.add") if move.way == "add" else say("deed.remove", dice=dice)
    elif to and (faces or move.to):
        yield say("deed.turn", dice=dice, to=say(f"deed.to.{to}"))
    elif faces:
        yield say(
            "deed.flip" if kind == "flip" else "deed.reroll" if ability and ability.helps else "deed.on",
            dice=dice,
        )


def _dice(faces: Dice) -> Text:
    """Such as "two 6s and a 5", as the object of a verb."""
    return all_of(
        say("deed.one", face=say(f"deed.face.{face}"))
        if count == 1
        else say("deed.several", number=say(f"goal.number.{count}"), faces=say(f"deed.faces.{face}"))
        for face, count in Counter(faces).items()
    )
