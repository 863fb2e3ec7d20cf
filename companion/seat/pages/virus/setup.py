"""Characters, mission and difficulty, beginning as the last group's with its next mission."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from companion.core.errors import CompanionError, InputError
from companion.core.names import MAX_NAME_LENGTH, all_of, fold, whole_number
from companion.core.text import Joined, Text
from companion.records.results import gather_chronicle
from companion.records.virus.box_check import box_offer
from companion.records.virus.campaign import Campaign, campaign_of, campaigns_in, campaigns_short_of
from companion.records.virus.card_lists import users_box
from companion.records.virus.missions import MissionList, list_missions
from companion.seat.pages import say
from companion.seat.pages.layout import (
    Alternative,
    Button,
    ButtonRow,
    Heading,
    PageRow,
    Paragraph,
    Permission,
    Selector,
    TextBox,
    Tick,
)
from companion.seat.pages.page import Desk
from companion.seat.pages.setup import SetupPage
from companion.seat.pages.virus.box_check import BoxCheck
from companion.seat.pages.virus.campaign import CampaignPage
from companion.seat.pages.virus.editor import MissionEditor
from companion.virus.cards import Box
from companion.virus.mission import FREE_PLAY, Mission
from companion.virus.setup import Seat, free_play, mission_lines, mission_title, new_game, shared_layout
from companion.virus.state import MAX_PLAYERS, Difficulty, State

_SET_BY_CHOICES = ("setup.markers", "setup.zombies")
_GROUPS_OFFERED = 3
_LONGEST_GOAL = 200


@dataclass
class VirusChoices:
    """All that a game starts from, on a screen or on the command line."""

    seats: list[Seat]
    mission: Mission | None = None
    """None for free play."""
    difficulty: Difficulty = "normal"
    free: dict[str, str] = field(default_factory=lambda: {"wave": "1", "saved": "0", "goal": ""})
    """Free play's values, as typed."""
    sets: list[str] = field(default_factory=list)

    def start(self, box: Box) -> State:
        """Raises InputError."""
        mission = self.mission or free_play(
            self._number("wave", 1, 99), self._number("saved", 0, 999), self.free["goal"]
        )
        return new_game(box, self.seats, mission, self.difficulty, box.cards_of_sets(self.sets))

    def _number(self, name: str, if_blank: int, highest: int) -> int:
        try:
            return whole_number(self.free[name], 0, highest) if self.free[name].strip() else if_blank
        except InputError as error:
            raise InputError(Joined([say(f"virus.{name}"), error.message], ": ")) from error


