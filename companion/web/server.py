"""The web server. A page posts its messages, and gets its updates as server-sent events."""

import asyncio
import contextlib
import json
import signal
import socket
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from companion.web import say
from companion.web.guard import add_safety_headers, discreet_log, from_own_page, has_token
from companion.web.messages import Hello, Tap, first_language
from companion.web.pages import CONTENT_TYPES, STATIC_FILES, index_page, refusal_page
from companion.web.room import Room
from companion.web.visit import Visit, Workers

MAX_SCREENS = 8
MAX_MESSAGE_BYTES = 64 * 1024
_TEND_EVERY_SECONDS = 0.1


class PhoneServer:
    """`game` and `follow` are the room's.

    A phone starts in its browser's language, else in `lang`; with `insist`, always in `lang`.
    """

    def __init__(
        self, game: Path | None, token: str, lang: str, *, insist: bool = False, follow: bool = False
    ) -> None:
        self._token = token
        self._lang = lang
        self._insist = insist
        self._visits: dict[str, Visit] = {}
        self._workers: Workers | None = None
        self.room = Room(game, self._changed, follow=follow)

    def link(self, host: str, port: int) -> str:
        return f"http://{host}:{port}/?token={self._token}"

    @contextlib.asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        app = web.Application(middlewares=[self._guard], client_max_size=MAX_MESSAGE_BYTES)
        app.router.add_get("/", self._index)
        app.router.add_get("/phone", self._stream, allow_head=False)
        app.router.add_post("/phone", self._message)
        app.router.add_get("/static/{token}/{name}", self._static)
        app.on_response_prepare.append(add_safety_headers)
        runner = web.AppRunner(
            app, access_log=None, logger=discreet_log(), shutdown_timeout=1, handler_cancellation=True
        )
        await runner.setup()
        workers = self._workers = Workers()
        tending = asyncio.create_task(self._tend(workers))
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            tending.cancel()
            for visit in self._visits.values():
                visit.hang_up()
            await runner.cleanup()
            await asyncio.to_thread(workers.threads.shutdown)
            self._workers = None
            self.room.tend()

    async def serve_until_stopped(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):  # Windows has no `loop.add_signal_handler`
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with self.serving(listener):
            ready()
            await stop.wait()

    async def _tend(self, workers: Workers) -> None:
        while True:
            await workers.at_once(self.room.tend)
            await asyncio.sleep(_TEND_EVERY_SECONDS)

    def _changed(self) -> None:
        if self._workers:
            self._workers.loop.call_soon_threadsafe(self._wake_all)

    def _wake_all(self) -> None:
        for visit in self._visits.values():
            visit.wake()

    def _languages(self, request: web.Request) -> list[str]:
        browsers = [] if self._insist else request.headers.get("Accept-Language", "").split(",")
        return [request.query.get("lang", ""), *browsers, self._lang]

    def _refusal(self, request: web.Request, why: str, status: int) -> web.Response:
        """A page for whoever opened the link, and the bare words for a page's own request."""
        lang, words = first_language(self._languages(request)), say(f"refused.{why}", seats=MAX_SCREENS)
        if request.path == "/phone":
            return web.Response(status=status, text=words.render(lang))
        return web.Response(status=status, text=refusal_page(words, lang), content_type="text/html")

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not has_token(request, self._token):
            return self._refusal(request, "token", 403)
        if not from_own_page(request):
            return self._refusal(request, "origin", 403)
        return await handler(request)

    async def _index(self, request: web.Request) -> web.Response:
        lang = first_language(self._languages(request))
        page = index_page(f"/static/{self._token}", lang)
        return web.Response(text=page, content_type="text/html")

    async def _static(self, request: web.Request) -> web.Response:
        path = STATIC_FILES.get(request.match_info["name"])
        if path is None:
            raise web.HTTPNotFound
        # They are small, and a FileResponse would start threads that each keep a heap of their own.
        return web.Response(body=path.read_bytes(), headers={"Content-Type": CONTENT_TYPES[path.suffix]})

    def _is_full_for(self, tab: str) -> bool:
        """A tab that comes back takes over from its old connection, which may seem alive."""
        return sum(visit.connected for each, visit in self._visits.items() if each != tab) >= MAX_SCREENS

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        assert self._workers
        try:
            tab = request.query["tab"]
            hello = Hello.model_validate({**request.query, "languages": self._languages(request)})
        except (KeyError, ValidationError) as error:
            raise web.HTTPBadRequest from error
        if self._is_full_for(tab):
            return self._refusal(request, "full", 503)
        visit = self._visits.pop(tab, None) or Visit(self.room, hello, self._workers)
        for gone in [each for each, other in self._visits.items() if not other.connected][:-MAX_SCREENS]:
            del self._visits[gone]
        self._visits[tab] = visit  # last, as the first are let go when many have left
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with contextlib.suppress(ConnectionError):
            async with contextlib.aclosing(visit.updates(hello)) as updates:
                async for update in updates:
                    await stream.prepare(request)
                    await stream.write(f"data: {json.dumps(update)}\n\n".encode())
            if visit.connected:  # a browser's copy of a tab has the same id, and needs one of its own
                await stream.write(b"event: replaced\ndata:\n\n")
        return stream

    async def _message(self, request: web.Request) -> web.Response:
        """The reply comes with an update. A browser hides why a stream was refused, so that is told here."""
        try:
            tap = Tap.model_validate_json(await request.read())
        except ValidationError as error:
            raise web.HTTPBadRequest from error
        visit = self._visits.get(tab := request.query.get("tab", ""))
        if not (visit and visit.connected):
            return self._refusal(request, "full", 503) if self._is_full_for(tab) else web.Response(status=409)
        return web.Response(status=204 if visit.post(tap) else 429)
