"""What makes the phones' link the same from one evening to the next. Only its owner may read the file."""

import re
import secrets
from pathlib import Path
from typing import NamedTuple

from companion.store.files import damaged, home, load_toml, replace_file

LINK_FORMAT = 1


class Link(NamedTuple):
    token: str
    spare_port: int = 0
    """The port that was taken when the usual one was last busy."""


def link_path() -> Path:
    return home() / "link.toml"


def load_link() -> Link | None:
    """Raises StoreError if the file is damaged or newer."""
    if not link_path().exists():
        return None
    stored = load_toml(link_path(), LINK_FORMAT)
    token, port = stored.get("token"), stored.get("spare_port", 0)
    if not (isinstance(token, str) and re.fullmatch("[0-9a-f]{32}", token)):
        raise damaged(link_path())
    return Link(token, port if isinstance(port, int) and 0 < port < 2**16 else 0)


def new_link() -> Link:
    """Takes the place of the stored one. Raises StoreError."""
    link = Link(secrets.token_hex(16))
    save_link(link)
    return link


def save_link(link: Link) -> None:
    """Raises StoreError."""
    text = f'format = {LINK_FORMAT}\ntoken = "{link.token}"\nspare_port = {link.spare_port}\n'
    replace_file(link_path(), text.encode(), private=True)
