"""The dashboard as a browser gets it: a guest that picks a seat, and tells its page what to remember."""

import json
import os
import sys
from pathlib import Path

from textual_serve.app_service import AppService

from companion.table import Table
from companion.tui.app import CompanionApp
from companion.web.seat_picker import SeatPicker
from companion.web.seats import Place, Seat, seats_at


class SeatApp(CompanionApp):
    CSS_PATH = f"../tui/{CompanionApp.CSS_PATH}"  # Textual looks beside the subclass
    ALLOW_SELECT = False  # two quick taps are two moves, not a selection

    def __init__(self, game: Path, place: Place) -> None:
        """Raises StoreError."""
        super().__init__(game, lang=place.lang, guest=True)
        with Table(game, guest=True) as table:
            self._seats = seats_at(table)
            self._game_title = table.game.title(table.state)
        self._game = game
        self.scroll_sensitivity_y = 1.0  # a browser sends many small wheel steps
        only_one = len(self._seats) == 1
        self._taken = next((seat for seat in self._seats if only_one or seat.id == place.seat), None)
        if place.theme in self.available_themes:
            self.theme = place.theme

    @property
    def place(self) -> Place:
        return Place(self._taken.id if self._taken else "", self.lang, self.theme)

    def open_game(self, path: Path) -> None:
        if self._taken:
            self.seat = self._taken.name
            super().open_game(path)
        else:
            self.show_table()

    def show_table(self) -> None:
        """With no game open the dashboard would offer set-up, which makes files."""
        if self.table:
            super().show_table()
        else:
            self._show(SeatPicker(self._game_title, self._seats, self._sit))
        self.call_after_refresh(self._tell_page)

    def _sit(self, seat: Seat) -> None:
        self._taken = seat
        self.open_game(self._game)

    def switch_theme(self) -> None:
        super().switch_theme()
        self._tell_page()

    def _tell_page(self) -> None:
        if self.is_web and sys.__stdout__:
            meta = json.dumps({"type": "place", "place": self.place._asdict()})
            os.write(sys.__stdout__.fileno(), AppService.encode_packet(b"M", meta.encode()))
