from contextlib import ExitStack

import pytest

from companion.seat.seat import Seat
from companion.table import Table
from tests.seat.epics.playing import Sitter


@pytest.fixture
def sit(tmp_path):
    """Starts a game, and returns a seat for each player named; None is the whole table's."""
    with ExitStack() as tables:

        def seats(start, *players, lang="en"):
            path = tmp_path / "game.sqlite"
            Table.create(path, "epics", start).close()
            made = [Sitter(Seat(tables.enter_context(Table(path)), each, lang)) for each in players or [None]]
            return made if players else made[0]

        yield seats
