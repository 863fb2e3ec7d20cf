"""The web server: its three routes, and the count of seats."""

import asyncio
import contextlib
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Hashable, Iterable

from aiohttp import web
from aiohttp.typedefs import Handler

from companion.core.text import LANGUAGES
from companion.table import Table
from companion.tui.themes import DARK, LIGHT
from companion.web import say
from companion.web.guard import (
    add_safety_headers,
    discreet_log,
    from_own_page,
    has_token,
    new_token,
    query_of,
)
from companion.web.pages import CONTENT_TYPES, STATIC_FILES, index_page
from companion.web.seats import Place, seats_at
from companion.web.visit import Farewell, Visit, screen_size

MAX_SEATS = 8


class SeatServer:
    def __init__(self, table: Table, lang: str) -> None:
        """Takes what it needs from the table, which may then be closed."""
        self.token = new_token()
        self._game = table.path
        self._seat_ids = [seat.id for seat in seats_at(table)]
        self._lang = lang
        self._visits: dict[Hashable, Visit] = {}
        self._stopping = False

    def link(self, host: str, port: int) -> str:
        return f"http://{host}:{port}/?token={self.token}"

    @contextlib.asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """No seat's process is left when this ends."""
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/", self._index)
        app.router.add_get("/ws", self._websocket)
        app.router.add_get("/static/{token}/{name}", self._static)
        app.on_response_prepare.append(add_safety_headers)
        runner = web.AppRunner(app, access_log=None, logger=discreet_log(), shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            self._stopping = True
            await asyncio.gather(*(visit.dismiss(Farewell.COME_BACK) for visit in self._visits.values()))
            await runner.cleanup()

    async def serve_until_stopped(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):  # Windows has no `loop.add_signal_handler`
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        with contextlib.ExitStack() as redirection:
            async with self.serving(listener):
                ready()
                # textual-serve prints a seat's errors on standard output, which is for the link alone.
                redirection.enter_context(contextlib.redirect_stdout(sys.stderr))
                await stop.wait()

    def _place(self, request: web.Request) -> Place:
        """Only words that the server knew beforehand; nothing else of a request reaches a process."""
        query = query_of(request)

        def known(key: str, choices: Iterable[str], default: str = "") -> str:
            return next((choice for choice in choices if choice == query.get(key)), default)

        return Place(
            known("seat", self._seat_ids),
            known("lang", LANGUAGES, self._lang),
            known("theme", (DARK.name, LIGHT.name)),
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

    async def _static(self, request: web.Request) -> web.FileResponse:
        path = STATIC_FILES.get(request.match_info["name"])
        if path is None:
            raise web.HTTPNotFound
        headers = {"Content-Type": CONTENT_TYPES[path.suffix], "Cache-Control": "private, no-cache"}
        return web.FileResponse(path, headers=headers)

    async def _websocket(self, request: web.Request) -> web.StreamResponse:
        """A browser hides why a websocket was refused, so the page asks again with a plain request."""
        query, place = query_of(request), self._place(request)
        # A tab that comes back takes over from its old connection, which may not be known dead yet.
        tab = query.get("tab") or object()
        if self._stopping:
            raise web.HTTPServiceUnavailable(text=say("page.lost").render(place.lang))
        if tab not in self._visits and len(self._visits) >= MAX_SEATS:
            raise web.HTTPServiceUnavailable(text=say("refused.full", seats=MAX_SEATS).render(place.lang))
        if not web.WebSocketResponse().can_prepare(request):
            return web.Response(status=204)
        earlier = self._visits.get(tab)
        size = screen_size(query.get("width"), query.get("height"))
        visit = self._visits[tab] = Visit(self._game, place, size)
        try:
            return await visit.run(request, replaces=earlier)
        finally:
            if self._visits.get(tab) is visit:
                del self._visits[tab]
