"""The yardstick for the benchmark: one Static and a Footer."""

from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer, Static


class Bare(App[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("s", "count", "count")]
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("pressed 0 times")
        yield Footer()

    def action_count(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"pressed {self.presses} times")


Bare().run()
