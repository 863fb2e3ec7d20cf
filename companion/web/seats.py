"""The seats that a game offers, and what a page must remember to come back to one."""

from typing import NamedTuple

from companion.core.text import Text, verbatim
from companion.table import Table
from companion.web import say


class Seat(NamedTuple):
    id: str
    """As it stands in the page's address."""
    label: Text
    name: str | None
    """As for `Table`: with None, undo takes back anybody's move."""


class Place(NamedTuple):
    """A page's choices. They live in its address, so the server keeps nothing for a page that has gone."""

    seat: str = ""
    lang: str = ""
    theme: str = ""


WHOLE_TABLE = Seat("table", say("seat.table"), None)


def seats_at(table: Table) -> list[Seat]:
    if table.game.id == "virus":
        own = [Seat(player.name, verbatim(player.label), player.name) for player in table.state.players]
        return own if len(own) == 1 else [*own, WHOLE_TABLE]
    numbers = range(1, table.state.players + 1) if table.state.players > 1 else ()
    return [*(Seat(str(n), say("seat.player", n=n), f"Player {n}") for n in numbers), WHOLE_TABLE]
