"""The process behind a terminal page: textual-serve's AppService with no shell, no downloads, and a sure end.

The packets are those of Textual's web driver: D for data or M for meta, four bytes of length, the payload.
"""

import asyncio
import contextlib
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from itertools import count
from pathlib import Path

from aiohttp.web import WebSocketResponse
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from companion.web.seats import Place

EXIT_PATIENCE_SECONDS = 3.0
_GREETING = b"__GANGLION__\n"
_ESCAPE_SECONDS = 0.15  # longer than Textual waits for the rest of a sequence


class SeatProcess(AppService):
    def __init__(self, game: Path, place: Place, page: WebSocketResponse) -> None:
        super().__init__(
            "",
            write_bytes=page.send_bytes,
            write_str=page.send_str,
            close=self._close_input,
            download_manager=DownloadManager(),
        )
        # -P: a stray Python file in the current folder must not be imported.
        self._arguments = (sys.executable, "-P", "-m", "companion.web", str(game.absolute()), *place)
        self._app: Process | None = None
        self._relaying: asyncio.Task[None] | None = None
        self._nudging: asyncio.Task[None] | None = None

    @property
    def stdin(self) -> asyncio.StreamWriter:
        assert self._app and self._app.stdin
        return self._app.stdin

    async def start(self, width: int, height: int) -> None:
        environment = os.environ | {
            "TEXTUAL_DRIVER": "companion.web.driver:SeatDriver",
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            "TERM_PROGRAM": "textual",
            "COLUMNS": str(width),
            "ROWS": str(height),
            "LINES": str(height),
        }
        # In a session of its own, so that Ctrl-C reaches the server alone, which ends the seats in order.
        self._app = await asyncio.create_subprocess_exec(
            *self._arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True
        )
        self._relaying = asyncio.create_task(self.run())

    async def run(self) -> None:
        assert self._app and self._app.stdout and self._app.stderr
        complaints, _ = await asyncio.gather(self._app.stderr.read(), self._relay(self._app.stdout))
        print(complaints.decode(errors="replace"), end="")

    async def _relay(self, output: asyncio.StreamReader) -> None:
        with contextlib.suppress(asyncio.IncompleteReadError):
            await output.readuntil(_GREETING)
            while True:
                head = await output.readexactly(5)
                payload = await output.readexactly(int.from_bytes(head[1:]))
                if handle := {b"D": self.on_data, b"M": self.on_meta}.get(head[:1]):
                    await handle(payload)

    async def send_bytes(self, data: bytes) -> bool:
        if data.endswith(b"\x1b"):
            if self._nudging:
                self._nudging.cancel()
            self._nudging = asyncio.create_task(self._nudge())
        return bool(data) and await super().send_bytes(data)  # the driver takes no data for the end of input

    async def _nudge(self) -> None:
        """On Windows the driver sees that an escape stood alone only when another packet wakes it."""
        for doubling in count():  # a busy app may read the escape and the first nudges together
            await asyncio.sleep(_ESCAPE_SECONDS * 2**doubling)
            await self.send_meta({"type": "nudge"})

    async def on_data(self, payload: bytes) -> None:
        # Read on when the page has gone, or the app would block on a full pipe instead of ending.
        with contextlib.suppress(ConnectionError):
            await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        """An app's requests to deliver a file or open an address go no further than this."""
        meta = json.loads(data)
        if meta["type"] == "exit":
            await self._close_input()
        elif meta["type"] == "place":
            with contextlib.suppress(ConnectionError):
                await self.remote_write_str(json.dumps(["place", meta["place"]]))

    async def _close_input(self) -> None:
        if self._nudging:
            self._nudging.cancel()
        self.stdin.close()

    async def ended(self) -> None:
        """Returns when the app has nothing more to show."""
        if self._relaying:
            await asyncio.wait([self._relaying])

    async def stop(self) -> None:
        """The process is gone when this returns, even if it hung."""
        if not (self._app and self._relaying):
            return
        await self._close_input()
        exited = asyncio.create_task(self._app.wait())
        await asyncio.wait([self._relaying, exited], timeout=EXIT_PATIENCE_SECONDS)
        if self._app.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                self._app.kill()
        self._relaying.cancel()
        await self.ended()
        await self._app.communicate()  # a pipe that nobody empties would keep `wait` waiting
        await exited
