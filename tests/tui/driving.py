"""Drives the real app as a player does."""

import contextlib

from rich.cells import cell_len
from textual import events

from companion.tui.app import CompanionApp


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    def _send(self, key):
        self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def press(self, keys):
        """Space-separated. Letters are sent with no wait between them, as a quick typist would."""
        for key in keys.split():
            if len(key) > 1:
                await self.settle()
            self._send(key)
            if len(key) > 1:
                await self.settle()
        await self.settle()

    async def type(self, text):
        for character in text:
            self.app.post_message(events.Key("space" if character == " " else character, character))
        await self.settle()

    async def burst(self, keys):
        """Space-separated, and all at once, as after a stall of the line or the machine."""
        for key in keys.split():
            self._send(key)
        await self.settle()

    async def line(self, text):
        await self.type(f":{text}")
        await self.press("enter")

    async def settle(self):
        await self.pilot.pause(0.01)
        await self.pilot.pause(0.01)

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        """The screen on one line, so that wrapping does not matter."""
        return " ".join(" ".join(row.strip("│ ") for row in self.rows).split())

    async def sees(self, text):
        for _ in range(300):
            if text in self.text:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"{text!r} is not on the screen:\n" + "\n".join(self.rows))

    async def click(self, text, *, last=False):
        await self.sees(text)
        places = [(cell_len(row[: row.index(text)]), y) for y, row in enumerate(self.rows) if text in row]
        await self.pilot.click(offset=places[-last])
        await self.settle()

    def player(self, index=0):
        return self.app.table.state.players[index]


@contextlib.asynccontextmanager
async def driving(game=None, size=(80, 24), **options):
    async with CompanionApp(game, **options).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
