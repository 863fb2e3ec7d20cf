"""How the game went, and what comes next."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from companion.core.errors import StoreError
from companion.core.text import Joined, Localized
from companion.records.campaign import Campaign, campaign_with, campaigns_in
from companion.records.charts import Row, summary_rows
from companion.records.results import result_in
from companion.records.summary import Summary, summarise
from companion.store.campaign import Chronicle
from companion.table import Table
from companion.tui import say as app_text
from companion.tui.history import say
from companion.tui.history.campaign import enter_mission, play, show_campaign
from companion.tui.history.chart import Chart
from companion.tui.history.keeping import with_chronicle
from companion.tui.host import Host, host_of
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.game import GameScreen
from companion.tui.translated import language, plain
from companion.tui.widgets.key_bar import Key

_TALLEST_BARS = 7
_TALLEST_FRAME = 34
_FRAME_LINES = 3


def show_summary(app: Host, table: Table) -> None:
    try:
        summary = summarise(table)
        last = table.journal.standing(1)
    except StoreError as error:
        return app.warn(error.message)
    ending = Localized(last[0].message) if last and summary.outcome else ""

    def show(chronicle: Chronicle) -> None:
        result = result_in(chronicle, table)
        campaign = campaign_with(campaigns_in(chronicle), result.id) if result else None
        app.push_screen(SummaryScreen(summary, ending, campaign))

    if app.guest or not summary.outcome:
        app.push_screen(SummaryScreen(summary, ending, None))
    else:
        with_chronicle(app, show)
    return None


class SummaryScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "close", show=False, priority=True),
        # Not n, which ends a round: pressed once too often, it would start a game.
        Binding("p", "next", show=False),
        Binding("c", "campaign", show=False),
        Binding("u", "undo", show=False),
    ]
    FOLLOWS_PHONES = True
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, summary: Summary, ending: object, campaign: Campaign | None) -> None:
        super().__init__(summary.title)
        self._summary = summary
        self._ending = ending
        self._campaign = campaign

    @property
    def _companion(self) -> Host:
        return host_of(self)

    def _above(self) -> list[Content]:
        summary = self._summary
        style = {"won": "bold $text-success", "lost": "bold $text-error"}.get(summary.outcome or "", "")
        return [
            *([plain(self._ending, style)] if self._ending else []),
            *(plain(note, "italic") for note in summary.notes),
            plain(summary.caption, "$foreground 70%"),
        ]

    def _below(self) -> list[Content]:
        if campaign := self._campaign:
            return [plain(Joined([campaign.progress, campaign.outlook], " · "), "bold $text-accent")]
        return []

    def body(self) -> Iterable[Widget]:
        colours = {measure: colour for measure, (_, colour) in self._summary.measures.items()}
        yield VerticalScroll(*map(Static, self._above()), Chart(self._rows, colours))
        yield from map(Static, self._below())

    def _rows(self, width: int) -> list[Row]:
        """With the tallest bars that leave nothing to scroll to."""
        texts = (line for text in (*self._above(), *self._below()) for line in text.split())
        room = min(self.app.size.height, _TALLEST_FRAME) - _FRAME_LINES
        room -= sum(len(line.wrap(max(2, width))) for line in texts)
        charts = (
            summary_rows(self._summary, language(), width, bars) for bars in range(_TALLEST_BARS, 1, -1)
        )
        fitting = next((rows for rows in charts if len(rows) <= room), None)
        return fitting or summary_rows(self._summary, language(), width, 1)

    def keys(self) -> Sequence[Key]:
        keys = [Key("enter", app_text("key.back"), self.action_close)]
        if self._campaign:
            keys += [
                Key("p", say("key.next" if self._campaign.next else "key.add"), self.action_next),
                Key("c", say("key.campaign"), self.action_campaign),
            ]
        return keys + [Key("u", app_text("key.undo"), self.action_undo)] * bool(self._summary.outcome)

    def action_next(self) -> None:
        if self._campaign and self.app.screen is self:
            self.finish(None)
            if mission := self._campaign.next:
                play(self._companion, self._campaign, mission)
            else:
                self.app.call_later(enter_mission, self._companion, self._campaign)  # outlives this screen

    def action_campaign(self) -> None:
        if self._campaign and self.app.screen is self:
            show_campaign(self._companion, self._campaign.seats)

    def action_undo(self) -> None:
        if self._summary.outcome and self.app.screen is self:
            self.finish(None)
            if isinstance(self.app.screen, GameScreen):
                self.app.screen.submit("undo")
