"""The expected cost of the rest of an episode, for every set of heroes that may still be standing.

A hero has one turn in an episode, and with it one free opening roll. This is what gives a turn its worth:
resting is dear when those left cannot cope with the events to come.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from companion.epics.advisor.crew import Attempt, Crew
from companion.epics.advisor.efforts import Effort, effort, luck, starts
from companion.epics.advisor.prices import LOSS
from companion.epics.events import Event
from companion.epics.odds.grid import Array


class EpisodeCosts(NamedTuple):
    """The cost from the start of an event, with a row for each set of heroes yet to take their turn."""

    idle: Array
    """If nobody has the turn."""
    going_on: Array
    """For each hero, if that one has the turn and gets a single throw."""


@cache
def _sets_by_size(heroes: int) -> list[tuple[Array, Array, Array]]:
    """For each size: the sets, the members of each, and each set without each member."""
    levels = []
    for size in range(heroes + 1):
        sets = np.array([each for each in range(2**heroes) if each.bit_count() == size])
        members = np.nonzero(sets[:, None] >> np.arange(heroes) & 1)[1].reshape(len(sets), size)
        levels.append((sets, members, sets[:, None] ^ 1 << members))
    return levels


def attempts(crew: Crew, table: Effort) -> Attempt:
    """A row for each hero, and a column for each row of the table."""
    return Attempt(*map(np.array, zip(*(hero.attempt(hero.own(table)) for hero in crew), strict=True)))


def plan_after(events: tuple[Event, ...], crew: Crew) -> EpisodeCosts:
    """The plan for what follows the first of the events."""
    if len(events) > 1:
        return plan(events[1:], events[1].size, crew)
    sets = 2 ** len(crew)
    return EpisodeCosts(np.zeros(sets, dtype=np.float32), np.zeros((sets, len(crew)), dtype=np.float32))


@lru_cache(maxsize=64)
def plan(events: tuple[Event, ...], size: int, crew: Crew) -> EpisodeCosts:
    """`size` is the number of dice on the table for the first event."""
    event, after = events[0], plan_after(events, crew)
    table, start = effort(event, size), starts(event, size)
    attempt = attempts(crew, Effort(*(part[start.rows] for part in table)))
    costs = (start.opening * table.expected[start.rows].T).sum(axis=1)
    opening = start.opening[[min(hero.columns, key=lambda column: costs[column], default=0) for hero in crew]]
    resized = _by_resizing(events, size, crew)
    lucky = {
        index: luck(event, size, hero.free_rerolls)[start.rows]
        for index, hero in enumerate(crew)
        if hero.free_rerolls
    }

    idle = np.full(2 ** len(crew), LOSS, dtype=np.float32)
    going_on, opened = np.empty_like(after.going_on), np.empty_like(after.going_on)
    alone = np.empty((*going_on.shape, len(start.rows)), dtype=np.float32)
    for sets, members, others in _sets_by_size(len(crew)):
        idle[sets] = opened[others, members].min(axis=1, initial=LOSS)
        retry = idle[sets][:, None, None]
        own = attempt.value(after.going_on[sets][:, :, None], retry)
        if resized is not None:
            np.minimum(own, resized[sets][:, :, None], out=own)
        handed_over = alone[others, members].min(axis=1, initial=LOSS)[:, None]
        np.minimum(own, np.minimum(handed_over, retry), out=own)
        for hero, chances in lucky.items():
            own[:, hero] += chances * (after.going_on[sets, hero][:, None] - own[:, hero])
        alone[sets] = own
        opened[sets] = np.einsum("shd,hd->sh", own, opening)
        going_on[sets] = np.einsum("shd,d->sh", own, start.single)
    return EpisodeCosts(idle, going_on)


def _by_resizing(events: tuple[Event, ...], size: int, crew: Crew) -> Array | None:
    """If this many dice can never meet the event: the cost of paying for one more or one fewer."""
    change = events[0].dice_to_add(size)
    if not change:
        return None
    prices = np.array([hero.price() if hero.can("resize") else np.inf for hero in crew], dtype=np.float32)
    costs: Array = prices + plan(events, size + (1 if change > 0 else -1), crew).going_on
    return costs
