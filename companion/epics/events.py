"""An event: the dice it starts with, and the goals that meet it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.epics.dice import FACES, MAX_DICE, Dice

Slot = frozenset[int]
"""The faces that one die of a pattern may show."""

ANY: Slot = frozenset(FACES)
SAME: Slot = frozenset()
"""The notation's `*`: any face, so long as all such dice agree."""


class Total(NamedTuple):
    """`32+` or `9-`."""

    limit: int
    at_least: bool

    def gap(self, dice: Sequence[int]) -> int:
        """By how many pips the sum misses."""
        return max(0, self.limit - sum(dice) if self.at_least else sum(dice) - self.limit)

    def distance(self, dice: Sequence[int]) -> int | None:
        gap, turned = self.gap(dice), 0
        for gain in sorted((6 - face if self.at_least else face - 1 for face in dice), reverse=True):
            if gap > 0:
                gap, turned = gap - gain, turned + 1
        return turned if gap <= 0 else None


class Pattern(NamedTuple):
    """A list of faces, such as `(1)(1)(?)`, or with `every` one slot for all dice, such as `@(2|4|6)`."""

    slots: tuple[Slot, ...]
    every: bool = False

    def layouts(self, count: int) -> list[tuple[Slot, ...]]:
        """The ways in which so many dice can meet the pattern, with `@` and `*` spelled out."""
        slots = self.slots * count if self.every else self.slots
        if len(slots) != count:
            return []
        if SAME not in slots:
            return [slots]
        return [tuple(slot or frozenset([face]) for slot in slots) for face in FACES]

    def distance(self, dice: Sequence[int]) -> int | None:
        return min((_unmatched(dice, layout) for layout in self.layouts(len(dice))), default=None)


def _unmatched(dice: Sequence[int], slots: Sequence[Slot]) -> int:
    """How many dice find no slot in a largest matching, grown by augmenting paths."""
    seated: dict[int, int] = {}

    def seat(face: int, tried: set[int]) -> bool:
        fitting = [place for place, slot in enumerate(slots) if face in slot and place not in tried]
        tried.update(fitting)
        for place in sorted(fitting, key=seated.__contains__):
            if place not in seated or seat(seated[place], tried):
                seated[place] = face
                return True
        return False

    return sum(not seat(face, set()) for face in dice)


Goal = Total | Pattern


class Event(NamedTuple):
    notation: str
    size: int
    """How many dice it starts with."""
    preset: Dice
    """The faces that they are placed on; empty if they are thrown."""
    goals: tuple[Goal, ...]
    """Any one of them will do."""

    def distance(self, dice: Sequence[int]) -> int | None:
        """The fewest dice to turn to meet the event. None if this many dice never can."""
        distances = (goal.distance(dice) for goal in self.goals)
        return min((distance for distance in distances if distance is not None), default=None)

    def met_by(self, dice: Sequence[int]) -> bool:
        return bool(dice) and self.distance(dice) == 0

    def dice_to_add(self, count: int) -> int | None:
        """The least change to `count` dice that makes the event possible; negative to take some away."""
        return min((size - count for size in _possible_sizes(self)), key=abs, default=None)


@lru_cache(maxsize=512)
def _possible_sizes(event: Event) -> list[int]:
    return [size for size in range(1, MAX_DICE + 1) if event.distance((1,) * size) is not None]
