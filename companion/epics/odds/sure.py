"""The cheapest way to meet the event that leaves nothing to luck."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from companion.epics.abilities import effect, ways
from companion.epics.dice import FACES, MAX_DICE, Dice
from companion.epics.events import Event, Total
from companion.epics.heroes import Ability
from companion.epics.moves import Move
from companion.epics.odds.grid import Array, best_turn, grid, least, meets
from companion.epics.state import Hero, State

SPARE_DICE = 2
"""How many dice beyond those that the event cannot do without may be added."""

# One number ranks the ways: by life, then by deaths, then by turns.
_TURN, _DEATH, _LIFE, _NEVER = 1, 8, 64, 64 * 100

Costs = dict[int, Array]
"""For each number of dice: a row for each handful, and a column for each set of heroes still to come."""


class SureStep(NamedTuple):
    hero: str
    move: Move


class SureWay(NamedTuple):
    life: int
    """At the most."""
    steps: list[SureStep]
    """They stop at an added die, since what follows depends on its face."""


def sure_way(state: State) -> SureWay | None:
    """By abilities that throw nothing back: the active hero's first, then those of any still standing.

    None if there is no such way. Of equally cheap ways it takes the one with fewest deaths, then turns.
    """
    event = state.event
    if event is None or state.to_throw:
        return None
    return _legal_way(state, event, frozenset(), frozenset())


def _legal_way(state: State, event: Event, spared: frozenset[str], later: frozenset[str]) -> SureWay | None:
    """A way might borrow from a hero who has died on it. Then that hero must either survive or go later."""
    found = _Search(state, event, spared, later).run()
    if found is None:
        return None
    lives = {hero.name: hero.life for hero in state.heroes}
    for name, move in found:
        if move.lender and not lives[move.lender]:
            mended = (
                _legal_way(state, event, spared | {move.lender}, later),
                _legal_way(state, event, spared, later | {move.lender}),
            )
            return min((way for way in mended if way), key=lambda way: way.life, default=None)
        lives[name] -= 1
    known = next((index + 1 for index, step in enumerate(found) if step.move.way == "add"), len(found))
    return SureWay(len(found), found[:known])


def resize_steps(event: Event, size: int) -> list[int]:
    """Whether adding a die (1) or taking one away (-1) can bring the event nearer."""
    steps = set()
    for goal in event.goals:
        if isinstance(goal, Total):
            steps.add(1 if goal.at_least else -1)
        elif goal.every or len(goal.slots) != size:
            steps.add(-1 if goal.every or len(goal.slots) < size else 1)
    return [step for step in sorted(steps) if 1 <= size + step <= MAX_DICE]


class _Search:
    """Works back from the goal, over ever larger sets of heroes who each take one turn."""

    def __init__(self, state: State, event: Event, spared: frozenset[str], later: frozenset[str]) -> None:
        self._state, self._spared, self._later = state, spared, later
        able = [hero for hero in state.heroes if hero.standing and not hero.ability.helps]
        self._active = next((hero for hero in able if hero.name == state.hero), None)
        self._others = {hero.name: hero for hero in able if hero is not self._active}
        size = len(state.lying)
        steps = resize_steps(event, size)
        resizes = sum(
            hero.life for hero in able if any(each.ability.kind == "resize" for each in state.lenders(hero))
        )
        adds = min(resizes, max(0, event.dice_to_add(size) or 0) + SPARE_DICE) * (1 in steps)
        sizes = range(max(1, size - resizes * (-1 in steps)), min(MAX_DICE, size + adds) + 1)
        done = {each: np.where(meets(event, each), 0, _NEVER).astype(np.int16)[:, None] for each in sizes}
        self._costs: dict[frozenset[str], Costs] = {frozenset(): done}
        self._most_life = _NEVER // _LIFE - 1

    def run(self) -> list[SureStep] | None:
        """The steps, taking the worst face for each added die."""
        dice, best, cheapest = self._state.lying, frozenset[str](), _NEVER
        for count in range(len(self._others) + 1):
            if count > self._most_life:  # each hero of a way spends a life
                break
            sets = [frozenset(names) for names in combinations(self._others, count)]
            if count:
                self._extend(sets)
            costs = self._side_by_side(sets)
            if self._active:
                costs = self._turn(self._active, costs, sets)[-1]
            here = _at(costs, dice)
            if here.min() < cheapest:
                best, cheapest = sets[int(here.argmin())], int(here.min())
                self._most_life = cheapest // _LIFE
        return list(self._walk(dice, self._active, best)) if cheapest < _NEVER else None

    def _side_by_side(self, sets: list[frozenset[str]]) -> Costs:
        return {size: np.hstack([self._costs[each][size] for each in sets]) for size in self._costs[sets[0]]}

    def _extend(self, sets: list[frozenset[str]]) -> None:
        for name, hero in self._others.items():
            rests = [each - {name} for each in sets if name in each]
            costs = self._turn(hero, self._side_by_side(rests), rests)[-1]
            for column, rest in enumerate(rests):
                first = {size: table[:, column, None] + _TURN for size, table in costs.items()}
                known = self._costs.get(rest | {name}, first)
                self._costs[rest | {name}] = {size: np.minimum(known[size], first[size]) for size in first}

    def _lenders(self, hero: Hero, rest: frozenset[str]) -> list[Hero]:
        banned = frozenset() if hero is self._active else self._later - rest - {hero.name}
        return [
            each for each in self._state.lenders(hero) if not each.ability.helps and each.name not in banned
        ]

    def _turn(self, hero: Hero, after: Costs, rests: list[frozenset[str]]) -> list[Costs]:
        """The costs in the hero's turn with no life to spend, with one, with two, and so on."""
        lenders = [{each.name for each in self._lenders(hero, rest)} for rest in rests]
        spendable = min(hero.life - (hero.name in self._spared), self._most_life)
        tables = [after]
        for life in range(hero.life - spendable + 1, hero.life + 1):
            costs = dict(after)
            for lender in self._state.lenders(hero):
                if any(allowed := [lender.name in names for names in lenders]):
                    price = np.where(allowed, _LIFE + _DEATH * (life == 1), _NEVER).astype(np.int16)
                    for size, used in _after_use(lender.ability, tables[-1]):
                        costs[size] = np.minimum(costs[size], used + price)
            tables.append(costs)
        return tables

    def _walk(self, dice: Dice, hero: Hero | None, rest: frozenset[str]) -> Iterator[SureStep]:
        if hero:
            tables = self._turn(hero, self._costs[rest], [rest])
            while _at(tables.pop(), dice) < _at(self._costs[rest], dice):
                _, move, dice = min(self._uses(hero, rest, dice, tables[-1]), key=lambda use: use[0])
                yield SureStep(hero.name, move)

        def cost_if_first(other: Hero) -> int:
            behind = rest - {other.name}
            return int(_at(self._turn(other, self._costs[behind], [behind])[-1], dice)[0])

        if rest:
            first = min((other for name, other in self._others.items() if name in rest), key=cost_if_first)
            yield from self._walk(dice, first, rest - {first.name})

    def _uses(
        self, hero: Hero, rest: frozenset[str], dice: Dice, costs: Costs
    ) -> Iterator[tuple[int, Move, Dice]]:
        for lender in self._lenders(hero, rest):
            for move in ways(lender.ability, dice):
                left, added = effect(lender.ability, move, dice)
                if len(left) + added in costs:
                    results = [(*left, face) for face in FACES] if added else [left]
                    cost, worst = max((int(_at(costs, result)[0]), result) for result in results)
                    yield cost, move if lender is hero else move._replace(lender=lender.name), worst


def _at(costs: Costs, dice: Dice) -> Array:
    row: Array = costs[len(dice)][grid(len(dice)).row(dice)]
    return row


def _after_use(ability: Ability, costs: Costs) -> Iterator[tuple[int, Array]]:
    for size, table in costs.items():
        if ability.kind != "resize":
            yield size, best_turn(ability, table, size)
            continue
        if size - 1 in costs:
            yield size, least(costs[size - 1], grid(size).minus)
        if size + 1 in costs:
            yield size, costs[size + 1].take(grid(size).plus, axis=0).max(axis=0)
