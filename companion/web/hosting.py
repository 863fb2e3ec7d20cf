"""Puts a server, its socket and its lasting link together, for the command or for the dashboard."""

import asyncio
import socket
import threading
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import DamagedFileError
from companion.core.text import Joined
from companion.store.link import load_link, new_link
from companion.web import network, say
from companion.web.server import PhoneServer


class Hosting(NamedTuple):
    server: PhoneServer
    listener: socket.socket

    def links(self, addresses: list[network.Address]) -> dict[str, str]:
        """The link for each address, with the name of its network."""
        port = self.listener.getsockname()[1]
        return {self.server.link(address.ip, port): address.network for address in addresses}


_beside: list[Hosting] = []


def prepare(
    game: Path | None,
    lang: str,
    *,
    lan: bool,
    insist: bool = False,
    port: int | None = None,
    anew: bool = False,
) -> Hosting:
    """With no game named, it follows the computer's. `anew` shuts out whoever has the old link.

    `lang` and `insist` are the server's. Raises CompanionError.
    """
    try:
        stored = (None if anew else load_link()) or new_link()
    except DamagedFileError as error:
        raise DamagedFileError(Joined([error.message, say("mend_link")])) from error
    listener = network.listen(network.EVERY_INTERFACE if lan else network.LOOPBACK, port)
    return Hosting(PhoneServer(game, stored.token, lang, insist=insist, follow=game is None), listener)


def serve_beside(lang: str) -> dict[str, str]:
    """Serves the last used game on a thread that ends with the process, and gives the links."""
    addresses = network.lan_addresses()  # anew each time, as the computer may have joined another network
    if not _beside:
        _beside.append(hosting := prepare(None, lang, lan=True))
        threading.Thread(target=asyncio.run, args=[_serve(hosting)], name="phones", daemon=True).start()
    return _beside[0].links(addresses)


async def _serve(hosting: Hosting) -> None:
    async with hosting.server.serving(hosting.listener):
        await asyncio.Event().wait()
