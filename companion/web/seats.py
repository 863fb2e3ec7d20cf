"""The seats that a game offers, and who is named at each."""

import re
from typing import NamedTuple

from companion.core.names import fold
from companion.core.text import Text
from companion.records.results import records_of
from companion.store.entries import digest
from companion.table import Table
from companion.web import say


class SeatChoice(NamedTuple):
    id: str
    """As it stands in a link."""
    label: Text
    name: str | None
    """As for `Table`: with None, undo takes back anybody's move."""
    person: str = ""
    """The player's own name, if the game was told it."""


WHOLE_TABLE = SeatChoice("table", say("seat.table"), None)


class LineUp(NamedTuple):
    game: str
    """Tells this game from every other, a copy of its file included."""
    key: str
    """The same for all games with the same people at the same seats."""
    seats: tuple[SeatChoice, ...]

    def named(self, wanted: str) -> SeatChoice | None:
        """By its id, else by its label or its player, however that is typed."""
        names = [(seat.id, seat) for seat in self.seats]
        names += [(name, seat) for seat in self.seats for name in (str(seat.label), seat.person) if name]
        return next((seat for name, seat in names if fold(name) == fold(wanted)), None)

    def of_person(self, person: str) -> tuple[str, ...]:
        return tuple(seat.id for seat in self.seats if seat.person and fold(seat.person) == fold(person))


def line_up(table: Table) -> LineUp:
    facts = records_of(table.game.id).facts(table.state)
    people = dict(zip(facts.get("characters", ()), facts.get("names", ()), strict=True))
    own = [
        # A player who is known only by a number has that number as their id.
        SeatChoice(re.sub(r".* (?=\d+$)", "", name), label, name, people.get(name, ""))
        for name, label in table.game.speakers(table.state).items()
    ]
    return LineUp(
        digest([table.journal.header.created, table.path.name]),
        digest([table.game.id, *((seat.id, fold(seat.person)) for seat in sorted(own, key=lambda s: s.id))]),
        tuple(own if len(own) == 1 else [*own, WHOLE_TABLE]),
    )
