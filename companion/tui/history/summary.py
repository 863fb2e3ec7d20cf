"""How the game went, and what comes next."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from companion.core.errors import StoreError
from companion.core.text import Joined, Localized
from companion.library.campaign import Campaign, campaign_of, campaigns
from companion.library.charts import Row, summary_rows
from companion.library.missions import all_missions
from companion.library.summary import Summary, summarise
from companion.store.campaign import Result
from companion.table import Table
from companion.tui import say as app_text
from companion.tui.history import say
from companion.tui.history.campaign import enter_mission, play, show_campaign
from companion.tui.history.chart import Chart
from companion.tui.history.keeping import with_results
from companion.tui.host import Host, host_of
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.game import GameScreen
from companion.tui.translated import language, plain
from companion.tui.widgets.key_bar import Key
from companion.virus.setup import Seat

_TALLEST_BARS = 7
_LINES_BESIDE_BARS = 12


def show_summary(app: Host, table: Table) -> None:
    try:
        summary = summarise(table)
        last = table.journal.standing(1)
    except StoreError as error:
        return app.warn(error.message)
    ending = Localized(last[0].message) if last and summary.outcome else ""

    def show(results: list[Result]) -> None:
        campaign = None
        if results and summary.outcome and table.game.id == "virus":
            seats = [Seat(player.name, player.nickname) for player in table.state.players]
            campaign = campaign_of(campaigns(results, all_missions()), seats)
        app.push_screen(SummaryScreen(summary, ending, campaign))

    return show([]) if app.guest else with_results(app, show)


class SummaryScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "close", show=False, priority=True),
        # Not n, which ends a round: pressed once too often, it would start a game.
        Binding("p", "next", show=False),
        Binding("c", "campaign", show=False),
        Binding("u", "undo", show=False),
    ]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, summary: Summary, ending: object, campaign: Campaign | None) -> None:
        super().__init__(summary.title)
        self._summary = summary
        self._ending = ending
        self._campaign = campaign

    @property
    def _companion(self) -> Host:
        return host_of(self)

    def body(self) -> Iterable[Widget]:
        summary = self._summary
        style = {"won": "bold $text-success", "lost": "bold $text-error"}.get(summary.outcome or "", "")
        colours = {measure: colour for measure, (_, colour) in summary.measures.items()}
        ending = [Static(plain(self._ending, style))] if self._ending else []
        yield VerticalScroll(
            *ending, Static(plain(summary.caption, "$foreground 70%")), Chart(self._rows, colours)
        )
        if self._campaign:
            line = Joined([self._campaign.progress, self._campaign.outlook], " · ")
            yield Static(plain(line, "bold $text-accent"))

    def _rows(self, width: int) -> list[Row]:
        measures = len(next(iter(self._summary.series.values())))
        height = (min(self.app.size.height, 34) - _LINES_BESIDE_BARS) // measures
        return summary_rows(self._summary, language(), width, max(2, min(_TALLEST_BARS, height)))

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
                enter_mission(self._companion, self._campaign)

    def action_campaign(self) -> None:
        if self._campaign and self.app.screen is self:
            show_campaign(self._companion, self._campaign.seats)

    def action_undo(self) -> None:
        if self._summary.outcome and self.app.screen is self:
            self.finish(None)
            if isinstance(self.app.screen, GameScreen):
                self.app.screen.submit("undo")
