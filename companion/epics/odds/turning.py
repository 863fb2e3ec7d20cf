"""The abilities that turn dice, applied to every handful at once."""

import numpy as np

from companion.epics.heroes import Ability
from companion.epics.odds.grid import Array, grid

TURNING = ("turn", "shift", "flip")


def best_turn(ability: Ability, costs: Array, size: int) -> Array:
    """For each handful, the least cost among those that one use of the ability can turn it into."""
    handfuls = grid(size)
    if ability.kind == "turn":
        completed = grid(size - 1).plus[[face - 1 for face in ability.targets]]
        return least(least(costs, completed), handfuls.minus)
    if ability.kind == "shift":
        return least(costs, handfuls.shifted)
    for _ in range(ability.dice):
        costs = np.minimum(costs, least(costs, handfuls.flipped))
    return costs


def least(costs: Array, rows: Array) -> Array:
    """The least cost over a grid's table of rows."""
    lowest: Array = costs.take(rows, axis=0).min(axis=0)
    return lowest