class Setup(SetupPage):
    game_id = "virus"
    focus = "mission"
    aside_title = say("virus.the_mission")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.choices = VirusChoices([])
        self._names: dict[str, str] = {}
        """Each character's player. A name outlasts its tick."""
        self._missions = MissionList([], {})
        self._campaigns: list[Campaign] = []
        self._mission_picked = False
        self._box_offer: Text | None = None

    def load(self) -> None:
        first, last = not self._missions.listed, self._latest_party()
        self._box, self._missions = users_box(), list_missions()
        self.choices.sets = [name for name in self.choices.sets if name in self._box.set_names]
        self._campaigns = campaigns_in(gather_chronicle(*filter(None, [self.desk.here.path]))[0])
        self._box_offer = box_offer() if first and self.desk.may(Permission.CORRECT) else None
        if first:
            self.choices.sets = self._sets_on_the_table()
        if first or self.choices.mission:
            listed = self._missions.get(self.choices.mission.id if self.choices.mission else "")
            self.choices.mission = (listed or self._missions.listed[0]).mission
        if self._latest_party() != last:
            self.choices.difficulty = self._campaigns[0].party.difficulty if self._campaigns else "normal"
            self._names = dict(self._campaigns[0].seats if self._campaigns else ())
        playing = self._names if self._latest_party() != last else dict(self.choices.seats)
        self._seat(*(playing or list(self._box.character)[:1]))

    def _sets_on_the_table(self) -> list[str]:
        """The last game's, as their cards are still mixed in."""
        with contextlib.suppress(CompanionError):
            if self._box.set_names and isinstance(last := self.desk.table().state, State):
                return [
                    name
                    for name in self._box.set_names
                    if {*self._box.cards_of_sets([name])} <= {*last.mixed_in}
                ]
        return []

    def _latest_party(self) -> object:
        return [(each.seats, each.party.difficulty) for each in self._campaigns[:1]]

    # What the choices are changed by

    def _seat(self, *characters: str) -> None:
        """The mission follows the group, until one is picked."""
        self.choices.seats = [
            Seat(each, self._names.get(each, "")) for each in self._box.character if each in characters
        ]
        if self.counts_for not in (each.id for each in self._short_of()):
            self.counts_for = ""
        if (campaign := self._campaign()) and campaign.next and not self._mission_picked:
            self.choices.mission = campaign.next

    @property
    def _playing(self) -> list[str]:
        return [seat.character for seat in self.choices.seats]

    @property
    def _alone(self) -> bool:
        names = [fold(seat.nickname) for seat in self.choices.seats]
        return len(names) > 1 and len(set(names)) == 1 and all(names)

    def _tick(self, character: str, plays: bool) -> None:
        if plays and self._alone and not self._names.get(character):
            self._names[character] = self.choices.seats[0].nickname
        self._seat(*(each for each in self._playing if each != character), *[character] * plays)

    def _name(self, character: str, name: str) -> None:
        self._names[character] = name
        self._seat(*self._playing, *[character] * bool(name.strip()))

    def _play_alone(self, alone: bool) -> None:
        first, *others = self._playing
        named = (seat.nickname for seat in self.choices.seats if seat.nickname.strip())
        self._names[first] = name = next(named, say("virus.me").render(self.desk.lang))
        self._names |= dict.fromkeys(others, name * alone)
        self._seat(*self._playing)

    def _count_for(self, campaign: Campaign, counts: bool) -> None:
        self.counts_for = campaign.id * counts
        self._seat(*self._playing)

    def _make_casual(self, casual: bool) -> None:
        self.casual, self.counts_for = casual, ""

    def _mix_in(self, name: str, ticked: bool) -> None:
        self.choices.sets = [each for each in self.choices.sets if each != name] + [name] * ticked

    def _pick(self, mission_id: str) -> None:
        listed = self._missions.get(mission_id)
        self.choices.mission, self._mission_picked = listed.mission if listed else None, True

    def _take(self, mission: Mission) -> None:
        self.choices.mission, self._mission_picked = mission, True

    def _edit(self, mission: Mission | None) -> None:
        seats = [Seat(character) for character in self._playing[:MAX_PLAYERS]]
        self.desk.open(MissionEditor(self.desk, mission, seats=seats, saved=self._take))

    # What is shown

    def _short_of(self) -> list[Campaign]:
        return campaigns_short_of(self._campaigns, self.choices.seats)[:_GROUPS_OFFERED]

    def _campaign(self) -> Campaign | None:
        chosen = (each for each in self._campaigns if each.id == self.counts_for)
        return next(chosen, None) or campaign_of(self._campaigns, self.choices.seats)

    def rows(self) -> Iterator[PageRow]:
        yield from self._player_rows()
        levels = [Alternative(level, say(f"virus.{level}")) for level in get_args(Difficulty)]
        change_level = partial(setattr, self.choices, "difficulty")
        yield Selector("level", say("virus.level"), self.choices.difficulty, change_level, levels, "e")
        yield Tick("casual", say("virus.casual"), self.casual, self._make_casual, "x")
        for name in self._box.set_names:
            yield Tick(
                f"with-{name}",
                say("virus.with_set", name=name),
                name in self.choices.sets,
                partial(self._mix_in, name),
            )
        yield from self._mission_rows()

    def _player_rows(self) -> Iterator[PageRow]:
        seats = self.choices.seats
        yield Heading(say("virus.players"))
        for number, character in enumerate(self._box.character, 1):
            name = TextBox(
                f"name-{character}",
                say("virus.name_of", character=character),
                self._names.get(character, ""),
                partial(self._name, character),
                placeholder=say("virus.own_name"),
                limit=MAX_NAME_LENGTH,
            )
            key, plays = str(number) * (number < 10), character in self._playing
            yield Tick(
                f"plays-{character}", character, plays, partial(self._tick, character), key, beside=name
            )
        if len(seats) > 1:
            yield Tick("alone", say("virus.alone"), self._alone, self._play_alone, "o")
        for place, group in enumerate([] if self.casual else self._short_of()):
            yield Tick(
                f"for-{group.id}",
                say("virus.count_for", group=group.title),
                group.id == self.counts_for,
                partial(self._count_for, group),
                "f" * (not place),
                detail=say("virus.absent", names=all_of(group.absent(seats))),
            )

    def _mission_rows(self) -> Iterator[PageRow]:
        chosen, campaign, desk = self.choices.mission, self._campaign(), self.desk
        won = {stage.id for stage in campaign.stages if stage.won} if campaign else ()
        missions = [
            Alternative(each.id, mission_title(each), say("virus.won") if each.id in won else "", "good")
            for each in (*(listed.mission for listed in self._missions.listed), free_play())
        ]
        yield Selector(
            "mission",
            say("virus.mission"),
            chosen.id if chosen else FREE_PLAY,
            self._pick,
            missions,
            listed=True,
        )
        for name, typed in () if chosen else self.choices.free.items():
            change = partial(self.choices.free.__setitem__, name)
            yield TextBox(
                name, say(f"virus.{name}"), typed, change, numeric=name != "goal", limit=_LONGEST_GOAL
            )
        seats = self.choices.seats
        shown_id = campaign.id if campaign else ""
        yield ButtonRow(
            [
                Button("new", say("missions.new"), partial(self._edit, None), "n"),
                Button(
                    "edit", say("missions.edit"), partial(self._edit, chosen), "m", needs=Permission.CORRECT
                ),
                Button(
                    "campaign",
                    say("menu.campaign"),
                    lambda: desk.open(CampaignPage(desk, seats, shown_id)),
                    "c",
                ),
                Button(
                    "box", say("menu.box"), lambda: desk.open(BoxCheck(desk)), "b", needs=Permission.CORRECT
                ),
            ]
        )

    def starting_state(self) -> State:
        return self.choices.start(self._box)

    def outline(self) -> Iterator[Paragraph]:
        """The lay-out is left to the page that follows."""
        start = self.starting_state()
        chosen = [
            each
            for each in shared_layout(self._box.plus(start.own), start)
            if getattr(each, "key", "") in _SET_BY_CHOICES
        ]
        yield Paragraph(Joined([*mission_lines(start), *chosen], "\n"))
        if estimate := self._estimate(start):
            yield Paragraph(estimate)
        if self.casual:
            yield Paragraph(say("virus.counts_nowhere"), "accent")
        elif campaign := self._campaign():
            yield Paragraph(Joined([campaign.title, campaign.progress, campaign.outlook], " · "), "accent")
        yield Paragraph(say("setup.layout_follows"), "quiet")
        if self._box_offer:
            yield Paragraph(Joined([self._box_offer, say("box.offer")]), "accent")

    def gist(self) -> Text:
        return mission_title(self.choices.mission or free_play())

    def _estimate(self, start: State) -> Text | None:
        box, playing = self._box.without_own().plus(start.own), tuple(self._playing)

        def estimates() -> Iterator[Text]:
            from companion.virus.coach.simulation import estimating  # too slow to load for the first frame

            yield from estimating(box, start)

        return self.desk.slow(
            (id(self._box), playing, start.difficulty, start.mixed_in, start.mission.model_dump_json()),
            estimates,
        )

    def warnings(self) -> Iterator[Paragraph]:
        for problem in self._missions.problems.values():
            yield Paragraph(say("missions.left_out", problem=problem), "warning")
