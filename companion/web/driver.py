"""Textual's web driver, for an app that must not outlive its server."""

from typing import Any

from textual.app import App
from textual.drivers.web_driver import WebDriver


class SeatDriver(WebDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._seat_app = app

    def run_input_thread(self) -> None:
        """The input ends when the server lets the seat go, and also if the server is killed."""
        super().run_input_thread()
        if not self.exit_event.is_set():
            self._seat_app.call_later(self._seat_app.exit)
