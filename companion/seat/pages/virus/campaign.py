"""A group's campaign: how each mission went, the next one to play, and changes to the group."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from companion.core.errors import InputError
from companion.core.game import Outcome
from companion.core.text import Joined, Text
from companion.records import say as records_text
from companion.records.starting import start_game
from companion.records.statistics import finished
from companion.records.virus.campaign import (
    CHAPTERS,
    Campaign,
    Stage,
    campaign_of,
    campaigns_in,
    chapter_title,
)
from companion.records.virus.campaign_edits import (
    begin_campaign,
    choose_campaign,
    enter_result,
    forget_campaign,
    named_mission,
    party_of,
    start_mission,
    swap_player,
    unbegun_campaign,
)
from companion.records.virus.card_lists import users_box
from companion.records.virus.mission_form import blank_mission
from companion.seat.pages import say
from companion.seat.pages.files import records_for
from companion.seat.pages.layout import Button, Heading, Layout, PageRow, Paragraph, Permission, Tone
from companion.seat.pages.page import Desk, Page
from companion.seat.pages.results import show_result
from companion.seat.pages.virus.editor import MissionEditor
from companion.store.results import Result
from companion.virus.mission import Mission
from companion.virus.setup import Seat
from companion.virus.state import MAX_PLAYERS


class CampaignPage(Page):
    """The campaign with this id, else that of the group in these seats, else the one last played in."""

    def __init__(self, desk: Desk, seats: Sequence[Seat] = (), campaign_id: str = "") -> None:
        super().__init__(desk)
        self._seats, self._id = seats, campaign_id

    def load(self) -> None:
        self._all = campaigns_in(records_for(self.desk))
        self._shown = next((each for each in self._all if each.id == self._id), None)
        with contextlib.suppress(InputError):  # no seats, or such as could not play
            self._shown = (
                self._shown or campaign_of(self._all, self._seats) or unbegun_campaign(party_of(self._seats))
            )
        self._shown = self._shown or next(iter(self._all), None)
        if self._shown:
            self._turn_to(self._shown)

    def _turn_to(self, campaign: Campaign) -> None:
        self._seats, self._id = campaign.seats, campaign.id

    def layout(self) -> Layout:
        if (campaign := self._shown) is None:
            none = Joined([records_text("campaign.none"), say("campaign.without_a_game")])
            return Layout(say("menu.campaign"), [Paragraph(none)])
        play = partial(self._play, campaign, campaign.next)
        return Layout(
            Joined([say("menu.campaign"), campaign.title, campaign.progress], " · "),
            [*self._chapters(campaign), Paragraph(campaign.unknown, "quiet")],
            [
                *[Button("next", say("summary.next"), play, "p n", tone="strong")] * bool(campaign.next),
                Button("add", say("campaign.add"), self.add_mission, "a p n"),
                Button("group", say("campaign.group"), partial(self._show_group, campaign), "g"),
            ],
            [Paragraph(campaign.outlook, "accent")],
            focus=f"stage-{campaign.next.id}" if campaign.next else "",
        )

    def _chapters(self, campaign: Campaign) -> Iterator[PageRow]:
        for number in (*CHAPTERS, None):
            stages = campaign.chapter(number)
            if stages or number:
                yield Heading(chapter_title(number), "" if stages else records_text("campaign.empty_chapter"))
            for stage in stages:
                upcoming = stage.mission is not None and stage.mission is campaign.next
                tone: Tone = "good" if stage.won else "bad" if stage.attempts else "quiet"
                record = Joined([stage.record, say("campaign.upcoming") if upcoming else ""], " · ")
                show = partial(self._show_stage, campaign, stage)
                yield Button(
                    f"stage-{stage.id}", stage.title, show, detail=record, tone="accent" if upcoming else tone
                )

    def _play(self, campaign: Campaign, mission: Mission | None) -> None:
        start = start_mission(campaign, mission)
        self.desk.go_to(start_game(campaign.party.game, start, campaign=campaign.id), started=True)

    def add_mission(self, stage: Stage | None = None) -> None:
        begun = blank_mission(stage.id, stage.name) if stage else None
        self.desk.open(MissionEditor(self.desk, begun, seats=self._seats))

    def _show_stage(self, campaign: Campaign, stage: Stage) -> None:
        choices = []
        if stage.mission:
            label = say("campaign.play_with", group=campaign.group)
            choices.append(Button("play", label, partial(self._play, campaign, stage.mission)))
        elif stage.chapter:
            choices.append(Button("enter", say("campaign.enter_it"), partial(self.add_mission, stage)))
        if choices:
            choices += self._outcomes(campaign, stage.id)
        for each in reversed(stage.attempts):
            choices.append(Button(each.id, _attempt_line(each), partial(show_result, self.desk, each)))
        self.desk.pick(stage.title, choices, stage.record)

    def _outcomes(self, campaign: Campaign, mission_id: str) -> list[Button]:
        """Won or lost without the app."""

        def enter(outcome: Outcome) -> None:
            self._turn_to(chosen := choose_campaign(campaign))
            enter_result(chosen.party, mission_id, outcome, campaign=chosen)

        return [Button(each, say(f"by_hand.{each}"), partial(enter, each)) for each in get_args(Outcome)]

    def _changing(self, change: Callable[..., Campaign], *given: object) -> Callable[..., None]:
        return lambda *typed: self._turn_to(change(*given, *typed))

    def _show_group(self, campaign: Campaign) -> None:
        desk = self.desk

        def delete() -> None:
            forget_campaign(campaign)
            desk.tell(records_text("campaign.deleted", title=campaign.title))

        def played(mission_id: str) -> None:
            code, name = named_mission(mission_id)
            desk.pick(Joined([code, name.text]), self._outcomes(campaign, code))

        others = [other for other in self._all if other.id != campaign.id]
        choices = [
            Button(
                other.id,
                say("group.go_on", title=other.title),
                self._changing(choose_campaign, other),
                detail=other.progress,
            )
            for other in others
        ]
        if finished(campaign.games):
            choices.append(
                Button("again", say("group.again"), self._changing(begin_campaign, campaign.party))
            )
        swap = partial(desk.pick, campaign.title, list(self._swaps(campaign)), say("group.story_stays"))
        name = partial(desk.ask, say("group.name"), self._changing(choose_campaign, campaign))
        choices += [
            Button("players", say("group.players"), swap),
            Button(
                "played",
                say("by_hand.any"),
                partial(desk.ask, say("by_hand.any"), played, say("by_hand.which")),
            ),
            Button("name", say("group.name"), name),
        ]
        if campaign.run and not finished(campaign.games) and len(others) < len(self._all):
            choices.append(Button("delete", say("group.delete"), delete, needs=Permission.DELETE))
        desk.pick(campaign.title, choices)

    def _swaps(self, campaign: Campaign) -> Iterator[Button]:
        def asking(label: Text, leaving: str, character: str) -> Button:
            def swap(name: str) -> None:
                joining = f"{character}={'' if name.strip() == character else name}"
                self._turn_to(swap_player(campaign, leaving, joining))

            who = say("group.who", character=character)
            return Button(character, label, partial(self.desk.ask, label, swap, who, character))

        party = campaign.party
        seated = dict(zip(party.characters, party.labels, strict=False))
        for character, player in seated.items():
            yield asking(say("group.swap", name=player), character, character)
        for character in users_box().character if len(seated) < MAX_PLAYERS else ():
            if character not in seated:
                yield asking(say("group.join", character=character), "", character)
        for character, player in seated.items() if len(seated) > 1 else ():
            leave = self._changing(swap_player, campaign, character, "")
            yield Button(f"leave-{character}", say("group.leave", name=player), leave)


def _attempt_line(result: Result) -> Text:
    outcome = say(f"attempt.{result.outcome}" + "_by_hand" * (not result.length), n=result.length)
    day = f"{result.updated.astimezone():%Y-%m-%d}"
    return Joined([day, outcome, ", ".join(result.labels), *result.notes[-1:]], "  ")
