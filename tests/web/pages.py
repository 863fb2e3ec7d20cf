"""A phone's page played by a script: straight at its screen, or over HTTP as the real one is."""

import asyncio
import json
from concurrent.futures import Future
from uuid import uuid4

from companion.web.messages import Hello, Tap
from companion.web.phone import Phone
from companion.web.screen import PhoneScreen
from tests.web.serving import PATIENCE_SECONDS


class _Page:
    def __init__(self):
        self.parts, self.last, self.reply = {}, {}, None

    def __contains__(self, html):
        return any(html in part for part in self.parts.values())

    def take(self, update):
        self.last, self.reply = update, update["reply"] or self.reply
        self.parts |= update["parts"]
        return self

    def message(self, do, id="", **more):
        """As made on what the page shows now."""
        seat = more.get("seat", self.last["seat"])
        sight = {"game": self.last["game"], "entries": self.last["entries"], "seat": seat}
        return (
            {"do": do, "id": id, "seen": self.last["seen"].get(seat, 0), "once": uuid4().hex} | sight | more
        )

    @property
    def seats(self):
        return list(self.last["seen"])


def here_and_now(work):
    future = Future()
    future.set_result(work())
    return future


class DirectPage(_Page):
    """With no server and no threads."""

    def __init__(self, room, run=here_and_now, **hello):
        super().__init__()
        self.hello = hello
        self.phone = Phone(room, Hello(**hello), run, lambda: None)
        self.screen = PhoneScreen(self.phone)
        self.take(self.screen.update())

    def look(self):
        self.phone.room.tend()
        return self.take(self.screen.update())

    def deliver(self, message):
        return self.take(self.screen.update(Tap(**message))).look()

    def send(self, do, id="", **more):
        return self.deliver(self.message(do, id, **more))

    def on_page(self, do, control, text=""):
        """Presses a button of the open page, or fills a field of it."""
        return self.send(do, f"{self.phone.lobby.view.serial}:{control}", text=text)

    def reopened(self, room=None):
        """In a new tab, or after a restart: all that is left is what the browser stored."""
        kept = {key: value for key, value in self.hello.items() if key in ("languages", "columns")}
        return DirectPage(room or self.phone.room, holder=self.last["holder"], **kept)


class HttpPage(_Page):
    def __init__(self, client, link, tab=None):
        super().__init__()
        self.client, self._unread = client, b""
        self.address = f"{link.replace('/?', '/phone?')}&tab={tab or uuid4().hex}"

    async def open(self, query="", **options):
        self.stream = await self.client.get(f"{self.address}&{query}", raise_for_status=True, **options)
        return await self.until(lambda: True)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (self.last and condition()):
                while b"\n\n" not in self._unread:
                    chunk = await self.stream.content.readany()
                    assert chunk, "the stream has ended"
                    self._unread += chunk
                event, _, self._unread = self._unread.partition(b"\n\n")
                self.take(json.loads(event.removeprefix(b"data: ")))
        return self

    async def sees(self, html):
        return await self.until(lambda: html in self)

    async def post(self, do, id="", **more):
        """Gives the status, without waiting for the reply."""
        self.sent = self.message(do, id, **more)
        async with self.client.post(self.address, json=self.sent) as response:
            return response.status

    async def answered(self):
        return await self.until(lambda: self.reply and self.reply["once"] == self.sent["once"])

    async def send(self, do, id="", **more):
        self.reply = None
        assert await self.post(do, id, **more) == 204
        return await self.answered()
