"""Asking for a line of text, for where a file is, or for where it should go."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from companion.core.errors import CompanionError
from companion.records import say as records_text
from companion.store.files import home, shown, unused
from companion.tui import say
from companion.tui.host import Host
from companion.tui.screens.dialog import Prompt


def attempt(app: Host, action: Callable[[], object]) -> None:
    try:
        action()
    except CompanionError as error:
        app.warn(error.message)


def ask_for_text(
    app: Host, title: object, use: Callable[[str], object], note: object = "", typed: str = ""
) -> None:
    """Asks again, with the reason, for as long as `use` raises CompanionError."""

    def answered(answer: str | None) -> None:
        if answer and answer.strip():
            try:
                use(answer)
            except CompanionError as error:
                ask_for_text(app, title, use, error.message, answer)

    app.push_screen(Prompt(title, note, typed), answered)


def ask_for_file(
    app: Host, title: object, use: Callable[[Path], object], note: object = None, typed: str = ""
) -> None:
    ask_for_text(app, title, lambda answer: use(_path(answer)), note or say("file.source"), typed)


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


def ask_where_to(app: Host, title: object, suggested: Path, write: Callable[[Path], object]) -> None:
    def use(path: Path) -> None:
        write((unused(path / suggested.name) if os.path.isdir(path) else path).absolute())  # noqa: PTH112

    ask_for_file(app, title, use, say("file.target"), str(unused(suggested)))


def export_to(app: Host, title: object, name: str, write: Callable[[Path], None]) -> None:
    def use(path: Path) -> None:
        write(path)
        app.inform(records_text("transcript.written", file=shown(path)), seconds=10)

    ask_where_to(app, title, home() / "exports" / name, use)
