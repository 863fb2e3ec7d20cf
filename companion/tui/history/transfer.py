"""Out and in: the open game as text, and all the data as a backup."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from companion.core.errors import StoreError
from companion.core.text import Joined, Text
from companion.records.backup import back_up
from companion.records.restoring import restore
from companion.records.transcript import export_game, import_game
from companion.store.backup import read_backup
from companion.store.files import create_file
from companion.tui import say as app_text
from companion.tui.history import say
from companion.tui.host import Host
from companion.tui.screens.dialog import Page
from companion.tui.screens.files import ask_for_file, ask_where_to, export_to
from companion.tui.translated import plain
from companion.tui.widgets.key_bar import Key


def export_open_game(app: Host) -> None:
    if table := app.table:

        def write(path: Path) -> None:
            create_file(path, export_game(table, app.lang).encode())

        export_to(app, say("menu.export"), f"{table.path.stem}.txt", write)


def import_a_game(app: Host) -> None:
    def take(path: Path) -> None:
        app.open_game(import_game(path))
        app.inform(say("imported"))

    ask_for_file(app, say("menu.import"), take)


def make_backup(app: Host) -> None:
    """Not into the data folder, where it would be lost with the rest."""
    title, suggested = say("menu.backup"), Path(f"companion-{date.today()}.zip").absolute()
    ask_where_to(app, title, suggested, lambda path: app.show_page(title, back_up(path).message))


class _Waiting(Page):
    """Says what is going on while another thread does it, and cannot be closed before."""

    def __init__(
        self, title: object, text: object, work: Callable[[], Text], done: Callable[[Text], None]
    ) -> None:
        super().__init__(title, plain(text))
        self._work = work
        self._done = done

    def keys(self) -> Sequence[Key]:
        return ()

    def action_close(self) -> None:
        pass

    def on_mount(self) -> None:
        self.run_worker(self._wait())

    async def _wait(self) -> None:
        self.app.call_later(self._done, await asyncio.to_thread(self._work))


def _restored(path: Path) -> Text:
    try:
        return restore(path).message
    except StoreError as error:
        return error.message


def restore_backup(app: Host) -> None:
    title = say("menu.restore")

    def done(message: Text) -> None:
        app.reload()
        app.show_page(title, message)

    def use(path: Path) -> None:
        read_backup(path)  # a mistyped path is asked again
        app.push_screen(_Waiting(title, say("restoring"), partial(_restored, path), done))

    ask_for_file(app, title, use, Joined([say("restore_adds"), app_text("file.source")]))
