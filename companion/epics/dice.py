"""Handfuls of six-sided dice. Their order never matters."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from companion.core.errors import InputError
from companion.core.names import printable
from companion.epics import say

FACES = (1, 2, 3, 4, 5, 6)
MAX_DICE = 12
REROLL_DICE = 3

Dice = tuple[int, ...]


def without(dice: Iterable[int], taken: Iterable[int]) -> Dice:
    """What is left. Raises ValueError if a die to take is not there."""
    left = list(dice)
    for face in taken:
        left.remove(face)
    return tuple(left)


def with_face(dice: Iterable[int], wrong: int, right: int) -> Dice:
    """With the last die that shows the wrong face put right. Raises ValueError if none does."""
    changed = list(dice)[::-1]
    changed[changed.index(wrong)] = right
    return tuple(changed[::-1])


def holds(dice: Iterable[int], wanted: Iterable[int]) -> bool:
    try:
        without(dice, wanted)
    except ValueError:
        return False
    return True


def picks(dice: Iterable[int], most: int = MAX_DICE) -> Iterator[Dice]:
    """Every distinct way to pick from one to `most` of the dice, the smallest picks first."""
    ordered = sorted(dice)
    for size in range(1, min(most, len(ordered)) + 1):
        yield from dict.fromkeys(combinations(ordered, size))


def spelled(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def read_faces(text: str) -> Dice:
    """Faces, with or without spaces or commas between them. Raises InputError."""
    digits = re.sub(r"[\s,]", "", text)
    for digit in digits:
        if digit not in "123456":
            raise InputError(say("line.not_a_face", word=printable(digit)))
    if len(digits) > MAX_DICE:
        raise InputError(say("line.too_many_dice", most=MAX_DICE))
    return tuple(map(int, digits))
