"""The exact chance that throwing alone meets an event, and the dice to keep for it."""

from functools import lru_cache
from typing import NamedTuple

from companion.core.errors import InputError
from companion.core.text import Localized, Text
from companion.epics import say
from companion.epics.dice import REROLL_DICE, Dice
from companion.epics.events import Event
from companion.epics.odds import throwing
from companion.epics.odds.grid import Array, grid, meets


class DiceChance(NamedTuple):
    dice: Dice
    chance: float


@lru_cache(maxsize=64)
def _table(event: Event, size: int) -> list[Array]:
    """Meeting the event costs -1, so the least expected cost is the greatest chance, negated."""
    return throwing.expected_costs(-1.0 * meets(event, size)[:, None], size, size)


def _chance(cost: float) -> float:
    return min(abs(cost), 1.0)


def chance_from(event: Event, aside: Dice, in_hand: int) -> float:
    """With best play, from any point of an opening roll or a reroll."""
    return _chance(throwing.cost_with(_table(event, len(aside) + in_hand), aside, in_hand))


def opening_chance(event: Event, kept: Dice = ()) -> float:
    """An event with placed dice has no opening roll: they meet it, or do not. Raises InputError."""
    if len(kept) > event.size:
        raise InputError(say("odds.too_many_kept", count=event.size, kept=len(kept)))
    if event.preset:
        return float(event.met_by(event.preset))
    return chance_from(event, kept, event.size - len(kept))


def single_throw_chance(event: Event, size: int) -> float:
    return _chance(float(grid(size).chances[meets(event, size)].sum()))


def best_keep(event: Event, aside: Dice, thrown: Dice) -> DiceChance:
    kept, cost = throwing.best_keep(_table(event, len(aside) + len(thrown)), aside, thrown)
    return DiceChance(kept, _chance(cost))


def best_reroll(event: Event, dice: Dice, most: int = REROLL_DICE) -> DiceChance:
    """The dice to pick up for one paid reroll."""
    picked, cost = throwing.best_reroll(_table(event, len(dice)), dice, most)
    return DiceChance(picked, _chance(cost))


def percent(chance: float) -> Text:
    """To one decimal, but never rounded to a certainty that it is not."""
    figure = f"{chance * 100:.1f}"
    if figure in ("0.0", "100.0"):
        certain = abs(chance - round(chance)) < 1e-12
        figure = figure[:-2] if certain else "<0.1" if chance < 0.5 else ">99.9"
    return Localized({"en": f"{figure}%", "hu": f"{figure.replace('.', ',')}%"})
