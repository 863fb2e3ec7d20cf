"""The socket to listen on, and the addresses at which phones can reach it."""

import contextlib
import errno
import ipaddress
import re
import socket
from typing import NamedTuple

import ifaddr

from companion.core.errors import InputError, StoreError
from companion.store.link import Link, load_link, save_link
from companion.web import say

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
USUAL_PORT = 8000

_VIRTUAL_ADAPTER = re.compile(r"^(br-|docker|ppp|tap|u?tun|veth|virbr|wg|zt)|vbox|virtual|vmnet|vpn", re.I)


class Address(NamedTuple):
    ip: str
    network: str
    """The adapter's name, as the system shows it."""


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


def lan_addresses() -> list[Address]:
    """This computer's IPv4 addresses, the likeliest to be on the phones' Wi-Fi first. Raises InputError."""
    found = [
        Address(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "0."))
    ]
    # Windows keeps a self-assigned address on every adapter that is not connected.
    assigned = [address for address in found if not ipaddress.ip_address(address.ip).is_link_local]
    if not found:
        raise InputError(say("no_network"))
    return sorted(assigned or found, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    virtual = bool(_VIRTUAL_ADAPTER.search(address.network))
    return virtual, not ipaddress.ip_address(address.ip).is_private, not address.ip.startswith("192.168.")
