"""What each life is worth to the rest of the game, in units of an ordinary life.

The weights are estimates, not optima. `companion simulate epics` measures what a change to them does.
"""

from companion.epics.dangers import resizes_needed
from companion.epics.heroes import Ability
from companion.epics.state import Hero, State

LOSS = 40.0
"""The cost of losing the game."""

_WORTH = {"turn": 0.9, "shift": 1.0, "flip": 1.0, "resize": 0.8, "stand": 0.45, "heal": 0.7, "borrow": 1.35}
_WORTH_ANY_FACE = 1.25
_ORDINARY_LIFE = 3
_TURN_PER_EPISODE = 0.15
_LAST_SPARE_RESIZE = 1.0

_PAIR_WORTH = 1.25
_PAIR_FULL_POWER = 5
"""With so much life between them, the healing pair gets all its free rerolls in every episode."""
_PAIR_REROLLS_PER_EPISODE = 0.15
_PAIR_SLOPE = 0.2
_PAIR_DEATH_PER_EPISODE = 0.1

Prices = tuple[float, ...]
"""Of a hero's first life (the last to be spent), the second, and so on up to printed life."""


def healing_partner(state: State, hero: Hero) -> Hero | None:
    """Simon and River can heal each other in turn. While both live, their rerolls cost no life."""
    kind = {"heal": "borrow", "borrow": "heal"}.get(hero.ability.kind)
    if kind is None or not hero.alive:
        return None
    return next((other for other in state.heroes if other.alive and other.ability.kind == kind), None)


def life_prices(state: State, hero: Hero) -> Prices:
    """Life gets dearer as it runs out. The last also costs a turn in every episode still to come."""
    later = len(state.unsolved) - 1
    if partner := healing_partner(state, hero):
        # One price for all life of the pair, so that passing it between them costs nothing.
        prices = [_pair_price(hero.life + partner.life, later)] * hero.full_life
        prices[0] += _PAIR_DEATH_PER_EPISODE * later
    else:
        worth = _worth(hero.ability)
        prices = [worth * (1 + 1 / life - 1 / _ORDINARY_LIFE) for life in range(1, hero.full_life + 1)]
    prices[0] += _TURN_PER_EPISODE * later
    if hero.ability.kind == "resize" and (reserved := _resizes_later(state)):
        for index in range(min(reserved + 1, len(prices))):
            prices[index] += LOSS / 4 if index < reserved else _LAST_SPARE_RESIZE
    return tuple(prices)


def _worth(ability: Ability) -> float:
    return _WORTH_ANY_FACE if ability.kind == "turn" and not ability.to else _WORTH[ability.kind]


def _pair_price(life: int, later_episodes: int) -> float:
    if life > _PAIR_FULL_POWER:
        return _PAIR_WORTH
    scarcity = 1 + _PAIR_SLOPE * (_PAIR_FULL_POWER - life)
    return _PAIR_WORTH + _PAIR_REROLLS_PER_EPISODE * later_episodes * scarcity


def _resizes_later(state: State) -> int:
    event = state.event
    now = abs(event.dice_to_add(state.dice_count) or 0) if event else 0
    return sum(resizes_needed(state).values()) - now
