"""Asking where a file is, or where it should go."""

import os
from collections.abc import Callable
from pathlib import Path

from companion.core.errors import CompanionError
from companion.library import say as library_text
from companion.store.files import home, shown, unused
from companion.tui.history import say
from companion.tui.host import Host
from companion.tui.screens.dialog import Prompt


def attempt(app: Host, action: Callable[[], object]) -> None:
    try:
        action()
    except CompanionError as error:
        app.warn(error.message)


def ask_for_file(
    app: Host, title: object, use: Callable[[Path], object], note: object = None, typed: str = ""
) -> None:
    """Asks again, with the reason, for as long as `use` raises CompanionError."""

    def answered(answer: str | None) -> None:
        if answer and answer.strip():
            try:
                use(_path(answer))
            except CompanionError as error:
                ask_for_file(app, title, use, error.message, answer)

    app.push_screen(Prompt(title, note or say("file.source"), typed), answered)


def _path(typed: str) -> Path:
    path = Path(typed.strip().strip("'\""))  # a file dragged onto a terminal comes in quotes
    try:
        return path.expanduser()
    except RuntimeError:
        return path


def export_to(app: Host, title: object, name: str, write: Callable[[Path], None]) -> None:
    def use(path: Path) -> None:
        path = unused(path / name) if os.path.isdir(path) else path  # noqa: PTH112
        write(path)
        app.inform(library_text("transcript.written", file=shown(path.absolute())), seconds=10)

    ask_for_file(app, title, use, say("file.target"), str(unused(home() / "exports" / name)))
