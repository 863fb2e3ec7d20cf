"""The chance of winning at a difficulty, read off simulations that were run beforehand.

`data/measured.jsonl` holds the lines that `companion simulate epics --json` printed.
"""

import json
from functools import cache
from itertools import pairwise
from typing import Any

from companion.epics.heroes import DATA


@cache
def _series() -> list[dict[str, Any]]:
    return [json.loads(line) for line in (DATA / "measured.jsonl").read_text(encoding="utf-8").splitlines()]


def win_chance(player: str, episodes: int, *, reward: bool, episode_heal: bool) -> float:
    """For a random deal. Between measured counts it is a straight line; beyond them, the nearest."""
    points = sorted(
        (int(series["episodes"]), float(series["wins"] / series["games"]))
        for series in _series()
        if (series["player"], series["reward"], series["episode_heal"]) == (player, reward, episode_heal)
    )
    for (fewer, easier), (more, harder) in pairwise(points):
        if episodes <= more:
            return easier + (harder - easier) * max(0, episodes - fewer) / (more - fewer)
    return points[-1][1]
