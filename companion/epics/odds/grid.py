"""Every handful of n dice, numbered, so that a value for each is one row of an array.

Order never matters, so eight dice make 1,287 handfuls instead of 1,679,616 throws.
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.epics.dice import FACES, MAX_DICE
from companion.epics.events import Event, Slot, Total
from companion.epics.heroes import Ability

Array = NDArray[Any]

TURNING = ("turn", "shift", "flip")
"""The kinds of ability that turn dice."""

# A handful's code holds how many dice show each face, as digits of a number.
_DIGIT = (MAX_DICE + 1) ** np.arange(len(FACES))
_DIGIT_OF = {face: int(digit) for face, digit in zip(FACES, _DIGIT, strict=True)}
_FACTORIALS = np.array([factorial(count) for count in range(MAX_DICE + 1)], dtype=float)


class Grid:
    """The handfuls of one size. A table of rows has a line for each face, an entry for each handful."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.codes: Array = np.zeros(1, dtype=np.int64)
        if size:
            grown = np.sort((grid(size - 1).codes + _DIGIT[:, None]).ravel())
            self.codes = grown[np.diff(grown, prepend=-1) > 0]
        self.counts: Array = self.codes // _DIGIT[:, None] % (MAX_DICE + 1)

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {code: row for row, code in enumerate(self.codes.tolist())}

    def row(self, dice: Iterable[int]) -> int:
        return self._rows[sum(_DIGIT_OF[face] for face in dice)]

    @cached_property
    def chances(self) -> Array:
        """Of each handful, in one throw."""
        orders = factorial(self.size) / _FACTORIALS[self.counts].prod(axis=0)
        return np.asarray(orders / len(FACES) ** self.size)

    @cached_property
    def plus(self) -> Array:
        """Rows of the next larger grid: with one more die of each face."""
        return np.searchsorted(grid(self.size + 1).codes, self.codes + _DIGIT[:, None])

    @cached_property
    def minus(self) -> Array:
        """Rows of the next smaller grid: less one die of each face, or of another where there is none."""
        taken = np.where(self.counts > 0, _DIGIT[:, None], _DIGIT[self.counts.argmax(axis=0)])
        return np.searchsorted(grid(self.size - 1).codes, self.codes - taken)

    @cached_property
    def flipped(self) -> Array:
        """With one die of each face flipped; unchanged where there is none."""
        return np.searchsorted(self.codes, self.codes + (self.counts > 0) * (_DIGIT[::-1] - _DIGIT)[:, None])

    @cached_property
    def shifted(self) -> Array:
        """With all dice of each face moved up, and then with all moved down."""
        step = np.diff(_DIGIT)[:, None]
        moved: Array = self.codes + np.vstack([self.counts[:-1] * step, self.counts[1:] * -step])
        return np.searchsorted(self.codes, moved)

    def showing(self, faces: Slot) -> Array:
        """How many dice of each handful show one of the faces."""
        shown: Array = self.counts[[face - 1 for face in faces]].sum(axis=0)
        return shown


@cache
def grid(size: int) -> Grid:
    return Grid(size)


@lru_cache(maxsize=512)
def meets(event: Event, size: int) -> Array:
    """Which handfuls of this size meet the event."""
    handfuls = grid(size)
    met = np.zeros(len(handfuls), dtype=bool)
    for goal in event.goals:
        if isinstance(goal, Total):
            sums = np.array(FACES) @ handfuls.counts
            met |= sums >= goal.limit if goal.at_least else sums <= goal.limit
        else:
            for layout in goal.layouts(size):
                met |= _fills(handfuls, layout)
    return met


def _fills(handfuls: Grid, layout: tuple[Slot, ...]) -> Array:
    """Hall's theorem: the slots can all be filled unless some group of them wants more dice than suit it."""
    slots = set(layout)
    groups = set(slots)
    if any(1 < len(slot) < len(FACES) for slot in slots):  # only these overlap in part
        for slot in slots:
            groups |= {group | slot for group in groups}
    filled = np.ones(len(handfuls), dtype=bool)
    for faces in groups:
        filled &= handfuls.showing(faces) >= sum(slot <= faces for slot in layout)
    return filled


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
