"""The socket to listen on, and the address at which phones can reach it."""

import contextlib
import errno
import ipaddress
import socket

from companion.core.errors import InputError, StoreError
from companion.store.link import Link, load_link, save_link
from companion.web import say

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
USUAL_PORT = 8000

# An address reserved for examples finds the default route. A network with no internet may have none,
# so the usual ranges of home routers and hotspots follow.
_ROUTE_PROBES = ("192.0.2.1", "192.168.0.2", "192.168.1.2", "192.168.137.2", "10.0.0.2", "10.42.0.2")


def listen(host: str, port: int | None) -> socket.socket:
    """With no port given, the usual one or else a spare. Raises CompanionError."""
    if port is None:
        with contextlib.suppress(OSError):
            return socket.create_server((host, USUAL_PORT))
        if link := load_link():
            return _listen_on_spare(host, link)
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        raise InputError(say("port.busy" if busy else "port.refused", port=port or 0)) from error


def _listen_on_spare(host: str, link: Link) -> socket.socket:
    """The same one as last time if it can be, so that the link still leads here."""
    try:
        listener = listen(host, link.spare_port)
    except InputError:
        listener = listen(host, 0)
    with contextlib.suppress(StoreError):
        save_link(link._replace(spare_port=listener.getsockname()[1]))
    return listener


def lan_address() -> str:
    """Connecting a UDP socket only consults the routing table: nothing is sent. Raises InputError."""
    for target in _ROUTE_PROBES:
        with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((target, 9))
            address = ipaddress.ip_address(probe.getsockname()[0])
            if not (address.is_loopback or address.is_unspecified):
                return str(address)
    raise InputError(say("no_network"))
