"""Drives the real app as a player does."""

import contextlib
import time

from rich.cells import cell_len
from textual import events
from textual.errors import NoWidget
from textual.strip import Strip

from companion.tui.app import CompanionApp

PATIENCE_SECONDS = 10


def rows_of(screen):
    """The screen as text: each widget's visible part, painted from the back to the front."""
    placed = []
    for widget in screen.walk_children():
        with contextlib.suppress(NoWidget):
            if widget.visible:
                placed.append((screen.find_widget(widget), widget))
    rows = [Strip.blank(screen.size.width)] * screen.size.height
    for place, widget in sorted(placed, key=lambda pair: pair[0].order):
        seen = place.visible_region.intersection(screen.size.region)
        strips = widget.render_lines(seen.translate(-place.region.offset)) if seen.area else []
        for y, strip in zip(seen.line_range, strips, strict=False):
            middle = strip.adjust_cell_length(seen.width)
            rows[y] = Strip.join([rows[y].crop(0, seen.x), middle, rows[y].crop(seen.right)])
    return [row.text for row in rows]


async def settled(pilot):
    """Returns when every message has been handled, and has raised no further one."""
    app, calm, deadline = pilot.app, 0, time.monotonic() + 6 * PATIENCE_SECONDS
    while calm < 2 and app.is_running:
        assert time.monotonic() < deadline, f"{app.screen} never comes to rest"
        await pilot.pause(0)
        nodes = [app, *app.screen.walk_children(with_self=True)]
        calm = 0 if any(node.message_queue_size for node in nodes) or not app.screen.is_mounted else calm + 1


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
        await settled(self.pilot)

    async def until(self, condition, what=""):
        """For what a timer, a thread or another process brings about."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"Waited in vain for {what}:\n" + "\n".join(self.rows)
            await self.pilot.pause()

    @property
    def rows(self):
        return rows_of(self.app.screen)

    @property
    def text(self):
        """The screen on one line, so that wrapping does not matter."""
        return " ".join(" ".join(row.strip("│ ") for row in self.rows).split())

    async def sees(self, text):
        await self.until(lambda: text in self.text, repr(text))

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
