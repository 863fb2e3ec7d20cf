"""Each group's way through the five chapters, worked out from its results and the missions at hand."""

import contextlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import InputError, StoreError
from companion.core.game import Wording
from companion.core.names import fold
from companion.core.text import Joined, Text
from companion.records import say
from companion.records.virus.card_lists import users_box
from companion.records.virus.missions import all_missions
from companion.store.campaign import Chronicle
from companion.store.facts import Party
from companion.store.journal import Journal
from companion.store.results import Result, Run
from companion.virus.mission import FREE_PLAY, Mission
from companion.virus.setup import Seat, mission_title, new_game
from companion.virus.state import State

GAME = "virus"
CHAPTERS = (1, 2, 3, 4, 5)
MISSIONS_IN_THE_BOX = 16
"""Some count 15, so it is only shown, and only until every chapter has been entered."""
KNOWN_BY_NAME = {"4D": Wording(hu="Tisztogatás")}
STORY_CODE = re.compile("[1-5][A-Z]")
_MARKS = {"won": "✓", "lost": "✗"}


class Stage(NamedTuple):
    """One mission in one group's campaign."""

    id: str
    name: Wording
    mission: Mission | None
    """None if its rules are not at hand."""
    attempts: list[Result]
    """Finished games, oldest first."""

    @property
    def chapter(self) -> int | None:
        """An id such as 3B places a mission in its chapter."""
        if self.mission and self.mission.unofficial:
            return None
        return int(self.id[0]) if STORY_CODE.fullmatch(self.id) else None

    @property
    def won(self) -> bool:
        return any(attempt.outcome == "won" for attempt in self.attempts)

    @property
    def title(self) -> Text:
        if self.mission:
            return mission_title(self.mission)
        return Joined(["" if self.id == FREE_PLAY else self.id, self.name.text])

    @property
    def record(self) -> Text:
        """Such as "✗✗✓ won in round 9"."""
        if not self.attempts:
            return say("campaign.not_played" if self.mission else "campaign.not_entered")
        marks = "…" * (len(self.attempts) > 8) + "".join(_MARKS[each.outcome] for each in self.attempts[-8:])
        wins = [attempt.length for attempt in self.attempts if attempt.outcome == "won" and attempt.length]
        if wins:
            status = say("campaign.won", n=min(wins))
        else:
            status = say("outcome.won") if self.won else say("campaign.lost", n=len(self.attempts))
        return Joined([marks, status])


@dataclass(frozen=True)
class Campaign:
    games: list[Result]
    """The group's games, oldest first; at least one, unless it has a `run`."""
    stages: list[Stage]
    run: Run | None = None
    number: int = 1
    """Among the campaigns of the same people, from their first."""

    @property
    def id(self) -> str:
        return self.run.id if self.run else min(self.games, key=lambda game: game.started).game_id

    @property
    def started(self) -> datetime:
        return self.run.started if self.run else min(game.started for game in self.games)

    @property
    def party(self) -> Party:
        """As at its last game, unless the players were changed since."""
        if self.run is None:
            return self.games[-1]
        since = [
            game for game in self.games if game.started > self.run.chosen and game.group == self.run.group
        ]
        return since[-1] if since else self.run

    @property
    def seats(self) -> list[Seat]:
        return seats_of(self.party)

    @property
    def title(self) -> Text:
        """The players, and what tells it from their other campaigns."""
        numbered = say("campaign.numbered", n=self.number) if self.number > 1 else ""
        return Joined([self.group, (self.run and self.run.title) or numbered], " · ")

    @property
    def group(self) -> str:
        return ", ".join(self.party.people)

    def absent(self, seats: Iterable[Seat]) -> list[str]:
        """Those of the group who are not among these seats."""
        present = group_of(seats)
        return [person for person in self.party.people if fold(person) not in present]

    def chapter(self, number: int | None) -> list[Stage]:
        """For None, the missions outside the story that the group has played."""
        return [stage for stage in self.stages if stage.chapter == number and (number or stage.attempts)]

    @property
    def story(self) -> list[Stage]:
        return [stage for number in CHAPTERS for stage in self.chapter(number)]

    @property
    def next(self) -> Mission | None:
        """The first mission not yet won from where the group last played, else from the start.

        None if all are won, or if the next one has yet to be entered.
        """
        codes = {stage.id for stage in self.story}
        last = next((game.mission for game in reversed(self.games) if game.mission in codes), "")
        waiting = [stage for stage in self.story if stage.mission and not stage.won]
        stage = next((stage for stage in waiting if stage.id >= last), next(iter(waiting), None))
        return stage.mission if stage and (stage.id == last or not self._gap_before(stage.id)) else None

    def _gap_before(self, code: str) -> bool:
        """Whether the box must hold a mission just before this one that nobody has entered."""
        chapter, letter = code[0], code[1]
        earlier = str(int(chapter) - 1) if letter == "A" else chapter + chr(ord(letter) - 1)
        return code != "1A" and not any(
            (stage.mission or stage.won) and stage.id.startswith(earlier) for stage in self.story
        )

    @property
    def _at_hand(self) -> list[Stage]:
        return [stage for stage in self.story if stage.mission or stage.attempts]

    @property
    def missing(self) -> int:
        """How many of the box's missions nobody has entered. None once the story runs to the last chapter."""
        if self.chapter(CHAPTERS[-1]) and not any(self._gap_before(stage.id) for stage in self._at_hand):
            return 0
        return max(1, MISSIONS_IN_THE_BOX - sum(stage.mission is not None for stage in self.story))

    @property
    def progress(self) -> Text:
        won = sum(stage.won for stage in self.story)
        return say(
            "campaign.progress", n=won, of=max(len(self._at_hand), MISSIONS_IN_THE_BOX * bool(self.missing))
        )

    @property
    def outlook(self) -> Text:
        if mission := self.next:
            return say("campaign.next", mission=mission_title(mission))
        return say(
            "campaign.enter_next"
            if self.missing or not all(stage.won for stage in self._at_hand)
            else "campaign.complete"
        )

    @property
    def unknown(self) -> Text:
        return say("campaign.unknown", n=self.missing, of=MISSIONS_IN_THE_BOX) if self.missing else Joined(())

    def start(self, mission: Mission | None) -> State:
        """With the characters, names, difficulty and own sets of the group's last game. Raises InputError."""
        if mission is None:
            raise InputError(self.outlook)
        box = users_box()
        mixed_in = [name for name in self._last_mixed_in() if name in box.card]
        return new_game(box, self.seats, mission, self.party.difficulty, mixed_in)

    def _last_mixed_in(self) -> Sequence[str]:
        last = next((game.file for game in reversed(self.games) if not game.by_hand), "")
        with contextlib.suppress(StoreError):  # the game has been deleted
            return State.model_validate(Journal(Path(last)).header.start).mixed_in if last else ()
        return ()


