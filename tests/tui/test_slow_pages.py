"""Slow work for a page never holds up a key, nor trips over a screen that has gone."""

import threading

import pytest

from companion.seat.pages.layout import Layout, Paragraph
from companion.seat.pages.page import Page
from tests.tui.driving import PATIENCE_SECONDS, driving


class Slow(Page):
    def load(self):
        self.may_end = threading.Event()

    def _answers(self):
        self.may_end.wait(PATIENCE_SECONDS)
        yield "the answer"

    def layout(self):
        return Layout("Slow", [Paragraph(self.desk.slow(self, self._answers) or "thinking")])


@pytest.mark.parametrize(("meanwhile", "seen"), [("close", "WAVE"), ("rebuild", "the answer")])
async def test_a_step_outlasts_its_screen(new_virus_game, meanwhile, seen):
    async with driving(new_virus_game()) as ui:
        page, lobby = Slow(ui.app.lobby.desk), ui.app.lobby
        ui.app.call_later(ui.app.follow_lobby, lobby.do(lambda desk: desk.open(page)))
        await ui.sees("thinking")
        if meanwhile == "close":
            await ui.press("escape")
        else:
            ui.app.call_later(ui.app.set_language, "hu")
            await ui.sees("vissza")
        page.may_end.set()
        await ui.app.workers.wait_for_complete()
        await ui.sees(seen)
