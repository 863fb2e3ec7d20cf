"""The open game out as text, and such a text in."""

from pathlib import Path

from companion.library.transcript import export_game, import_game
from companion.store.files import create_file
from companion.tui.history import say
from companion.tui.history.files import ask_for_file, export_to
from companion.tui.host import Host


def export_open_game(app: Host) -> None:
    if table := app.table:

        def write(path: Path) -> None:
            create_file(path, export_game(table, app.lang).encode())

        export_to(app, say("menu.export"), f"{table.path.stem}.txt", write)


def import_a_game(app: Host) -> None:
    ask_for_file(app, say("menu.import"), lambda path: app.open_game(import_game(path)))
