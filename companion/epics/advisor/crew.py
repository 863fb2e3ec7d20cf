"""The heroes as the advisor counts them: life, its prices, and the abilities at each one's command."""

from typing import NamedTuple

import numpy as np

from companion.epics.advisor.efforts import HOPELESS, Effort, abilities
from companion.epics.advisor.prices import Prices, healing_partner, life_prices
from companion.epics.heroes import Ability
from companion.epics.odds.grid import Array
from companion.epics.state import State

_PERSISTENCE = 1.3
"""With n times the life that a job takes on average, exp(-1.3 n) of it is left undone."""


class Attempt(NamedTuple):
    """What comes of a hero working on the dice alone."""

    cost: Array
    undone: Array
    """The share of the job left to others: the chance of failing, or the part that life does not cover."""

    def value(self, if_done: Array, if_not: Array) -> Array:
        total: Array = self.cost + if_done + self.undone * (if_not - if_done)
        return total


class Member(NamedTuple):
    life: int
    prices: Prices
    columns: tuple[int, ...]
    """Of `efforts.abilities()`, those that the hero can use."""
    free_rerolls: int
    """How often the hero can pass a life to a healing partner, and reroll for nothing."""

    @property
    def abilities(self) -> list[Ability]:
        return [abilities()[column] for column in self.columns]

    def can(self, kind: str) -> bool:
        return any(ability.kind == kind for ability in self.abilities)

    def price(self, spent: int = 0) -> float:
        """Of the next life, after so many have been spent."""
        return self.prices[self.life - spent - 1] if spent < self.life else np.inf

    @property
    def gain(self) -> float | None:
        """What one more life is worth; None if the hero cannot take it."""
        return self.prices[self.life] if 0 < self.life < len(self.prices) else None

    def own(self, effort: Effort) -> Effort:
        """The effort with the best of the hero's abilities."""
        return Effort(*(table.T[list(self.columns)].min(axis=0, initial=HOPELESS) for table in effort))

    def attempt(self, own: Effort, spent: int = 0) -> Attempt:
        life = max(self.life - spent, 0)
        undone = np.where(own.sure <= life, 0, np.exp(-_PERSISTENCE * life / np.maximum(own.expected, 1)))
        undone[own.expected >= HOPELESS] = 1
        bills = np.cumsum([0, *reversed(self.prices[:life])])
        cost = np.interp(own.expected * (1 - undone), np.arange(life + 1), bills)
        return Attempt(cost.astype(np.float32), undone.astype(np.float32))


Crew = tuple[Member, ...]
"""In the order of `State.heroes`. A set of heroes is a number with one bit for each."""


def crew_of(state: State) -> Crew:
    columns = {ability.kind + str(ability.to): column for column, ability in enumerate(abilities())}
    crew = []
    for hero in state.heroes:
        own = tuple(columns[each.ability.kind + str(each.ability.to)] for each in state.lenders(hero))
        partner = healing_partner(state, hero)
        free = max(0, min(hero.life - 1, partner.full_life - partner.life)) if partner else 0
        # Life above the printed one, by a house rule, is left out of the reckoning.
        crew.append(Member(min(hero.life, hero.full_life), life_prices(state, hero), own, free))
    return tuple(crew)
