"""Whole games with random dice, every move of them judged by the referee."""

import random
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from companion.core.intervals import Z95, Interval, rate_interval
from companion.epics.advisor.choosing import best_move
from companion.epics.baseline import greedy_move
from companion.epics.dice import FACES
from companion.epics.episodes import rulebook_episodes
from companion.epics.moves import Move
from companion.epics.referee import judge
from companion.epics.setup import deal, new_game
from companion.epics.state import State

Player = Callable[[State], Move]

PLAYERS: dict[str, Player] = {"advisor": best_move, "greedy": greedy_move}


class SimulatedGame(NamedTuple):
    won: bool
    life: int
    """Of all heroes together at the end; 0 for a lost game."""


def play(state: State, player: Player, dice: random.Random) -> State:
    """Plays the game to its end."""
    while not state.outcome:
        throws = state.hero and state.to_throw
        move = Move("roll", tuple(dice.choices(FACES, k=state.to_throw))) if throws else player(state)
        verdict = judge(state, move)
        if verdict.after is None:
            raise RuntimeError(f"The referee refused '{move.line}': {verdict.message}")
        state = verdict.after
    return state


def play_deal(
    player: Player, seed: int, game: int, episodes: int, *, reward: bool, episode_heal: bool
) -> SimulatedGame:
    """One solo game of a series. Its deal depends only on the seed, its number and the count of episodes."""
    dealt = deal(rulebook_episodes(), episodes, f"deal {seed} {game}")
    start = new_game(dealt, reward=reward, episode_heal=episode_heal)
    end = play(start, player, random.Random(f"dice {seed} {game}"))
    won = end.outcome == "won"
    return SimulatedGame(won, won * sum(hero.life for hero in end.heroes))


def win_rate(results: Sequence[SimulatedGame]) -> Interval:
    return rate_interval(sum(result.won for result in results), len(results))


def life_left(results: Sequence[SimulatedGame]) -> Interval | None:
    """In the games that were won. None if fewer than two were."""
    lives = [result.life for result in results if result.won]
    if len(lives) < 2:
        return None
    mean, spread = fmean(lives), Z95 * stdev(lives) / sqrt(len(lives))
    return Interval(mean, mean - spread, mean + spread)
