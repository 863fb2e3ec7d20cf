"""The seats that a game offers, and what a page must remember to come back to one."""

import re
from typing import NamedTuple

from companion.core.text import Text
from companion.table import Table
from companion.web import say


class Seat(NamedTuple):
    id: str
    """As it stands in the page's address."""
    label: Text
    name: str | None
    """As for `Table`: with None, undo takes back anybody's move."""


class Place(NamedTuple):
    """A page's choices. They live in its address, so that they outlast the server."""

    seat: str = ""
    lang: str = ""
    theme: str = ""


THEMES = ("companion-light", "companion-dark")
WHOLE_TABLE = Seat("table", say("seat.table"), None)


def seats_at(table: Table) -> list[Seat]:
    """A player who is known only by a number has that number as their id."""
    speakers = table.game.speakers(table.state)
    own = [Seat(re.sub(r".* (?=\d+$)", "", name), label, name) for name, label in speakers.items()]
    return own if len(own) == 1 else [*own, WHOLE_TABLE]
