"""A terminal page's stay: its websocket joined to its process, until either ends or it is dismissed."""

import asyncio
import contextlib
import json
from enum import IntEnum
from pathlib import Path
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from companion.web.seat_process import SeatProcess
from companion.web.seats import Place

HEARTBEAT_SECONDS = 10.0
CLOSE_PATIENCE_SECONDS = 1.0
MAX_MESSAGE_BYTES = 64 * 1024
MAX_COLUMNS, MAX_ROWS = 400, 200
_MESSAGES_A_SECOND = 500  # a mouse that moves sends many


class Farewell(IntEnum):
    """The websocket's close code. After the last two, the page waits for a tap before it comes back."""

    COME_BACK = WSCloseCode.GOING_AWAY
    REPLACED = 4000
    APP_ENDED = 4001


def screen_size(width: object, height: object) -> tuple[int, int]:
    """Whatever a page claims, a size that can be drawn."""

    def within(claimed: object, usual: int, most: int) -> int:
        try:
            return min(max(int(str(claimed)), 10), most)
        except ValueError:
            return usual

    return within(width, 80, MAX_COLUMNS), within(height, 24, MAX_ROWS)


class Visit:
    def __init__(self, game: Path, place: Place, size: tuple[int, int]) -> None:
        self._size = size
        self._page = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=MAX_MESSAGE_BYTES)
        self._process = SeatProcess(game, place, self._page)
        self._dismissed: asyncio.Future[Farewell] = asyncio.get_running_loop().create_future()
        self._over = asyncio.Event()

    async def dismiss(self, why: Farewell) -> None:
        """Returns when the process is gone."""
        if not self._dismissed.done():
            self._dismissed.set_result(why)
        await self._over.wait()

    async def run(self, request: web.Request, replaces: "Visit | None") -> web.WebSocketResponse:
        try:
            if replaces:
                await replaces.dismiss(Farewell.REPLACED)
            await self._page.prepare(request)
            if not self._dismissed.done():
                await self._relay()
        except ConnectionError:  # gone before the handshake was over
            return self._page
        finally:
            await self._process.stop()
            self._over.set()
        return self._page

    async def _relay(self) -> None:
        await self._process.start(*self._size)
        listening = asyncio.create_task(self._listen())
        playing = asyncio.create_task(self._process.ended())
        endings: list[asyncio.Future[Any]] = [listening, playing, self._dismissed]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        why = Farewell.APP_ENDED if playing.done() else Farewell.COME_BACK
        if self._dismissed.done():
            why = self._dismissed.result()
        with contextlib.suppress(TimeoutError):  # a sleeping phone does not answer
            await asyncio.wait_for(self._page.close(code=why), CLOSE_PATIENCE_SECONDS)
        listening.cancel()
        playing.cancel()

    async def _listen(self) -> None:
        with contextlib.suppress(ConnectionError):
            async for message in self._page:
                if message.type is WSMsgType.TEXT:
                    await self._obey(message.data)
                await asyncio.sleep(1 / _MESSAGES_A_SECOND)

    async def _obey(self, message: str) -> None:
        """textual-serve's messages. Anything else is dropped."""
        try:
            envelope = json.loads(message)
        except (ValueError, RecursionError):
            return
        match envelope:
            case ["stdin", str(keys)]:
                await self._process.send_bytes(keys.encode(errors="replace"))
            case ["resize", {"width": width, "height": height}]:
                await self._process.set_terminal_size(*screen_size(width, height))
            case ["ping", str() | int() | float() as echo]:
                await self._page.send_json(["pong", echo])
            case ["focus"]:
                await self._process.focus()
            case ["blur"]:
                await self._process.blur()
