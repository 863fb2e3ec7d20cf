"""The game that the phones are at: which one it is, who sits where, and what may follow it."""

import contextlib
import copy
import os
import threading
from collections.abc import Callable
from pathlib import Path

from companion.core.errors import CompanionError, OtherGameError, StoreError
from companion.core.text import Text
from companion.records.results import record
from companion.records.starting import Sequel, sequels
from companion.seat.pages.page import Arrival
from companion.store.saved_games import remember_game, saved_games, table_game
from companion.store.settings import load_settings
from companion.table import OUTDATED, Table
from companion.web.holder import Holder
from companion.web.seats import LineUp

_MOST_HOLDERS = 32


class Room:
    """With `follow`, it moves on to the next game that the computer starts, or opens on its dashboard.

    Phones may call it from their own threads. `changed` is called whenever they should all look again.
    """

    def __init__(
        self, game: Path | None, changed: Callable[[], None], *, follow: bool, alone: bool = False
    ) -> None:
        self.alone = alone
        """The room is inside its only phone, whose holder is the owner and no guest."""
        self.table: Table | None = None
        """Only ever read: each seat plays through a table of its own."""
        self.trouble: Text | None = None
        self.sequels: list[Sequel] = []
        self._changed = changed
        self._follow = follow
        self._holders: dict[str, Holder] = {}
        self._arrived: tuple[Table | None, Arrival | None] = (None, None)
        self._told: tuple[object, object] = (None, None)
        self._kept: int | None = None
        """The journal's length when its result was last kept, if it had one then."""
        self._reading = threading.Lock()
        self._moving = threading.Lock()
        if first := game or (_last_game() if follow else None):
            self._enter(first)
        if self.table and follow:
            remember_game(self.table.path, at_table=True)
        self._heard_of = table_game()

    def look(self) -> None:
        """Tells of any new move or correction, whoever made it."""
        with self._reading:
            if table := self.table:
                with contextlib.suppress(StoreError):  # a lasting fault is reported by the next move
                    table.refresh(wait=False)
                if table.state is not self._told[0] or table.game is not self._told[1]:
                    self._told = table.state, table.game
                    self._changed()

    def tend(self) -> None:
        """To be called now and then, and after the last move. It may take a while."""
        self.look()
        self._keep_result()
        if self._follow:
            with self._moving:
                self._follow_computer()

    def copy_of(self, table: Table) -> Table:
        """For one seat. It shares the cards with the room's."""
        with self._reading:
            own = copy.copy(table)
            own.journal = copy.copy(table.journal)
        return own

    def move_on(self, leaving: Table | None, deed: Callable[[], Arrival | None]) -> None:
        """Goes where the deed leads. Of two phones that ask at once, only the first is heard.

        Raises CompanionError.
        """
        with self._moving:
            if self.table is not leaving:
                raise CompanionError(OUTDATED.message)
            if arrival := deed():
                self._move_to(Table(arrival.path, guest=not self.alone) if arrival.path else None, arrival)

    def arrival_at(self, table: Table | None) -> Arrival:
        """How the room came to be at this table."""
        at, arrival = self._arrived
        return arrival if arrival and at is table else Arrival(table.path if table else None)

    def meet(self, holder: Holder) -> None:
        """A phone that is asleep keeps its seats."""
        with self._reading:
            known = self._holders.get(holder.device)
            others = [each for each in self._holders.values() if each is not known][1 - _MOST_HOLDERS :]
            self._holders = {each.device: each for each in (*others, holder)}
        if not known or (known.games, known.names) != (holder.games, holder.names):
            self._changed()

    def taken(self, line_up: LineUp, but: Holder) -> dict[str, str]:
        """The seats that other phones hold, each with its holder's name if that is known."""
        others = (holder for holder in self._holders.values() if holder.device != but.device)
        return {seat: holder.name for holder in others for seat in holder.seats_in(line_up)}

    def _follow_computer(self) -> None:
        if self.table and self._is_gone(self.table):
            self._heard_of = None  # a new game may take its name
            self._move_to(None)
        if (latest := table_game()) and latest != self._heard_of and os.path.lexists(latest):
            self._heard_of = latest
            if not (self.table and self.table.path.resolve() == latest.resolve()):
                self._enter(latest)

    def _is_gone(self, table: Table) -> bool:
        try:
            with self._reading:
                table.refresh(wait=False)
        except StoreError as error:
            return isinstance(error, OtherGameError) or not os.path.lexists(table.path)
        return False

    def _enter(self, path: Path) -> None:
        try:
            self._move_to(Table(path, guest=not self.alone))
        except StoreError as error:
            self.trouble = error.message
            self._changed()

    def _move_to(self, table: Table | None, arrival: Arrival | None = None) -> None:
        self._arrived = table, arrival
        self.trouble, self.sequels, self._kept, self.table = None, [], None, table
        self._changed()

    def _keep_result(self) -> None:
        """An end that is taken back is taken out of the records too."""
        table = self.table
        if not table or self._kept == (ended := table.seq if table.state.outcome else None):
            return
        self._kept = ended
        ending = _ending(table.path)
        if table is self.table:
            self.sequels, self.trouble = ending
            self._changed()


def _ending(path: Path) -> tuple[list[Sequel], Text | None]:
    following: list[Sequel] = []
    try:
        table = Table(path)
        try:
            record(table)
        finally:  # records that cannot be kept are no reason not to play on
            following = sequels(table)
    except CompanionError as error:
        return following, error.message
    return following, None


def _last_game() -> Path | None:
    with contextlib.suppress(StoreError):
        return next(iter(saved_games(load_settings())), None)
    return None
