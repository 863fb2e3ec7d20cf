"""A group's campaign: the five chapters, how each mission went, and the next one to play."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from companion.core.text import Joined
from companion.library import say as library_text
from companion.library.campaign import CHAPTERS, Campaign, Stage, campaign_of, campaigns, chapter_title
from companion.library.charts import padded
from companion.library.mission_form import blank_mission
from companion.library.missions import all_missions
from companion.store.campaign import Result
from companion.tui.history import say
from companion.tui.history.files import attempt
from companion.tui.history.keeping import with_results
from companion.tui.host import Host, host_of
from companion.tui.missions.editor import MissionEditor
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.picker import MenuItem, pick_action
from companion.tui.translated import plain, tr
from companion.tui.widgets.key_bar import Key
from companion.virus.mission import Mission
from companion.virus.setup import Seat


def show_campaign(app: Host, seats: Sequence[Seat] = ()) -> None:
    """Of the group in these seats, else of the one that played last."""

    def show(results: list[Result]) -> None:
        if found := campaigns(results, all_missions()):
            app.push_screen(CampaignScreen(found, campaign_of(found, seats) or found[0]))
        else:
            app.show_page(say("menu.campaign"), library_text("campaign.none"))

    with_results(app, show)


def play(app: Host, campaign: Campaign, mission: Mission) -> None:
    attempt(app, lambda: app.start_game("virus", campaign.start(mission)))


def enter_mission(app: Host, campaign: Campaign, stage: Stage | None = None) -> None:
    """Opens the editor, and then the campaign with the mission in it."""
    begun = blank_mission(stage.id, stage.name) if stage else None
    app.push_screen(MissionEditor(begun, seats=campaign.seats), lambda _: show_campaign(app, campaign.seats))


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
        super().__init__(Joined([say("menu.campaign"), campaign.group, campaign.progress], " · "))
        self._everyone = everyone
        self._campaign = campaign
        self._stages = {stage.id: stage for stage in campaign.stages}

    @property
    def _companion(self) -> Host:
        return host_of(self)

    def body(self) -> Iterable[Widget]:
        options = OptionList(*self._options(), compact=True)
        upcoming = self._campaign.next
        options.highlighted = options.get_option_index(upcoming.id) if upcoming else 1
        yield options
        yield Static(plain(self._campaign.unknown), id="unknown")
        yield Static(plain(self._campaign.outlook), id="outlook")

    def _options(self) -> Iterable[Option]:
        for number in (*CHAPTERS, None):
            stages = self._campaign.chapter(number)
            if stages or number:
                empty = "" if stages else library_text("campaign.empty_chapter")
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
            *[Key("g", say("key.group"), self.action_group)] * (len(self._everyone) > 1),
            *super().keys(),
        ]

    def action_next(self) -> None:
        if self.app.screen is self and (mission := self._campaign.next):
            play(self._companion, self._campaign, mission)
        else:
            self.action_add()

    def action_add(self, stage: Stage | None = None) -> None:
        if self.app.screen is self:
            self.finish(None)
            enter_mission(self._companion, self._campaign, stage)

    def action_group(self) -> None:
        def switch(campaign: Campaign) -> None:
            self.app.switch_screen(CampaignScreen(self._everyone, campaign))

        items = [
            MenuItem(Joined([each.group, each.progress], " · "), partial(self.call_later, switch, each))
            for each in self._everyone
        ]
        pick_action(self._companion, say("groups"), items)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        stage = self._stages[event.option_id or ""]
        if stage.mission:
            label = say("play_with", group=self._campaign.group)
            items = [MenuItem(label, partial(play, self._companion, self._campaign, stage.mission))]
        elif stage.chapter:
            items = [MenuItem(say("enter_it"), partial(self.call_later, self.action_add, stage))]
        else:
            items = []
        items += [
            MenuItem(_attempt_line(each), partial(self._reopen, each)) for each in reversed(stage.attempts)
        ]
        pick_action(self._companion, stage.title, items, stage.record)

    def _reopen(self, result: Result) -> None:
        if os.path.isfile(result.file):  # noqa: PTH113
            self._companion.open_game(Path(result.file))
        else:
            self._companion.inform(say("game_gone"))


def _attempt_line(result: Result) -> object:
    outcome = say(f"attempt.{result.outcome}", n=result.length)
    return Joined([f"{result.updated.astimezone():%Y-%m-%d}", outcome, ", ".join(result.characters)], "  ")
