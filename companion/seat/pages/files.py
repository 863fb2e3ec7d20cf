"""Files that the user names: a game as text, a backup, and a copy of what is damaged."""

import os
import re
from collections.abc import Callable
from datetime import date
from pathlib import Path

from companion.core.errors import DamagedFileError, StoreError
from companion.core.text import Joined
from companion.records import say as records_text
from companion.records.backup import back_up
from companion.records.restoring import restore
from companion.records.results import gather_chronicle
from companion.records.transcript import export_game, import_game
from companion.seat.pages import say
from companion.seat.pages.layout import Button, Permission
from companion.seat.pages.page import Desk
from companion.store.backup import read_backup
from companion.store.campaign import Chronicle, campaign_path
from companion.store.files import create_file, delete_file, home, shown, unused
from companion.store.rescue import rescue


def ask_for_file(desk: Desk, title: object, use: Callable[[Path], object], note: object = "") -> None:
    if desk.hand_over:
        desk.pick_file(title, lambda name: use(Path(name)), note)
    else:
        desk.ask(title, lambda typed: use(_path(typed)), Joined([note, say("file.source")]))


def ask_where_to(desk: Desk, title: object, suggested: Path, write: Callable[[Path], object]) -> None:
    def use(typed: str) -> None:
        path = _path(typed)
        write((unused(path / suggested.name) if os.path.isdir(path) else path).absolute())  # noqa: PTH112

    if desk.hand_over:
        delete_file(passing := Path(suggested.name))  # a picked file of that name, which has been read
        write(passing)
        desk.hand_over(passing)
    else:
        desk.ask(title, use, say("file.target"), str(unused(suggested)))


def _path(typed: str) -> Path:
    """A file dragged onto a terminal comes in quotes, or with a backslash before each space and sign."""
    text = typed.strip().removeprefix("& ")  # as PowerShell would run it
    if os.path.lexists(text):
        return Path(text)
    if text[0] in "'\"":
        text = text.strip(text[0]).replace("'\\''", "'")
    elif os.sep == "/":
        text = re.sub(r"\\(.)", r"\1", text)
    return Path(os.path.expanduser(text))  # noqa: PTH111


def export_to(desk: Desk, title: object, name: str, content: bytes) -> None:
    def write(path: Path) -> None:
        create_file(path, content)
        desk.tell(records_text("transcript.written", file=shown(path)))

    ask_where_to(desk, title, home() / "exports" / name, write)


def export_this_game(desk: Desk) -> None:
    with desk.table() as table:
        export_to(desk, say("menu.export"), f"{table.path.stem}.txt", export_game(table, desk.lang).encode())


def import_a_game(desk: Desk) -> None:
    ask_for_file(desk, say("menu.import"), lambda path: desk.go_to(import_game(path)))


def make_backup(desk: Desk) -> None:
    """Not into the data folder, where it would be lost with the rest."""
    title, suggested = say("menu.backup"), Path(f"companion-{date.today()}.zip").absolute()
    ask_where_to(desk, title, suggested, lambda path: desk.read(title, back_up(path).message))


def restore_backup(desk: Desk) -> None:
    def use(path: Path) -> None:
        read_backup(path)  # a mistyped path is asked again
        desk.wait_for(say("menu.restore"), say("file.restoring"), lambda: restore(path).message)

    ask_for_file(desk, say("menu.restore"), use, say("file.restore_adds"))


def report(desk: Desk, path: Path, trouble: StoreError) -> None:
    """Tells of a file that cannot be used, and offers a copy of what can be rescued."""

    def make_copy() -> None:
        rescued = rescue(path)
        desk.tell(rescued.message, "warning")
        if path.suffix != ".toml":
            desk.go_to(rescued.copy)

    if isinstance(trouble, DamagedFileError) and desk.may(Permission.FILES):
        choices = [
            Button("copy", say("rescue.copy"), make_copy),
            Button("leave", say("rescue.leave"), lambda: None),
        ]
        desk.pick(say("rescue.title"), choices, trouble.message)
    else:
        desk.read(say("rescue.title"), trouble.message)


def records_for(desk: Desk) -> Chronicle:
    """Brought up to date. A fault in their file is told, and never stops anything."""
    chronicle, trouble = gather_chronicle(*filter(None, [desk.here.path]))
    if trouble and desk.may(Permission.FILES) and campaign_path() not in desk.reported:
        desk.reported.add(campaign_path())
        report(desk, campaign_path(), trouble)
    elif trouble and not desk.reply:
        desk.tell(trouble.message, "warning")
    return chronicle
