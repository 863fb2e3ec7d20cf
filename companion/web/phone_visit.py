"""A phone's stay on one websocket: taps come in, and the parts of its screen that changed go out."""

import asyncio
import contextlib
from enum import IntEnum
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from companion.core.text import render
from companion.web.phone import Phone, Tap
from companion.web.screen import Screen

HEARTBEAT_SECONDS = 10.0
CLOSE_PATIENCE_SECONDS = 1.0
MAX_MESSAGE_BYTES = 64 * 1024
MESSAGES_A_SECOND = 50


class Farewell(IntEnum):
    COME_BACK = WSCloseCode.GOING_AWAY
    REPLACED = 4000


class PhoneVisit:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._page = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, max_msg_size=MAX_MESSAGE_BYTES, compress=False
        )
        self._dismissed: asyncio.Future[Farewell] = asyncio.get_running_loop().create_future()
        self._over = asyncio.Event()
        self._answered = 0

    async def dismiss(self, why: Farewell) -> None:
        if not self._dismissed.done():
            self._dismissed.set_result(why)
        await self._over.wait()

    async def run(self, request: web.Request, replaces: "PhoneVisit | None") -> web.WebSocketResponse:
        try:
            if replaces:
                await replaces.dismiss(Farewell.REPLACED)
            with contextlib.suppress(ConnectionError):
                await self._page.prepare(request)
                await self._stay()
        finally:
            self._over.set()
        return self._page

    async def _stay(self) -> None:
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._push())]
        endings: list[asyncio.Future[Any]] = [*tasks, self._dismissed]
        try:
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        self._over.set()  # its successor need not wait for a goodbye
        why = self._dismissed.result() if self._dismissed.done() else Farewell.COME_BACK
        with contextlib.suppress(TimeoutError):  # a sleeping phone does not answer
            await asyncio.wait_for(self._page.close(code=why), CLOSE_PATIENCE_SECONDS)
        for each in done:
            each.result()

    async def _listen(self) -> None:
        async for message in self._page:
            tap = _read(message.data) if message.type is WSMsgType.TEXT else None
            if tap and tap.do == "saw":  # the one message that gets no answer
                self._phone.saw(tap.seen)
            else:
                if tap:
                    await self._phone.obey(tap)
                self._answered += 1
                self._phone.changed.set()
            await asyncio.sleep(1 / MESSAGES_A_SECOND)

    async def _push(self) -> None:
        """Nothing piles up for a slow phone: when it can take more, it gets the screen as it is then."""
        phone, screen = self._phone, Screen(self._phone)
        sent: dict[str, str] = {}
        while True:
            phone.changed.clear()
            phone.catch_up()
            parts, seat = screen.parts(), phone.seat
            update = {
                "answered": self._answered,
                "seen": seat.view().seq if seat else 0,
                "entries": seat.table.seq if seat else 0,
                "game": seat.table.game.id if seat else "",
                "place": phone.place._asdict(),
                "remark": render(phone.remark, phone.place.lang),
                "parts": {name: html for name, html in parts.items() if html != sent.get(name)},
            }
            sent = parts
            await self._page.send_json(update)
            await phone.changed.wait()


def _read(message: str) -> Tap | None:
    try:
        return Tap.model_validate_json(message)
    except ValidationError:
        return None
