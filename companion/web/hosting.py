"""Puts a server, its socket and its lasting link together, for the command or for the dashboard."""

import asyncio
import socket
import threading
from typing import NamedTuple

from companion.core.errors import DamagedFileError
from companion.core.text import Joined
from companion.store.link import load_link, new_link
from companion.table import Table
from companion.web import network, say
from companion.web.server import SeatServer

_beside: list[str] = []


class Hosting(NamedTuple):
    server: SeatServer
    listener: socket.socket
    link: str


def prepare(
    table: Table | None, lang: str, *, lan: bool, follow: bool, port: int | None = None, anew: bool = False
) -> Hosting:
    """`anew` shuts out whoever has the old link. Raises CompanionError."""
    address = network.lan_address() if lan else network.LOOPBACK
    try:
        stored = (None if anew else load_link()) or new_link()
    except DamagedFileError as error:
        raise DamagedFileError(Joined([error.message, say("mend_link")])) from error
    server = SeatServer(table, lang, token=stored.token, follow=follow)
    listener = network.listen(network.EVERY_INTERFACE if lan else network.LOOPBACK, port)
    return Hosting(server, listener, server.link(address, listener.getsockname()[1]))


def serve_beside(lang: str) -> str:
    """Serves the last used game on a thread that ends with the process, and gives the link."""
    if not _beside:
        hosting = prepare(None, lang, lan=True, follow=True)
        threading.Thread(target=asyncio.run, args=[_serve(hosting)], name="phones", daemon=True).start()
        _beside.append(hosting.link)
    return _beside[0]


async def _serve(hosting: Hosting) -> None:
    async with hosting.server.serving(hosting.listener):
        await asyncio.Event().wait()
