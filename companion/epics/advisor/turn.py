"""The expected cost of the game for every handful of dice, in the turn of one hero or of each candidate.

The next few lives are worked out exactly, over every reroll and every use of the ability. Beyond them, and
for what happens after the turn, the episode's plan gives the value.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from companion.epics.advisor.crew import Attempt, Crew
from companion.epics.advisor.efforts import Effort, abilities, by_resizing, effort, luck
from companion.epics.advisor.plan import attempts, plan, plan_after
from companion.epics.advisor.prices import LOSS
from companion.epics.dice import REROLL_DICE
from companion.epics.events import Event
from companion.epics.odds.grid import TURNING, Array, best_turn, grid, least, meets
from companion.epics.odds.sure import resize_steps
from companion.epics.odds.throwing import best_pick_up, expected_costs

_LOOK_AHEAD = 2


class HeroColumn(NamedTuple):
    """One column of a `TurnCosts`."""

    hero: int
    others: int
    """The set of heroes standing beside this one."""
    stood: bool = False
    """This is the seat before it once more, after its hero has stood another up."""


class EventCosts:
    """One event with a given number of dice, as it is for this crew."""

    def __init__(self, events: tuple[Event, ...], size: int, crew: Crew) -> None:
        self.events, self.size, self.crew = events, size, crew
        self.event = events[0]
        self.met = meets(self.event, size)
        self.effort = effort(self.event, size)
        self.plan, self.after = plan(events, size, crew), plan_after(events, crew)
        self._attempts = attempts(crew, self.effort)

    def rested(self, others: int) -> Array:
        """The cost of leaving each handful to the others, who may finish it or throw it anew."""
        heroes = np.flatnonzero(others >> np.arange(len(self.crew)) & 1)
        rest = others ^ 1 << heroes
        attempt = Attempt(*(part[heroes] for part in self._attempts))
        finished = attempt.value(self.after.going_on[rest, heroes][:, None], self.plan.idle[rest][:, None])
        costs: Array = finished.min(axis=0, initial=LOSS if self.event.preset else self.plan.idle[others])
        for hero in heroes.tolist():
            if self.crew[hero].free_rerolls:
                seat = HeroColumn(hero, others ^ 1 << hero)
                costs = np.minimum(costs, self.with_luck(seat, 0, self.rested(seat.others)))
        return costs

    def with_luck(self, seat: HeroColumn, spent: int, costs: Array) -> Array:
        """The costs if the hero first tries whatever rerolls are free."""
        chances = luck(self.event, self.size, max(0, self.crew[seat.hero].free_rerolls - spent))
        lowered: Array = costs + chances * (self.solved(seat, spent) - costs)
        return lowered

    def solved(self, seat: HeroColumn, spent: int) -> float:
        alive = self.crew[seat.hero].life > spent
        return float(self.after.going_on[seat.others, seat.hero] if alive else self.after.idle[seat.others])

    def alone(self, seat: HeroColumn, spent: int, own: Effort) -> Array:
        """An estimate for a hero who carries on without help."""
        attempt = self.crew[seat.hero].attempt(own, spent)
        return attempt.value(np.array(self.solved(seat, spent), np.float32), self.plan.idle[seat.others])

    def resized(self, seat: HeroColumn, spent: int, step: int) -> Array:
        """The cost of each handful of one die more (step 1) or fewer (-1), once that has been paid for."""
        size = self.size + step
        if (self.event.dice_to_add(self.size) or 0) * step <= 0:
            return self.alone(seat, spent, by_resizing(self.event, size, step))
        there, hero = board(self.events, size, self.crew), self.crew[seat.hero]
        costs = np.minimum(there.alone(seat, spent, hero.own(there.effort)), there.rested(seat.others))
        onward: Array = costs
        if self.event.dice_to_add(size) and step in resize_steps(self.event, size):
            onward = np.minimum(costs, hero.price(spent) + there.one_resize(seat, spent + 1, step))
        return onward

    def one_resize(self, seat: HeroColumn, spent: int, step: int) -> Array:
        costs, handfuls = self.resized(seat, spent, step), grid(self.size)
        return least(costs, handfuls.minus) if step < 0 else np.asarray(costs[handfuls.plus].mean(axis=0))


board = lru_cache(maxsize=8)(EventCosts)


def neediest(crew: Crew, besides: int | None = None) -> int | None:
    """The hero on whom one more life is worth the most."""
    gains = {index: hero.gain for index, hero in enumerate(crew) if hero.gain and index != besides}
    return max(gains, key=gains.__getitem__, default=None)


class TurnCosts:
    """Its tables have a row for each handful and a column for each seat."""

    def __init__(self, table: EventCosts, seats: Sequence[HeroColumn]) -> None:
        self.board, self.seats = table, seats
        self.rested = np.column_stack([table.rested(seat.others) for seat in seats])
        costs = np.column_stack(
            [table.alone(seat, _LOOK_AHEAD, table.crew[seat.hero].own(table.effort)) for seat in seats]
        )
        costs = np.minimum(costs, self.rested).T
        self.costs = np.column_stack(
            [table.with_luck(seat, _LOOK_AHEAD, own) for seat, own in zip(seats, costs, strict=True)]
        )
        for spent in reversed(range(_LOOK_AHEAD)):
            self.paid = expected_costs(self.costs, table.size, min(table.size, REROLL_DICE))
            """`throwing.expected_costs` once one more life has been spent."""
            self.spending = self._spending(spent)
            """The cost if at least one more life is spent."""
            self.costs = np.minimum(self._stopping(spent), self.spending)

    @cached_property
    def throwing(self) -> list[Array]:
        """`throwing.expected_costs` for a throw that is free or already paid for."""
        return expected_costs(self.costs, self.board.size, self.board.size)

    def heal_gain(self, seat: HeroColumn) -> float:
        healed = neediest(self.board.crew, besides=seat.hero)
        return 0 if healed is None else self.board.crew[healed].gain or 0

    def _stopping(self, spent: int) -> Array:
        solved = np.array([self.board.solved(seat, spent) for seat in self.seats], dtype=np.float32)
        return np.where(self.board.met[:, None], solved, self.rested)

    def _spending(self, spent: int) -> Array:
        """The cost with the best use of the next life."""
        table, size, after = self.board, self.board.size, self.paid[0]
        heroes = [table.crew[seat.hero] for seat in self.seats]
        best = best_pick_up(self.paid, size)
        for index, ability in enumerate(abilities()):
            columns = [column for column, hero in enumerate(heroes) if index in hero.columns]
            if not columns:
                continue
            if ability.kind in TURNING:
                used = best_turn(ability, after[:, columns], size)
            elif ability.kind == "resize":
                used = np.column_stack([self._resizing(self.seats[column], spent + 1) for column in columns])
            else:
                helped = np.minimum(after, best_pick_up(self.paid[: ability.dice + 1], size))
                if ability.kind == "heal":
                    used = helped[:, columns] - [self.heal_gain(self.seats[each]) for each in columns]
                else:
                    used = helped[:, [self.after_standing(column) for column in columns]]
            best[:, columns] = np.minimum(best[:, columns], used)
        best += np.array([hero.price(spent) for hero in heroes], dtype=np.float32)
        return best

    def after_standing(self, column: int) -> int:
        return column + (column + 1 < len(self.seats) and self.seats[column + 1].stood)

    def _resizing(self, seat: HeroColumn, spent: int) -> Array:
        table = self.board
        options = [table.one_resize(seat, spent, step) for step in resize_steps(table.event, table.size)]
        best: Array = np.min([np.full(len(table.met), np.inf), *options], axis=0)
        return best


turn = lru_cache(maxsize=8)(TurnCosts)
