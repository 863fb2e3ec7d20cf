"""The saved games: reopen one, or delete it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import ClassVar, Literal

from textual.binding import Binding, BindingType

from companion.core.errors import StoreError
from companion.table import Table
from companion.tui import say
from companion.tui.screens.picker import Choice, Picker
from companion.tui.translated import plain
from companion.tui.widgets.key_bar import Key

Wish = tuple[Literal["open", "delete"], Path]


def _choice(path: Path) -> Choice[Wish]:
    try:
        with Table(path) as table:
            started = datetime.fromisoformat(table.journal.header.created).astimezone()
            label = plain(f"{started:%Y-%m-%d %H:%M}  ", "dim") + plain(table.game.title(table.state))
    except StoreError as error:
        label = plain(error.message, "$text-error")
    return Choice(label, ("open", path))


class Shelf(Picker[Wish]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete,ctrl+d", "delete", show=False, priority=True)]

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__(
            say("menu.games"), [_choice(path) for path in paths], "" if paths else say("shelf.empty")
        )

    def keys(self) -> Sequence[Key]:
        return [*super().keys(), Key("del", say("key.delete"), self.action_delete)]

    def action_delete(self) -> None:
        if wish := self.highlighted:
            self.finish(("delete", wish[1]))
