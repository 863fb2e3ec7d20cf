"""The game that the phones are at: which one it is, what happens in it, and what may follow it."""

import asyncio
import contextlib
import copy
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import CompanionError, OtherGameError, StoreError
from companion.core.game import GameState
from companion.core.text import Text
from companion.records.results import record
from companion.records.starting import Sequel, sequels, start_game
from companion.store.settings import load_settings
from companion.store.shelf import remember_game, saved_games, table_game
from companion.table import Table

MOMENT_SECONDS = 0.2
"""The longest that anything may wait for a lock with every phone held up."""
_LOOK_EVERY_SECONDS = 0.1
_FOLLOW_EVERY_SECONDS = 0.5
_LOCK_PATIENCE_SECONDS = 1.5


class _Ending(NamedTuple):
    sequels: list[Sequel]
    trouble: Text | None = None


class Room:
    """With `follow`, it moves on to the next game that the computer starts, or opens on its dashboard."""

    def __init__(self, game: Path | None, changed: Callable[[], None], *, follow: bool) -> None:
        self.table: Table | None = None
        """Only ever read: each phone plays through a table of its own."""
        self.trouble: Text | None = None
        self.sequels: list[Sequel] = []
        self._first = game or (_last_game() if follow else None)
        self._changed = changed
        self._follow = follow
        self._heard_of: Path | None = None
        self._told: tuple[object, object] = (None, None)
        self._kept: int | None = None
        """The journal's length when its result was last kept, if it had one then."""

    async def open(self) -> None:
        if self._first and self._follow:
            remember_game(self._first, at_table=True)
        self._heard_of = table_game()
        if self._first:
            await self._enter(self._first)

    async def close(self) -> None:
        if self.table:
            self.look()
            await self._keep_result()
            self.table.close()

    async def watch(self) -> None:
        """Never returns."""
        while True:
            for _ in range(round(_FOLLOW_EVERY_SECONDS / _LOOK_EVERY_SECONDS)):
                self.look()
                await self._keep_result()
                await asyncio.sleep(_LOOK_EVERY_SECONDS)
            if self._follow:
                await self._follow_computer()

    async def _follow_computer(self) -> None:
        if self.table and _is_gone(self.table):
            self._heard_of = None  # a new game may take its name
            self._move_to(None)
        if (latest := table_game()) and latest != self._heard_of and os.path.lexists(latest):
            self._heard_of = latest
            if not (self.table and self.table.path.resolve() == latest.resolve()):
                await self._enter(latest)

    def look(self) -> None:
        """Tells of any new move or correction, whoever made it."""
        if table := self.table:
            with contextlib.suppress(StoreError):  # a lasting fault is reported by the next move
                table.refresh(wait=False)
            if table.state is not self._told[0] or table.game is not self._told[1]:
                self._told = table.state, table.game
                self._changed()

    async def unlocked(self) -> None:
        """Waits a little for another program to let go of the file, while the other phones are served."""
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while self.table and time.monotonic() < deadline:
            with contextlib.suppress(StoreError), self.table.journal.transaction(write=True, wait=False):
                return
            await asyncio.sleep(_LOOK_EVERY_SECONDS)

    def another_table(self) -> Table:
        """Raises StoreError, at once if the file is locked.

        It shares the cards, and the connection too: one of its own would be opened anew after each move.
        """
        assert self.table
        self.table.refresh(wait=False)
        return copy.copy(self.table)

    def start(self, game_id: str, start: GameState) -> None:
        """Raises StoreError."""
        self._move_to(Table(start_game(game_id, start), guest=True))

    async def _enter(self, path: Path) -> None:
        try:
            await asyncio.to_thread(lambda: Table(path).close())  # this is where a lock is waited for
            self._move_to(Table(path, guest=True))
        except StoreError as error:
            self.trouble = error.message
            self._changed()

    def _move_to(self, table: Table | None) -> None:
        if self.table:
            self.table.close()
        if table:
            table.journal.patience = MOMENT_SECONDS
        self.table, self.trouble, self.sequels, self._kept = table, None, [], None
        self._changed()

    async def _keep_result(self) -> None:
        """An end that is taken back is taken out of the records too."""
        table = self.table
        if not table or self._kept == (ended := table.seq if table.state.outcome else None):
            return
        self._kept = ended
        ending = await asyncio.to_thread(_ending, table.path)
        if table is self.table:
            self.sequels, self.trouble = ending
            self._changed()


def _ending(path: Path) -> _Ending:
    following: list[Sequel] = []
    try:
        with Table(path) as table:
            try:
                record(table)
            finally:  # records that cannot be kept are no reason not to play on
                following = sequels(table)
    except CompanionError as error:
        return _Ending(following, error.message)
    return _Ending(following)


def _is_gone(table: Table) -> bool:
    try:
        table.refresh(wait=False)
    except StoreError as error:
        return isinstance(error, OtherGameError) or not os.path.lexists(table.path)
    return False


def _last_game() -> Path | None:
    with contextlib.suppress(StoreError):
        return next(iter(saved_games(load_settings())), None)
    return None
