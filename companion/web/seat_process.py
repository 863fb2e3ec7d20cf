"""The process behind one page: textual-serve's AppService with no shell, no downloads, and a sure end."""

import asyncio
import contextlib
import json
import sys
from asyncio.subprocess import PIPE, Process
from pathlib import Path

from aiohttp.web import WebSocketResponse
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from companion.web.seats import Place

EXIT_PATIENCE_SECONDS = 3.0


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

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        environment = self._build_environment(width, height)
        environment |= {"TEXTUAL_DRIVER": "companion.web.driver:SeatDriver", "LINES": str(height)}
        # In a session of its own, so that Ctrl-C reaches the server alone, which ends the seats in order.
        self._process = await asyncio.create_subprocess_exec(
            *self._arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True
        )
        self._stdin = self._process.stdin
        return self._process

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
        self.stdin.close()

    async def ended(self) -> None:
        """Returns when the app has nothing more to show."""
        if self._task:
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        """The process is gone when this returns, even if it hung."""
        if not (self._process and self._task):
            return
        await self._close_input()
        exited = asyncio.create_task(self._process.wait())
        await asyncio.wait([self._task, exited], timeout=EXIT_PATIENCE_SECONDS)
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
        self._task.cancel()
        await self.ended()
        await self._process.communicate()  # a pipe that nobody empties would keep `wait` waiting
        await exited
