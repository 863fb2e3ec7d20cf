"""The web server: its routes, and the count of screens."""

import asyncio
import contextlib
import signal
import socket
from collections.abc import AsyncIterator, Callable, Hashable, Iterable

from aiohttp import web
from aiohttp.typedefs import Handler

from companion.core.text import LANGUAGES
from companion.table import Table
from companion.web import say
from companion.web.guard import (
    add_safety_headers,
    discreet_log,
    from_own_page,
    has_token,
    new_token,
)
from companion.web.pages import CONTENT_TYPES, STATIC_FILES, index_page
from companion.web.phone import Phone
from companion.web.phone_visit import Farewell, PhoneVisit
from companion.web.room import Room
from companion.web.seats import THEMES, Place, seats_at

MAX_SEATS = 8


class SeatServer:
    def __init__(
        self, table: Table | None, lang: str, *, token: str | None = None, follow: bool = False
    ) -> None:
        """The table may be closed afterwards; with none, phones get set-up. `follow` is the room's."""
        self.token = token or new_token()
        self._room = Room(table.path if table else None, self._changed, follow=follow)
        self._lang = lang
        self._visits: dict[Hashable, PhoneVisit] = {}
        self._phones: dict[Hashable, Phone] = {}
        self._stopping = False

    def link(self, host: str, port: int) -> str:
        return f"http://{host}:{port}/?token={self.token}"

    @contextlib.asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/", self._index)
        app.router.add_get("/phone", self._phone_socket)
        app.router.add_get("/static/{token}/{name}", self._static)
        app.on_response_prepare.append(add_safety_headers)
        runner = web.AppRunner(app, access_log=None, logger=discreet_log(), shutdown_timeout=1)
        await runner.setup()
        await self._room.open()
        watching = asyncio.create_task(self._room.watch())
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            self._stopping = True
            watching.cancel()
            visits = list(self._visits.values())
            await asyncio.gather(*(visit.dismiss(Farewell.COME_BACK) for visit in visits))
            await runner.cleanup()
            for phone in self._phones.values():
                phone.leave()
            await self._room.close()

    async def serve_until_stopped(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):  # Windows has no `loop.add_signal_handler`
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with self.serving(listener):
            ready()
            await stop.wait()

    def _changed(self) -> None:
        for phone in self._phones.values():
            phone.changed.set()

    def _place(self, request: web.Request) -> Place:
        """Only words that the server knew beforehand; nothing else of a request reaches a process."""
        query, table = request.query, self._room.table

        def known(key: str, choices: Iterable[str], default: str = "") -> str:
            return next((choice for choice in choices if choice == query.get(key)), default)

        return Place(
            known("seat", [seat.id for seat in seats_at(table)] if table else ()),
            known("lang", LANGUAGES, self._lang),
            known("theme", THEMES),
        )

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        lang = self._place(request).lang
        if not has_token(request, self.token):
            raise web.HTTPForbidden(text=say("refused.token").render(lang))
        if not from_own_page(request):
            raise web.HTTPForbidden(text=say("refused.origin").render(lang))
        return await handler(request)

    async def _index(self, request: web.Request) -> web.Response:
        page = index_page(request.host, self.token, self._place(request).lang)
        return web.Response(text=page, content_type="text/html")

    async def _static(self, request: web.Request) -> web.Response:
        path = STATIC_FILES.get(request.match_info["name"])
        if path is None:
            raise web.HTTPNotFound
        # They are small, and a FileResponse would start threads that each keep a heap of their own.
        return web.Response(body=path.read_bytes(), headers={"Content-Type": CONTENT_TYPES[path.suffix]})

    def _admit(self, request: web.Request, present: Iterable[Hashable]) -> Hashable:
        """The page's tab. One that comes back takes over from its old connection, which may seem alive.

        A browser hides why a websocket was refused, so the page asks again with a plain request.
        """
        tab, lang = request.query.get("tab") or object(), self._place(request).lang
        if self._stopping:
            raise web.HTTPServiceUnavailable(text=say("page.lost").render(lang))
        if tab not in present and len(self._visits) >= MAX_SEATS:
            raise web.HTTPServiceUnavailable(text=say("refused.full", seats=MAX_SEATS).render(lang))
        if not web.WebSocketResponse().can_prepare(request):
            raise web.HTTPNoContent
        return tab

    async def _phone_socket(self, request: web.Request) -> web.StreamResponse:
        tab = self._admit(request, self._visits)
        place = self._place(request)._replace(seat=request.query.get("seat", ""))
        phone = self._phones.pop(tab) if tab in self._phones else Phone(self._room, place)
        self._phones[tab] = phone  # last, as the first are let go when many have left
        phone.go_to(place)
        earlier = self._visits.get(tab)
        visit = self._visits[tab] = PhoneVisit(phone)
        for gone in [each for each in self._phones if each not in self._visits][:-MAX_SEATS]:
            self._phones.pop(gone).leave()
        try:
            return await visit.run(request, replaces=earlier)
        finally:
            if self._visits.get(tab) is visit:
                del self._visits[tab]
