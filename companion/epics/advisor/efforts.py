"""How much life each ability needs to meet an event alone. It does not depend on the game, so it is kept."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from companion.epics.dice import REROLL_DICE
from companion.epics.events import Event
from companion.epics.heroes import Ability, hero_cards
from companion.epics.odds.grid import TURNING, Array, best_turn, grid, least, meets
from companion.epics.odds.sure import resize_steps
from companion.epics.odds.throwing import best_pick_up, endings, expected_costs

HOPELESS = 99.0

_MOST_LIFE = 6
_ROUNDS = 3
_MOST_ADDED = 3
_HAND_OVER = 0.3
"""In an opening roll, a hero would rather leave dice for a teammate than spend this much more life."""
_SAMPLES = 16
_MOST_DICE_PREPARED = 8
"""Larger tables take too much time and memory to work out for a player who may never ask."""


class Effort(NamedTuple):
    """A row for each handful, and a column for each ability or hero."""

    expected: Array
    """With paid rerolls, and life without end."""
    sure: Array
    """By the ability only, and with no luck."""


@cache
def abilities() -> list[Ability]:
    """The columns of an `Effort`."""
    return [card.ability for card in hero_cards().values() if card.ability.kind != "borrow"]


def _unmet(event: Event, size: int, cost: float) -> Array:
    return np.where(meets(event, size), np.float32(0), np.float32(cost))


@lru_cache(maxsize=256)
def by_resizing(event: Event, size: int, step: int, most: int = _MOST_LIFE) -> Effort:
    """By nothing but adding dice (step 1) or taking them away (step -1)."""
    unmet = _unmet(event, size, HOPELESS)
    if step > 0 and not event.dice_to_add(size):
        most = min(most, _MOST_ADDED)
    if not most or step not in resize_steps(event, size):
        return Effort(unmet, unmet)
    after, handfuls = by_resizing(event, size + step, step, most - 1), grid(size)
    if step < 0:
        expected = sure = least(after.sure, handfuls.minus)
    else:
        # Bad luck with added dice can still be mended by rerolls, so it is dear but not hopeless.
        expected = np.minimum(after.expected, 2 * _MOST_LIFE)[handfuls.plus].mean(axis=0)
        sure = after.sure[handfuls.plus].max(axis=0)
    return Effort(np.minimum(unmet, expected + 1), np.minimum(unmet, sure + 1))


def _without_rerolls(ability: Ability, event: Event, size: int) -> Effort:
    life = _unmet(event, size, HOPELESS)
    if ability.kind == "resize":
        fewer, more = by_resizing(event, size, -1), by_resizing(event, size, 1)
        return Effort(*map(np.minimum, fewer, more))
    if ability.kind in TURNING:
        for _ in range(_MOST_LIFE):
            life = np.minimum(life, best_turn(ability, life, size) + 1)
    return Effort(life, life)


@lru_cache(maxsize=256)
def effort(event: Event, size: int) -> Effort:
    expected, sure = map(
        np.column_stack, zip(*(_without_rerolls(each, event, size) for each in abilities()), strict=True)
    )
    if event.dice_to_add(size) != 0:
        return Effort(expected, sure)
    # Value iteration from a guess, since rerolling for one face alone converges too slowly to wait for.
    distance = sure.min(axis=1, keepdims=True)
    expected = np.minimum(expected, (distance > 0) * (3 + 2 * distance))
    for _ in range(_ROUNDS):
        rerolled = best_pick_up(expected_costs(expected, size, min(size, REROLL_DICE)), size)
        for column, ability in enumerate(abilities()):
            if ability.kind in TURNING:
                turned = best_turn(ability, expected[:, column], size)
                rerolled[:, column] = np.minimum(rerolled[:, column], turned)
        expected = np.minimum(expected, rerolled + 1)
    return Effort(expected, sure)


@lru_cache(maxsize=512)
def luck(event: Event, size: int, rerolls: int) -> Array:
    """The chance to meet the event with so many of the healer's rerolls, and nothing else."""
    if not rerolls:
        return meets(event, size).astype(np.float32)
    dice = min(size, next(ability.dice for ability in abilities() if ability.kind == "heal"))
    fewer = luck(event, size, rerolls - 1)
    chances: Array = np.maximum(fewer, -best_pick_up(expected_costs(-fewer[:, None], size, dice), size)[:, 0])
    return chances


class Starts(NamedTuple):
    """A few handfuls that stand for all that a turn's first dice may be."""

    rows: Array
    opening: Array
    """The weight of each after an opening roll, for each ability."""
    single: Array
    """The weight of each after a single throw."""


@lru_cache(maxsize=256)
def starts(event: Event, size: int) -> Starts:
    expected = effort(event, size).expected
    aim = np.minimum(expected, expected.min(axis=1, keepdims=True) + _HAND_OVER).clip(max=2 * _MOST_LIFE)
    single = grid(size).chances
    if len(event.preset) == size:
        single = 1.0 * (np.arange(len(single)) == grid(size).row(event.preset))
    opening = np.tile(single, (aim.shape[1], 1)) if event.preset else endings(aim, size).T
    weights = np.array([*map(_sampled, opening, aim.T), _sampled(single, aim.mean(axis=1))], dtype=np.float32)
    rows = np.flatnonzero(weights.any(axis=0))
    return Starts(rows, weights[:-1, rows], weights[-1, rows])


def prepare(event: Event) -> None:
    """Works out ahead of time the tables that take up most of an episode's first advice."""
    if event.size <= _MOST_DICE_PREPARED:
        starts(event, event.size)


def _sampled(chances: Array, costs: Array) -> Array:
    """Weights on one handful that is met, at its exact chance, and on even quantiles of the others' costs."""
    weights = np.zeros(len(chances))
    order = np.argsort(costs, kind="stable")
    met = chances[costs == 0].sum()
    weights[order[0]] = met
    quantiles = met + (1 - met) * (np.arange(_SAMPLES) + 0.5) / _SAMPLES
    places = np.searchsorted(np.cumsum(chances[order]), quantiles).clip(max=len(order) - 1)
    np.add.at(weights, order[places], (1 - met) / _SAMPLES)
    return weights
