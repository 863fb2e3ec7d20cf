"""Out and in: the open game as text, and all the data as a backup."""

from datetime import date
from pathlib import Path

from companion.core.text import Joined
from companion.library.backup import back_up
from companion.library.restoring import restore
from companion.library.transcript import export_game, import_game
from companion.store.files import create_file
from companion.tui import say as app_text
from companion.tui.history import say
from companion.tui.host import Host
from companion.tui.screens.files import ask_for_file, ask_where_to, export_to


def export_open_game(app: Host) -> None:
    if table := app.table:

        def write(path: Path) -> None:
            create_file(path, export_game(table, app.lang).encode())

        export_to(app, say("menu.export"), f"{table.path.stem}.txt", write)


def import_a_game(app: Host) -> None:
    ask_for_file(app, say("menu.import"), lambda path: app.open_game(import_game(path)))


def make_backup(app: Host) -> None:
    """Not into the data folder, where it would be lost with the rest."""
    title, suggested = say("menu.backup"), Path(f"companion-{date.today()}.zip").absolute()
    ask_where_to(app, title, suggested, lambda path: app.show_page(title, back_up(path).message))


def restore_backup(app: Host) -> None:
    def use(path: Path) -> None:
        done = restore(path)
        app.reload()
        app.show_page(say("menu.restore"), done.message)

    ask_for_file(app, say("menu.restore"), use, Joined([say("restore_adds"), app_text("file.source")]))
