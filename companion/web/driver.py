"""Textual's web driver, for an app that must not outlive its server."""

from textual.drivers.web_driver import WebDriver
from textual.messages import ExitApp


class SeatDriver(WebDriver):
    def run_input_thread(self) -> None:
        """The input ends when the server lets the seat go, and also if the server is killed."""
        super().run_input_thread()
        if not self.exit_event.is_set():
            self._app.post_message(ExitApp())
