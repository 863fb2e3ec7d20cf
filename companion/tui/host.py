"""What screens and menus may ask of the app that they run in, so that none of them imports it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from textual.message_pump import MessagePump
from textual.screen import Screen

from companion.core.errors import StoreError
from companion.core.game import GameState
from companion.store.settings import Settings
from companion.table import Table

R = TypeVar("R")


class Host(Protocol):
    lang: str
    seat: str | None
    guest: bool
    table: Table | None
    campaign_reported: bool
    phones: Callable[[str], list[tuple[str, str, str]]] | None
    serving: bool

    @property
    def screen(self) -> Screen[object]: ...

    def settings(self) -> Settings: ...

    def keep_settings(self, **changed: str) -> None: ...

    def set_language(self, lang: str) -> None: ...

    def switch_theme(self) -> None: ...

    def exit(self) -> None: ...

    def open_game(self, path: Path) -> None: ...

    def start_game(self, game_id: str, start: GameState) -> None:
        """Raises StoreError."""

    def call_phones(self) -> None:
        """Makes the open game the one that the phones go to."""

    def close_game(self) -> None: ...

    def reload(self) -> None:
        """Shows the game, or set-up, afresh after the stored data has changed."""

    def moved(self, table: Table) -> None:
        """To be called after each move, undo or redo made on this screen."""

    def push_screen(self, screen: Screen[R], callback: Callable[[R | None], None] | None = None) -> Any: ...

    def show_setup(self) -> None: ...

    def show_table(self) -> None: ...

    def show_briefing(self) -> None: ...

    def show_summary(self) -> None: ...

    def show_rules(self, rules: Sequence[str], question: str = "") -> None: ...

    def show_page(self, title: object, text: object) -> None: ...

    def action_ask(self, question: str = "") -> None: ...

    def action_help(self) -> None: ...

    def action_menu(self) -> None: ...

    def inform(self, message: object, seconds: float = 4) -> None: ...

    def warn(self, message: object) -> None: ...

    def report(self, path: Path, trouble: StoreError) -> None:
        """Tells of a file that cannot be used, and offers a copy of what can be rescued."""


def host_of(screen: MessagePump) -> Host:
    return cast(Host, screen.app)
