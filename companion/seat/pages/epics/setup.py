"""Players, episodes and the optional rules, with the chance of winning that they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from companion.core.text import Joined, Text
from companion.epics import setup
from companion.epics.episodes import FOLDER, read_deck, rulebook_episodes
from companion.epics.heroes import hero_cards
from companion.epics.state import Episode, State
from companion.epics.wording import episode_in_words, event_in_words
from companion.records.starting import last_result
from companion.seat.pages import say
from companion.seat.pages.layout import (
    Alternative,
    Button,
    ButtonRow,
    Heading,
    PageRow,
    Paragraph,
    Selector,
    Tick,
)
from companion.seat.pages.page import Desk
from companion.seat.pages.setup import SetupPage
from companion.store.files import home

_NEAR_CERTAIN = 99


@dataclass
class EpicsChoices:
    """All that a game starts from, on a screen or on the command line."""

    episodes: list[Episode] = field(default_factory=list)
    players: int = 1
    owned: list[str] = field(default_factory=list)
    reward: bool = True
    episode_heal: bool = False

    def deal(self, count: int, seed: int | None = None) -> None:
        """Raises InputError."""
        self.episodes = setup.deal(rulebook_episodes(), count, seed)

    def start(self) -> State:
        """Raises InputError."""
        rules = {"reward": self.reward, "episode_heal": self.episode_heal}
        return setup.new_game(self.episodes, players=self.players, owned=self.owned, **rules)


class Setup(SetupPage):
    game_id = "epics"
    aside_title = say("epics.chance")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._deck = read_deck(home() / FOLDER)
        last = last_result(self.game_id)
        self.choices = EpicsChoices(players=last.players if last else 1)
        self.choices.deal(setup.EASY)
        self.focus = f"episode-{self._deck.episodes[0].name}"

    def _tick(self, episode: Episode, dealt: bool) -> None:
        self.choices.episodes = [each for each in self.choices.episodes if each != episode] + [
            episode
        ] * dealt

    def _one_more(self) -> None:
        left = [each for each in rulebook_episodes() if each not in self.choices.episodes]
        if left and len(self.choices.episodes) < setup.MAX_EPISODES:
            self.choices.episodes += setup.deal(left, 1)

    def _one_fewer(self) -> None:
        if len(self.choices.episodes) > 1:
            self.choices.episodes.pop()

    def _deal_again(self) -> None:
        self.choices.deal(min(len(self.choices.episodes), setup.MAX_EPISODES) or setup.EASY)

    def rows(self) -> Iterator[PageRow]:
        choices, count = self.choices, len(self.choices.episodes)
        counts = [Alternative(str(n), n) for n in range(1, len(hero_cards()) + 1)]
        yield Selector(
            "players",
            say("epics.players"),
            str(choices.players),
            lambda n: setattr(choices, "players", int(n)),
            counts,
            "p",
        )
        for rule, key in (("reward", "r"), ("episode_heal", "h")):
            yield Tick(
                rule, say(f"epics.{rule}"), getattr(choices, rule), partial(setattr, choices, rule), key
            )
        level = {setup.EASY: say("epics.easy"), setup.HARD: say("epics.hard")}.get(count, "")
        yield Heading(Joined([self.gist(), level]))
        yield ButtonRow(
            [
                Button("fewer", say("epics.fewer"), self._one_fewer, "- left"),
                Button("more", say("epics.more"), self._one_more, "+ right"),
                Button("deal", say("epics.deal"), self._deal_again, "d"),
                Button("clear", say("epics.clear"), lambda: choices.episodes.clear(), "c"),
            ]
        )
        for episode in self._deck.episodes:
            events = (Joined([f"{n}.", event_in_words(each)]) for n, each in enumerate(episode.parsed(), 1))
            yield Tick(
                f"episode-{episode.name}",
                episode.name,
                episode in choices.episodes,
                partial(self._tick, episode),
                hint=Joined([episode.name, *events], "\n"),
                detail=episode_in_words(episode),
            )

    def starting_state(self) -> State:
        return self.choices.start()

    def outline(self) -> Iterator[Paragraph]:
        choices = self.choices
        for player in ("advisor", "greedy"):
            chance = setup.win_chance(
                player, len(choices.episodes), reward=choices.reward, episode_heal=choices.episode_heal
            )
            # No simulation shows that a game cannot be lost, or cannot be won.
            percent = min(max(round(100 * chance), 100 - _NEAR_CERTAIN), _NEAR_CERTAIN)
            yield Paragraph(say(f"epics.{player}", percent=percent), "strong")
        yield Paragraph(say("epics.basis"), "quiet")

    def gist(self) -> Text:
        return say("epics.episodes", n=len(self.choices.episodes))

    def warnings(self) -> Iterator[Paragraph]:
        return (Paragraph(problem, "warning") for problem in self._deck.problems)