def chapter_title(number: int | None) -> Text:
    return say(f"chapter.{number or 'other'}")


def seats_of(result: Party) -> list[Seat]:
    return [Seat(*pair) for pair in zip(result.characters, result.names, strict=False)]


def group_of(seats: Iterable[Seat]) -> frozenset[str]:
    """A group is its players, in any order: by their own names, or else by their characters."""
    return frozenset(fold(seat.nickname or seat.character) for seat in seats)


def campaigns(
    results: Iterable[Result], missions: Sequence[Mission], runs: Iterable[Run] = ()
) -> list[Campaign]:
    """The group that played last comes first, and of its campaigns the one in which new games count."""
    by_id = {run.id: run for run in runs}
    parted: dict[object, list[Result]] = {run: [] for run in by_id}
    for result in sorted(results, key=lambda result: result.updated):
        if result.game == GAME and not result.casual:
            parted.setdefault(result.campaign or result.group, []).append(result)
    found: list[Campaign] = []
    unnumbered = (
        Campaign(games, _stages(games, missions), by_id.get(str(key))) for key, games in parted.items()
    )
    for campaign in sorted(unnumbered, key=lambda campaign: campaign.started):
        earlier = sum(other.party.group == campaign.party.group for other in found)
        found.append(replace(campaign, number=earlier + 1))
    latest: dict[object, datetime] = {}
    for campaign in found:
        moment = max([_chosen(campaign), *(game.updated for game in campaign.games)])
        latest[campaign.party.group] = max(moment, latest.get(campaign.party.group, moment))
    return sorted(found, key=lambda campaign: (latest[campaign.party.group], _chosen(campaign)), reverse=True)


def _chosen(campaign: Campaign) -> datetime:
    return campaign.run.chosen if campaign.run else campaign.started


def campaigns_in(chronicle: Chronicle) -> list[Campaign]:
    return campaigns(chronicle.results, all_missions(), chronicle.campaigns)


def campaign_with(found: Iterable[Campaign], result_id: str) -> Campaign | None:
    return next(
        (campaign for campaign in found if any(game.id == result_id for game in campaign.games)), None
    )


def campaign_of(found: Iterable[Campaign], seats: Iterable[Seat]) -> Campaign | None:
    group = group_of(seats)
    return next((campaign for campaign in found if group_of(campaign.seats) == group), None)


def campaigns_short_of(found: Iterable[Campaign], seats: Iterable[Seat]) -> list[Campaign]:
    """The current campaign of each group that these seats are, with somebody absent. The likeliest first."""
    present = group_of(seats)
    current: dict[frozenset[str], Campaign] = {}
    for campaign in found:
        if present and present < (group := group_of(campaign.seats)):
            current.setdefault(group, campaign)
    return list(current.values())


def _stages(games: Sequence[Result], missions: Sequence[Mission]) -> list[Stage]:
    finished = [game for game in games if game.outcome != "unfinished"]
    stages = [
        *(Stage(code, name, None, []) for code, name in KNOWN_BY_NAME.items()),
        *(
            Stage(game.mission, Wording(en=game.mission_en, hu=game.mission_hu), None, [])
            for game in finished
        ),
        *(Stage(mission.id, mission.name, mission, []) for mission in missions),
    ]
    by_id = {fold(stage.id): stage for stage in stages}
    for game in finished:
        by_id[fold(game.mission)].attempts.append(game)
    return [by_id[code] for code in sorted(by_id)]
