"""How far each player is from the mission's goal."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.core.names import one_of
from companion.core.text import Joined, Text, verbatim
from companion.virus import say
from companion.virus.cards import Box, Card, OwnContent, printed_box
from companion.virus.mission import Failure, Goal, Mission
from companion.virus.state import Player, State

# The app holds these markers itself. Of cards and kills it knows only what it was told.
_ALWAYS_SEEN = ("saved", "wave", "rounds")


class Progress(NamedTuple):
    goal: Goal
    have: int
    met: bool | None
    """None where the record falls short, but the table may not."""


def can_be_seen(goal: Goal) -> bool:
    return goal.kind in _ALWAYS_SEEN and not goal.cards


def counts_towards(card: Card, goal: Goal) -> bool:
    return not (goal.types or goal.cards) or card.name in goal.cards or any(map(card.is_a, goal.types))


def counted_cards(box: Box, player: Player, goal: Goal) -> list[Card]:
    prepared = [box.card[entry.card] for entry in player.play_area if entry.prepared]
    return [card for card in prepared if counts_towards(card, goal)]


def may_count(card: Card, goal: Goal) -> bool:
    """Whether the goal could rest on this card's being prepared. One in words could rest on any."""
    if card.type == "event" or goal.kind not in ("prepared", "text"):
        return False
    return counts_towards(card, goal) or "type" in card.unconfirmed


def progress(box: Box, state: State, player: Player) -> list[Progress]:
    markers = {"saved": player.saved, "wave": player.wave, "rounds": state.round, "kills": player.kills}
    parts = []
    for goal in state.mission.goals:
        have = len(counted_cards(box, player, goal)) if goal.kind == "prepared" else markers.get(goal.kind, 0)
        if goal.kind == "saved" and goal.cards:
            have = sum(name in goal.cards for name in player.saved_cards)
        if can_be_seen(goal):
            parts.append(Progress(goal, have, have >= goal.count))
        elif player.goal_claimed is not None:
            parts.append(Progress(goal, have, player.goal_claimed))
        else:
            parts.append(Progress(goal, have, True if have >= goal.count else None))
    return parts


def goal_met(box: Box, state: State, player: Player) -> bool | None:
    answers = {part.met for part in progress(box, state, player)}
    return False if False in answers else None if None in answers else True


def _labels(names: Iterable[str], own: OwnContent | None) -> list[Text]:
    cards = printed_box().card | {card.name: card for card in (own.cards if own else ())}
    return [cards[name].label if name in cards else verbatim(name) for name in names]


def describe_goal(goal: Goal, own: OwnContent | None = None) -> Text:
    count = f"{goal.count}?" if goal.unconfirmed else goal.count
    if goal.kind == "text":
        return goal.text.text
    if goal.types or goal.cards:
        plural = "type" if goal.count == 1 else "types"
        groups = [say(f"{plural}.{group}") for group in goal.types]
        return say(f"goal.{goal.kind}_of", n=count, what=one_of([*groups, *_labels(goal.cards, own)]))
    return say(f"goal.{goal.kind}", n=count)


def describe_goals(mission: Mission, own: OwnContent | None = None) -> Text:
    return Joined((describe_goal(goal, own) for goal in mission.goals), " + ")


def describe_failure(failure: Failure, own: OwnContent | None = None) -> Text:
    if failure.kind == "lost":
        return say("failure.lost", cards=one_of(_labels(failure.cards, own)))
    return failure.text.text if failure.kind == "text" else say(f"failure.{failure.kind}", n=failure.count)
