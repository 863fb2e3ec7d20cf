"""Each group's way through the five chapters, worked out from its results and the missions at hand."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.errors import InputError
from companion.core.names import fold
from companion.core.text import Joined, Text
from companion.library import say
from companion.library.missions import users_box
from companion.store.campaign import Result
from companion.virus.mission import FREE_PLAY, Mission, Wording
from companion.virus.setup import Seat, mission_title, new_game
from companion.virus.state import State

CHAPTERS = (1, 2, 3, 4, 5)
MISSIONS_IN_THE_BOX = 16
KNOWN_BY_NAME = {"4D": Wording(hu="Tisztogatás")}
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
        return int(self.id[0]) if re.fullmatch("[1-5][A-Z]", self.id) else None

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
        wins = [attempt.length for attempt in self.attempts if attempt.outcome == "won"]
        status = say("campaign.won", n=min(wins)) if wins else say("campaign.lost", n=len(self.attempts))
        return Joined([marks, status])


@dataclass(frozen=True)
class Campaign:
    games: list[Result]
    """The group's games, oldest first; at least one."""
    stages: list[Stage]

    @property
    def seats(self) -> list[Seat]:
        return seats_of(self.games[-1])

    @property
    def group(self) -> str:
        return ", ".join(seat.nickname or seat.character for seat in self.seats)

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
            stage.mission and stage.id.startswith(earlier) for stage in self.story
        )

    @property
    def missing(self) -> int:
        """How many of the box's missions nobody has entered."""
        return max(0, MISSIONS_IN_THE_BOX - sum(stage.mission is not None for stage in self.story))

    @property
    def progress(self) -> Text:
        won = sum(stage.won for stage in self.story)
        return say("campaign.progress", n=won, of=max(won, MISSIONS_IN_THE_BOX))

    @property
    def outlook(self) -> Text:
        if mission := self.next:
            return say("campaign.next", mission=mission_title(mission))
        return say(
            "campaign.enter_next"
            if self.missing or not all(stage.won for stage in self.story)
            else "campaign.complete"
        )

    @property
    def unknown(self) -> Text:
        return say("campaign.unknown", n=self.missing, of=MISSIONS_IN_THE_BOX) if self.missing else Joined(())

    def start(self, mission: Mission | None) -> State:
        """With the characters, names and difficulty of the group's last game. Raises InputError."""
        if mission is None:
            raise InputError(self.outlook)
        return new_game(users_box(), self.seats, mission, self.games[-1].difficulty)


def chapter_title(number: int | None) -> Text:
    return say(f"chapter.{number or 'other'}")


def seats_of(result: Result) -> list[Seat]:
    return [Seat(*pair) for pair in zip(result.characters, result.names, strict=False)]


def group_of(seats: Iterable[Seat]) -> frozenset[str]:
    """A group is its players, in any order: by their own names, or else by their characters."""
    return frozenset(fold(seat.nickname or seat.character) for seat in seats)


def campaigns(results: Iterable[Result], missions: Sequence[Mission]) -> list[Campaign]:
    """One for each group, the one that played last first."""
    groups: dict[frozenset[str], list[Result]] = {}
    for result in sorted(results, key=lambda result: result.updated):
        if result.game == "virus":
            groups.setdefault(group_of(seats_of(result)), []).append(result)
    found = [Campaign(games, _stages(games, missions)) for games in groups.values()]
    return sorted(found, key=lambda campaign: campaign.games[-1].updated, reverse=True)


def campaign_of(found: Iterable[Campaign], seats: Iterable[Seat]) -> Campaign | None:
    group = group_of(seats)
    return next((campaign for campaign in found if group_of(campaign.seats) == group), None)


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
