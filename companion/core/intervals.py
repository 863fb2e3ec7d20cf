"""How far a rate that was measured on a sample can be trusted."""

from math import sqrt
from typing import NamedTuple

Z95 = 1.96


class Interval(NamedTuple):
    """An estimate with its 95% confidence interval."""

    mean: float
    low: float
    high: float


def rate_interval(wins: int, games: int) -> Interval:
    """Wilson's interval, which stays honest near 0 and 1."""
    rate, pull = wins / games, Z95**2 / games
    centre = (rate + pull / 2) / (1 + pull)
    spread = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Interval(rate, max(0.0, centre - spread), min(1.0, centre + spread))
