"""The first screen of the dashboard in a browser: whose is it?"""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from companion.core.text import Text
from companion.tui.translated import plain
from companion.web import say
from companion.web.seats import Seat


class SeatButton(Static, can_focus=True):
    def __init__(self, seat: Seat, sit: Callable[[], None]) -> None:
        super().__init__(plain(seat.label))
        self._sit = sit

    def on_click(self) -> None:
        self._sit()

    def key_enter(self) -> None:
        self._sit()


class SeatPicker(Screen[None]):
    DEFAULT_CSS = """
    SeatPicker { align-horizontal: center; }
    SeatPicker VerticalScroll { max-width: 50; padding: 1 1 0 1; scrollbar-size-vertical: 1; }
    SeatPicker Static { text-align: center; }
    SeatPicker #question { margin: 1 0; text-style: bold; color: $text-accent; }
    SeatPicker #hint { color: $text-muted; }
    SeatPicker SeatButton {
        height: 3; margin-bottom: 1; content-align: center middle; text-style: bold; background: $primary 35%;
    }
    SeatPicker SeatButton:focus { text-style: bold reverse; }
    """

    def __init__(self, game_title: Text, seats: Sequence[Seat], sit: Callable[[Seat], None]) -> None:
        super().__init__()
        self._game_title = game_title
        self._seats = seats
        self._sit = sit

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Static(plain(self._game_title))
            yield Static(plain(say("seat.question")), id="question")
            for seat in self._seats:
                yield SeatButton(seat, partial(self._pick, seat))
            yield Static(plain(say("seat.own_moves")), id="hint")

    def _pick(self, seat: Seat) -> None:
        if self.app.screen is self:  # a double tap picks once
            self._sit(seat)

    def on_key(self, event: events.Key) -> None:
        numbered = {str(number): seat for number, seat in enumerate(self._seats, 1)}
        if event.key in numbered:
            self._pick(numbered[event.key])
        elif event.key == "down":
            self.focus_next()
        elif event.key == "up":
            self.focus_previous()
