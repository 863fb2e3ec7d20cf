"""Laying a new game out, and the chance of winning it."""

import json
import random
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from companion.core.errors import InputError
from companion.core.names import printable
from companion.epics import say
from companion.epics.episodes import by_name
from companion.epics.heroes import DATA, hero_cards
from companion.epics.lines import find_hero
from companion.epics.state import Episode, Hero, State

MAX_EPISODES = 14
EASY, HARD = 4, 8


def deal(deck: Sequence[Episode], count: int, seed: int | str | None = None) -> list[Episode]:
    """Raises InputError unless the count is from 1 to 14."""
    _check_count(count)
    return random.Random(seed).sample(deck, count)


def pick(deck: Sequence[Episode], names: Iterable[str]) -> list[Episode]:
    """The episodes that lie on the table. Raises InputError for a name that is unknown or given twice."""
    known = by_name(deck)
    picked: list[Episode] = []
    for name in filter(str.strip, names):
        episode = known.get(name)
        if episode is None:
            nearest = known.nearest(name, cutoff=0)
            raise InputError(say("setup.unknown_episode", name=printable(name[:40]), nearest=nearest))
        if episode in picked:
            raise InputError(say("setup.twice", name=episode.name))
        picked.append(episode)
    return picked


def new_game(
    episodes: Sequence[Episode],
    *,
    players: int = 1,
    owned: Sequence[str] = (),
    reward: bool = True,
    episode_heal: bool = False,
) -> State:
    """`owned` names the players' own heroes in seat order, as far as known. Raises InputError."""
    _check_count(len(episodes))
    cards = hero_cards().values()
    if not 1 <= players <= len(cards):
        raise InputError(say("setup.players", most=len(cards)))
    if len(owned) > players or (owned and players == 1):
        raise InputError(say("setup.too_many_owned"))
    state = State(
        heroes=[Hero(name=card.name, life=card.life, full_life=card.life) for card in cards],
        episodes=list(episodes),
        players=players,
        reward=reward,
        episode_heal=episode_heal,
    )
    for player, name in enumerate(owned, start=1):
        hero = state.named(find_hero(name))
        if hero.owner:
            raise InputError(say("setup.twice", name=hero.name))
        hero.owner = player
    return state


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_EPISODES:
        raise InputError(say("setup.episode_count", most=MAX_EPISODES))


@cache
def _series() -> list[dict[str, Any]]:
    """The lines that `companion simulate epics --json` printed."""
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
