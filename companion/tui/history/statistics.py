"""Win rates across every finished game."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from companion.records import say as records_text
from companion.records.charts import statistics_rows
from companion.records.statistics import csv_file, win_rates
from companion.store.files import create_file
from companion.store.results import Result
from companion.tui.history import say
from companion.tui.history.chart import Chart
from companion.tui.history.keeping import with_results
from companion.tui.host import Host, host_of
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.files import export_to
from companion.tui.translated import language, plain
from companion.tui.widgets.key_bar import Key


def show_statistics(app: Host) -> None:
    with_results(app, lambda results: app.push_screen(StatisticsScreen(results)))


class StatisticsScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("e", "export", show=False)]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, results: list[Result]) -> None:
        super().__init__(say("menu.statistics"))
        self._results = results
        self._rates = win_rates(results)

    def body(self) -> Iterable[Widget]:
        if self._rates:
            yield VerticalScroll(Chart(lambda width: statistics_rows(self._rates, language(), width)))
        else:
            yield VerticalScroll(Static(plain(records_text("statistics.none"))))

    def keys(self) -> Sequence[Key]:
        return [Key("e", say("key.csv"), self.action_export), *super().keys()]

    def action_export(self) -> None:
        app = host_of(self)
        export_to(
            app,
            say("key.csv"),
            "games.csv",
            lambda path: create_file(path, csv_file(self._results, app.lang)),
        )
