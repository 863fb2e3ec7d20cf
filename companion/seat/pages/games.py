"""The saved games, and what to lay out for the one at the table."""

import contextlib
import os
from datetime import datetime
from functools import partial
from pathlib import Path

from companion.core.errors import InputError, StoreError
from companion.records.result_edits import remove_result
from companion.records.results import delete_saved_game, gather_chronicle, result_in
from companion.seat.pages import say
from companion.seat.pages.files import report
from companion.seat.pages.layout import Button, Layout, PageRow, Paragraph, Permission
from companion.seat.pages.page import Arrival, Desk, Page, go_on
from companion.store.files import shown
from companion.store.saved_games import saved_games
from companion.store.settings import Settings, load_settings
from companion.table import Table


def _is_here(desk: Desk, path: Path) -> bool:
    return desk.here.path is not None and desk.here.path.resolve() == path.resolve()


class SavedGames(Page):
    def load(self) -> None:
        settings = Settings()
        with contextlib.suppress(StoreError):  # it is reported at the start
            settings = load_settings()
        self._rows: list[PageRow] = [self._row(n, path) for n, path in enumerate(saved_games(settings))]

    def _row(self, number: int, path: Path) -> Button:
        delete = Button(
            f"delete-{number}",
            say("delete"),
            partial(self._ask, path),
            "delete ctrl+d",
            needs=Permission.DELETE,
        )
        row = partial(Button, f"game-{number}", run=partial(self._open, path), extras=[delete])
        try:
            with Table(path) as table:
                title = table.game.title(table.state)
                started = datetime.fromisoformat(table.journal.header.created).astimezone()
        except StoreError:
            return row(path.name, detail=say("games.unusable"), tone="bad")
        if _is_here(self.desk, path):
            return row(title, detail=say("games.here"), tone="accent")
        return row(title, detail=f"{started:%Y-%m-%d %H:%M}", tone="quiet")

    def _open(self, path: Path) -> None:
        try:
            self.desk.go_to(Table(path).path)
        except StoreError as error:
            report(self.desk, path, error)

    def _ask(self, path: Path) -> None:
        deed = Button("delete", say("games.delete"), partial(self._delete, path))
        self.desk.confirm(say("delete"), shown(path), deed)

    def _delete(self, path: Path) -> None:
        delete_saved_game(path)
        if _is_here(self.desk, path):
            self.desk.go_to(None)

    def layout(self) -> Layout:
        return Layout(say("menu.games"), self._rows or [Paragraph(say("games.none"))], searchable=True)


class Briefing(Page):
    follows_table = True

    def load(self) -> None:
        with self.desk.table() as table:
            self._text = table.game.briefing(table.state)
            self._untouched = self.desk.here.started and not table.seq

    def layout(self) -> Layout:
        back = Button("take-back", say("games.take_back"), partial(take_back, self.desk), "u")
        return Layout(
            say("menu.briefing"), [Paragraph(self._text, "steps")], [go_on(self), *[back] * self._untouched]
        )


def take_back(desk: Desk) -> None:
    """Anybody may, since a game in which nothing was entered holds nothing to lose."""
    table = desk.table()
    result = result_in(gather_chronicle(table.path)[0], table)
    if not desk.here.started or table.journal.entries():
        raise InputError(say("games.begun"))
    delete_saved_game(table.path)
    left = desk.here.left
    desk.leaving_for = Arrival(left if left and os.path.lexists(left) else None, taken_back=True)
    if result:
        remove_result(result)
