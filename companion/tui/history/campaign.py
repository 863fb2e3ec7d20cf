"""A group's campaign: the five chapters, how each mission went, and the next one to play."""

import contextlib
from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from companion.core.errors import InputError
from companion.core.text import Joined
from companion.records import say as records_text
from companion.records.campaign import CHAPTERS, Campaign, Stage, campaign_of, campaigns_in, chapter_title
from companion.records.campaign_edits import (
    party_of,
    start_mission,
    unbegun_campaign,
)
from companion.records.charts import padded
from companion.records.mission_form import blank_mission
from companion.records.results import gather_chronicle
from companion.store.campaign import Chronicle
from companion.store.results import Result
from companion.tui.history import say
from companion.tui.history.group import outcome_items, show_group
from companion.tui.history.keeping import with_chronicle
from companion.tui.history.results import show_result
from companion.tui.host import Host, host_of
from companion.tui.missions.editor import MissionEditor
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.files import attempt
from companion.tui.screens.picker import MenuItem, pick_action
from companion.tui.translated import plain, tr
from companion.tui.widgets.key_bar import Key
from companion.virus.mission import Mission
from companion.virus.setup import Seat


def show_campaign(app: Host, seats: Sequence[Seat] = ()) -> None:
    """Of the group in these seats, else of the one that played last."""

    def show(chronicle: Chronicle) -> None:
        found = campaigns_in(chronicle)
        if campaign := _shown_for(found, seats):
            app.push_screen(CampaignScreen(found, campaign))
        else:
            app.show_page(
                say("menu.campaign"), Joined([records_text("campaign.none"), say("without_a_game")])
            )

    with_chronicle(app, show)


def _shown_for(found: Sequence[Campaign], seats: Sequence[Seat]) -> Campaign | None:
    with contextlib.suppress(InputError):  # no seats, or such as could not play
        return campaign_of(found, seats) or unbegun_campaign(party_of(seats))
    return next(iter(found), None)


def play(app: Host, campaign: Campaign, mission: Mission) -> None:
    attempt(app, lambda: app.start_game(campaign.party.game, start_mission(campaign, mission)))


def enter_mission(app: Host, campaign: Campaign, stage: Stage | None = None) -> None:
    """Opens the editor, and then the campaign with the mission in it."""
    app.push_screen(_editor(campaign, stage), lambda _: show_campaign(app, campaign.seats))


def _editor(campaign: Campaign, stage: Stage | None) -> MissionEditor:
    return MissionEditor(blank_mission(stage.id, stage.name) if stage else None, seats=campaign.seats)


class CampaignScreen(Dialog[None]):
    DEFAULT_CSS = """
    CampaignScreen #outlook { text-style: bold; color: $text-accent; }
    CampaignScreen #unknown { color: $foreground 70%; }
    CampaignScreen OptionList { text-wrap: nowrap; text-overflow: ellipsis; }
    CampaignScreen OptionList > .option-list--option-disabled { color: $foreground; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p,n", "next", show=False),
        Binding("a", "add", show=False),
        Binding("g", "group", show=False),
    ]
    AUTO_FOCUS = "OptionList"

    def __init__(self, everyone: Sequence[Campaign], campaign: Campaign) -> None:
        super().__init__(say("menu.campaign"))
        self._everyone = everyone
        self._campaign = campaign

    def body(self) -> Iterable[Widget]:
        yield OptionList(compact=True)
        yield Static(id="unknown")
        yield Static(id="outlook")

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        campaign = self._campaign
        self.retitle(Joined([say("menu.campaign"), campaign.title, campaign.progress], " · "))
        options = self.query_one(OptionList).set_options(self._options())
        options.highlighted = options.get_option_index(campaign.next.id) if campaign.next else 1
        self.query_one("#unknown", Static).update(plain(campaign.unknown))
        self.query_one("#outlook", Static).update(plain(campaign.outlook))

    def _catch_up(self, campaign: Campaign | None = None) -> None:
        """Shows this campaign, or the same one as before, as it is now stored."""
        wanted = campaign or self._campaign
        self._everyone = campaigns_in(gather_chronicle()[0])
        same = next((each for each in self._everyone if each.id == wanted.id), None)
        self._campaign = same or _shown_for(self._everyone, wanted.seats) or wanted
        self._fill()

    def _options(self) -> Iterable[Option]:
        for number in (*CHAPTERS, None):
            stages = self._campaign.chapter(number)
            if stages or number:
                empty = "" if stages else records_text("campaign.empty_chapter")
                heading = plain(self._column(chapter_title(number)), "bold $text-primary")
                yield Option(heading + plain(empty, "$foreground 60%"), disabled=True)
            yield from (Option(self._stage_line(stage), id=stage.id) for stage in stages)

    def _column(self, text: object) -> str:
        return padded(tr(text), min(42, self.app.size.width // 2)) + " "

    def _stage_line(self, stage: Stage) -> Content:
        upcoming = stage.mission is not None and stage.mission is self._campaign.next
        title = self._column(f"{'▶' if upcoming else ' '} {tr(stage.title)}")
        style = "$text-success" if stage.won else "$text-error" if stage.attempts else ""
        return plain(title) + plain(stage.record, style)

    def keys(self) -> Sequence[Key]:
        return [
            *[Key("p", say("key.next"), self.action_next)] * bool(self._campaign.next),
            Key("enter", say("key.details"), self.query_one(OptionList).action_select),
            Key("a", say("key.add"), self.action_add),
            Key("g", say("key.group"), self.action_group),
            *super().keys(),
        ]

    def action_next(self) -> None:
        if self.app.screen is self and (mission := self._campaign.next):
            play(host_of(self), self._campaign, mission)
        else:
            self.action_add()

    def action_add(self, stage: Stage | None = None) -> None:
        if self.app.screen is self:
            self.app.push_screen(_editor(self._campaign, stage), lambda _: self._catch_up())

    def action_group(self) -> None:
        if self.app.screen is self:
            show_group(host_of(self), self._campaign, self._everyone, self._catch_up)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        app, campaign = host_of(self), self._campaign
        stage = next((stage for stage in campaign.stages if stage.id == event.option_id), None)
        if stage is None or self.app.screen is not self:
            return
        items = []
        if stage.mission:
            items.append(
                MenuItem(say("play_with", group=campaign.group), partial(play, app, campaign, stage.mission))
            )
        elif stage.chapter:
            items.append(MenuItem(say("enter_it"), partial(self.call_later, self.action_add, stage)))
        if items:
            items += outcome_items(app, campaign, stage.id, self._catch_up)
        items += [
            MenuItem(_attempt_line(each), partial(show_result, app, each, self._catch_up))
            for each in reversed(stage.attempts)
        ]
        pick_action(app, stage.title, items, stage.record)


def _attempt_line(result: Result) -> object:
    outcome = say(f"attempt.{result.outcome}" + "_by_hand" * (not result.length), n=result.length)
    day = f"{result.updated.astimezone():%Y-%m-%d}"
    return Joined([day, outcome, ", ".join(result.labels), *result.notes[-1:]], "  ")
