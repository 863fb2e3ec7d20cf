"""The phones' link, and its QR code."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from companion.core.errors import CompanionError
from companion.tui import say
from companion.tui.host import Host
from companion.tui.screens.dialog import Dialog
from companion.tui.translated import plain


def show_phones(app: Host) -> None:
    if app.phones:
        app.call_phones()
        try:
            link, code = app.phones(app.lang)
        except CompanionError as error:
            app.show_page(say("menu.phones"), error.message)
        else:
            app.serving = True
            app.push_screen(_Phones(link, code))


class _Phones(Dialog[None]):
    DEFAULT_CSS = """
    _Phones Horizontal { height: 1fr; }
    _Phones #code { width: auto; color: #ffffff; background: #000000; text-wrap: nowrap; }
    _Phones #link { width: 1fr; padding: 1 0 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "close", show=False, priority=True)]
    FOLLOWS_PHONES = True

    def __init__(self, link: str, code: str) -> None:
        super().__init__(say("menu.phones"))
        self._link = link
        self._code = code

    def body(self) -> Iterable[Widget]:
        words = [
            plain(say("phones.scan"), "bold"),
            plain(self._link, "$text-accent"),
            plain(say("phones.open")),
        ]
        yield Horizontal(Static(plain(self._code), id="code"), Static(Content("\n\n").join(words), id="link"))
