"""What screens and menus may ask of the app that they run in, so that none of them imports it."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar, cast

from textual.message_pump import MessagePump
from textual.screen import Screen

from companion.seat.pages.lobby import Lobby
from companion.seat.pages.page import Arrival
from companion.store.settings import Settings
from companion.table import Table

R = TypeVar("R")


class Host(Protocol):
    lang: str
    table: Table | None
    lobby: Lobby
    phones: Callable[[str], list[tuple[str, str, str]]] | None
    serving: bool

    def settings(self) -> Settings: ...

    def keep_settings(self, **changed: str) -> None: ...

    def set_language(self, lang: str) -> None: ...

    def switch_theme(self) -> None: ...

    def exit(self) -> None: ...

    def call_phones(self) -> None:
        """Makes the open game the one that the phones go to."""

    def moved(self, table: Table) -> None:
        """To be called after each move, undo or redo made on this screen."""

    def push_screen(self, screen: Screen[R], callback: Callable[[R | None], None] | None = None) -> Any: ...

    def follow_lobby(self, arrival: Arrival | None = None) -> None:
        """To be called after anything was done in the lobby, with what that returned."""

    def show_page(self, entry_id: str) -> None:
        """One of the lobby's entries, such as "setup"."""

    def show_rules(self, rules: Sequence[str], question: str = "") -> None: ...

    def show_text(self, title: object, text: object) -> None: ...

    def action_ask(self, question: str = "") -> None: ...

    def action_help(self) -> None: ...

    def action_menu(self) -> None: ...


def host_of(screen: MessagePump) -> Host:
    return cast(Host, screen.app)
