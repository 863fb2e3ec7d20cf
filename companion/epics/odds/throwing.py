"""Best play of "throw, set at least one aside, throw the rest": the opening roll and every reroll.

Each function takes `costs`, with a row for each handful that the dice may end as and a column for each
question asked at once, and plays for the least expected cost.
"""

from collections.abc import Sequence

import numpy as np

from companion.epics.dice import Dice, picks, without
from companion.epics.odds.grid import Array, grid

_ROW_BITS = 15  # enough to number all 18,564 handfuls of up to twelve dice
_COST_STEPS = 2**16 - 1
_COLUMNS_AT_ONCE = 2  # each holds every choice of a whole roll: half a MiB for eight dice


def expected_costs(costs: Array, size: int, in_hand: int) -> list[Array]:
    """Entry m has the expected cost with m dice still to throw, for each handful of the others."""
    expected = [costs]
    best = costs[None]
    for thrown in range(1, in_hand + 1):
        best = _best_keeps(best, size - thrown, thrown)
        expected.append(np.einsum("t,tkc->kc", grid(thrown).chances.astype(costs.dtype), best))
        np.minimum(best, expected[-1], out=best)
    return expected


def _best_keeps(fewer: Array, aside: int, thrown: int) -> Array:
    """The least cost for each throw and each handful already aside, if at least one die must be kept.

    `fewer` is the same with one die moved from the throw to those aside, where keeping more is optional.
    So the subsets of a throw are never listed: each is reached one die at a time.
    """
    best = np.full((len(grid(thrown)), len(grid(aside)), fewer.shape[2]), fewer.max(), dtype=fewer.dtype)
    for throws, kept in zip(grid(thrown - 1).plus, grid(aside).plus, strict=True):
        option = fewer.take(kept, axis=1)
        best[throws] = np.minimum(option, best[throws], out=option)
    return best


def best_pick_up(expected: Sequence[Array], size: int) -> Array:
    """For each handful, the cost after picking up the best dice, from one to all that `expected` covers."""
    best: Array | None = None
    for in_hand in range(len(expected) - 1, 0, -1):
        here = expected[in_hand] if best is None else np.minimum(best, expected[in_hand])
        best = here.take(grid(size - in_hand + 1).minus, axis=0).min(axis=0)
    return expected[0] if best is None else best


def cost_with(expected: Sequence[Array], aside: Dice, in_hand: int, column: int = 0) -> float:
    return float(expected[in_hand][grid(len(aside)).row(aside), column])


def best_keep(expected: Sequence[Array], aside: Dice, thrown: Dice) -> tuple[Dice, float]:
    """Which of the thrown dice to set aside, and the cost. Of equal choices, the one that keeps most."""
    options = [(kept, cost_with(expected, aside + kept, len(thrown) - len(kept))) for kept in picks(thrown)]
    return min(reversed(options), key=_cost)


def best_reroll(expected: Sequence[Array], dice: Dice, most: int) -> tuple[Dice, float]:
    """Which dice to pick up, and the cost. Of equal choices, the one that picks up fewest."""
    return min(((up, cost_with(expected, without(dice, up), len(up))) for up in picks(dice, most)), key=_cost)


def _cost(option: tuple[Dice, float]) -> float:
    return round(option[1], 12)  # sums taken in another order differ in their last bits


def endings(costs: Array, size: int) -> Array:
    """The chance of each handful at the end of an opening roll that is played for the least cost."""
    scale = _COST_STEPS / max(float(costs.max()), 1)
    batches = range(0, costs.shape[1], _COLUMNS_AT_ONCE)
    return np.hstack([_endings(costs[:, first : first + _COLUMNS_AT_ONCE], size, scale) for first in batches])


def _endings(costs: Array, size: int, scale: float) -> Array:
    expected = expected_costs(costs, size, size)
    columns = costs.shape[1]
    starts = np.cumsum([0, *map(len, expected)])

    def labelled(in_hand: int) -> Array:
        """Each cost with its row in the low bits, so that the least of them also says which it was."""
        rows = np.arange(starts[in_hand], starts[in_hand + 1], dtype=np.uint32)
        labels: Array = (expected[in_hand] * scale).astype(np.uint32) << _ROW_BITS | rows[:, None]
        return labels

    choices, best = {}, labelled(0)[None]
    for thrown in range(1, size + 1):
        choices[thrown] = _best_keeps(best, size - thrown, thrown)
        best = np.minimum(choices[thrown], labelled(thrown))
    chances = np.zeros((starts[-1], columns))
    chances[-1] = 1
    for thrown in range(size, 0, -1):
        here = chances[starts[thrown] : starts[thrown + 1]]
        aside, column = np.nonzero(here)
        rows = choices[thrown][:, aside, column] & (2**_ROW_BITS - 1)
        flow = grid(thrown).chances[:, None] * here[aside, column]
        chances += np.bincount((rows * columns + column).ravel(), flow.ravel(), chances.size).reshape(
            -1, columns
        )
    return chances[: len(costs)]
