"""How hard a mission is: whole games played by the coach's first thought, or by the plain player."""

from collections.abc import Iterator
from random import Random

from companion.core.errors import InputError
from companion.core.intervals import rate_interval
from companion.core.text import Joined, Text
from companion.virus.cards import Box
from companion.virus.coach import say
from companion.virus.coach.chances import WinChance, chances, percent
from companion.virus.coach.pieces import terms_of
from companion.virus.coach.plain import PlainPolicy
from companion.virus.coach.playing import play_out
from companion.virus.coach.position import position_of
from companion.virus.coach.study import goal_is_known
from companion.virus.coach.tuned import TunedPolicy
from companion.virus.state import State

_FEWEST_TO_SHOW = 30


def simulated_games(box: Box, start: State, player: str, seed: int) -> Iterator[bool]:
    """Whether each of an endless series was won. For one seed, both players get the same opening piles.

    Raises InputError if no part of the goal can be counted.
    """
    if all(goal.kind == "text" for goal in start.mission.goals):
        raise InputError(say("simulate.cannot"))
    terms, deals = terms_of(box, start.mission), Random(f"series {seed}")
    policy = PlainPolicy() if player == "plain" else TunedPolicy(terms, len(start.players))
    position = position_of(box, start, terms)
    while True:
        yield play_out(policy, position.imagine(deals.getrandbits(64)))


def left_out(start: State) -> Text | str:
    return say("simulate.in_words") if start.mission.rules_in_words or not goal_is_known(start) else ""


def player_name(player: str) -> Text:
    return say(f"simulate.{player}")


def summary(start: State, player: str, wins: int, games: int, *, with_notes: bool) -> Text:
    chance = WinChance(*rate_interval(wins, games), games)
    rate = percent(chance.rate) if 0 < wins < games else f"{chance.rate:.0%}"
    result = say(
        "simulate.result", player=player_name(player), wins=wins, games=games, rate=rate, range=chance.range
    )
    return Joined(
        [result, Joined([left_out(start), say("simulate.unconfirmed")]) if with_notes else ""], "\n"
    )


def estimating(box: Box, start: State) -> Iterator[Text]:
    """For the set-up page, ever closer. Nothing where the goal is only in words."""
    for chance in chances(box, start):
        if chance.done or chance.games >= _FEWEST_TO_SHOW:
            yield Joined(
                [say("simulate.estimate", rate=percent(chance.rate), range=chance.range), left_out(start)]
            )
