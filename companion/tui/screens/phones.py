"""The phones' link and its QR code, for each network that the computer is on."""

from collections.abc import Iterable, Sequence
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
from companion.tui.widgets.key_bar import Key


def show_phones(app: Host) -> None:
    if app.phones:
        app.call_phones()
        try:
            networks = app.phones(app.lang)
        except CompanionError as error:
            app.show_text(say("menu.phones"), error.message)
        else:
            app.serving = True
            app.push_screen(_Phones(networks))


class _Phones(Dialog[None]):
    DEFAULT_CSS = """
    _Phones Horizontal { height: 1fr; }
    _Phones #code { width: auto; color: #ffffff; background: #000000; text-wrap: nowrap; }
    _Phones #link { width: 1fr; padding: 1 0 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "close", show=False, priority=True),
        Binding("tab,right,down", "other_network", show=False, priority=True),
    ]
    FOLLOWS_PHONES = True

    def __init__(self, networks: list[tuple[str, str, str]]) -> None:
        """Each has its name, its link and the link's QR code. The first is the one shown."""
        super().__init__(say("menu.phones"))
        self._networks = networks

    def body(self) -> Iterable[Widget]:
        yield Horizontal(Static(id="code"), Static(id="link"))

    def keys(self) -> Sequence[Key]:
        other = Key("tab", say("phones.other_network"), self.action_other_network)
        return [other, *super().keys()] if len(self._networks) > 1 else super().keys()

    def on_mount(self) -> None:
        self._show()

    def action_other_network(self) -> None:
        self._networks = [*self._networks[1:], self._networks[0]]
        self._show()

    def _show(self) -> None:
        (name, link, code), *others = self._networks
        words = [plain(say("phones.scan"), "bold"), plain(link, "$text-accent"), plain(say("phones.open"))]
        if others:
            words.insert(2, plain(say("phones.network", network=name, n=len(self._networks))))
        self.query_one("#code", Static).update(plain(code))
        self.query_one("#link", Static).update(Content("\n\n").join(words))
