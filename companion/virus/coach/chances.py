"""The chance to win, and which option is best, from games that the coach plays out on equal luck."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import sqrt
from typing import NamedTuple

from companion.core.intervals import rate_interval
from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.virus.cards import Box
from companion.virus.coach import say
from companion.virus.coach.reasons import pace
from companion.virus.coach.study import Candidate, Study, Trial, goal_is_known
from companion.virus.solver.roles import is_understood
from companion.virus.state import State

FULL_TIME = 4000
"""Thinking is measured in rounds played, not in seconds, so that the same table gets the same answer."""
SLICE = 60
_MOST_GAMES = 600
_FEWEST_TO_JUDGE = 20
_TO_OVERRULE = 1.5
"""By how many standard errors an option must lead the coach's first thought to replace it."""
_CLEARLY = 2.0


def percent(share: float) -> str:
    """No sample shows that a game cannot be lost, or cannot be won."""
    return "<1%" if share < 0.005 else ">99%" if share >= 0.995 else f"{share:.0%}"


class WinChance(NamedTuple):
    rate: float
    low: float
    high: float
    games: int
    done: bool = True

    @classmethod
    def of(cls, trials: Sequence[Trial], *, done: bool = True) -> "WinChance":
        return cls(*rate_interval(sum(trial.won for trial in trials), len(trials)), len(trials), done)

    @property
    def range(self) -> str:
        return f"{self.low * 100:.0f}–{self.high:.0%}"

    @property
    def text(self) -> Text:
        key = "chance.some" if self.rate else "chance.none"
        return say(key, rate=percent(self.rate), range=self.range, games=self.games, high=percent(self.high))


class Race:
    """Options played out side by side. One that falls clearly behind drops out."""

    def __init__(
        self, study: Study, options: Sequence[Candidate | None], *, first_is_favoured: bool = True
    ) -> None:
        self._study, self._options, self._favoured = study, options, first_is_favoured
        self.trials: list[list[Trial]] = [[] for _ in options]
        self.done = False

    def lead(self, one: int, other: int) -> float:
        """In standard errors, on the games that both played."""
        gaps = [a.score - b.score for a, b in zip(self.trials[one], self.trials[other], strict=False)]
        if len(gaps) < _FEWEST_TO_JUDGE:
            return 0
        mean = sum(gaps) / len(gaps)
        # One more game's doubt, so that a few gaps that happen to agree prove nothing.
        return mean * len(gaps) / sqrt(sum((gap - mean) ** 2 for gap in gaps) + 0.25)

    def is_clear(self, one: int, other: int) -> bool:
        return self.lead(one, other) > _CLEARLY

    @property
    def ranking(self) -> list[int]:
        def standing(place: int) -> float:
            return self.lead(place, 0) if place else _TO_OVERRULE * self._favoured

        return sorted(range(len(self.trials)), key=standing, reverse=True)

    def run(self, work: int = FULL_TIME, first_seed: int = 0) -> Iterator[None]:
        """Pauses after each slice, and once more when it is done."""
        running, spent, paused = list(range(len(self._options))), 0, 0
        for seed in count(first_seed):
            for place in running:
                self.trials[place].append(trial := self._study.try_out(self._options[place], seed))
                spent += trial.work
            if spent >= min(work, FULL_TIME) or seed + 1 - first_seed >= _MOST_GAMES:
                break
            if spent >= paused + SLICE:
                paused, best = spent, self.ranking[0]
                running = [place for place in running if not place or self.lead(best, place) < _CLEARLY + 0.5]
                yield
        self.done = True
        yield


def chances(box: Box, state: State, work: int = FULL_TIME) -> Iterator[WinChance]:
    """Ever closer ones. There is none once the game is over, or where its goal is only in words."""
    if goal_is_known(state) and not state.outcome:
        race = Race(Study(box, state), [None])
        yield from (WinChance.of(race.trials[0], done=race.done) for _ in race.run(work))


def assumptions(box: Box, state: State) -> Iterator[Text]:
    """What the games played out could not know, or left out."""
    mission = state.mission
    if unseen := [
        it.label for it in state.players if it.hand is None and state.round > 1 and not it.enters_every_card
    ]:
        yield say("assume.cards", who=all_of(unseen))
    if not goal_is_known(state):
        yield say("assume.goal_in_words")
    if mission.rules_in_words or "rules" in mission.unconfirmed:
        yield say("assume.rules_in_words")
    held = {name for it in state.players for name in (*it.gained, *it.scouted, *(it.hand or ()))}
    if by_hand := [card.label for card in box.cards if card.name in held and not is_understood(card)]:
        yield say("assume.left_out", cards=all_of(by_hand))


def outlook(box: Box, state: State, chance: WinChance | None = None) -> Text:
    """The answer to "how are we doing?". Without a `chance` it thinks for its full time."""
    if state.outcome:
        return say(f"over.{state.outcome}")
    chance = chance or [None, *chances(box, state)][-1]
    study = Study(box, state)
    paces = [pace(study, seat) for seat in range(len(state.players))]
    return Joined([chance.text if chance else "", *paces, Joined(assumptions(box, state))], "\n")
