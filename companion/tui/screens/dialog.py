"""The frame that every dialog shares, and the two simplest dialogs."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from companion.tui import say
from companion.tui.translated import plain
from companion.tui.widgets.key_bar import Key, KeyBar
from companion.tui.widgets.paragraphs import Paragraphs

R = TypeVar("R")
_LONGEST_ANSWER = 4096  # a path


class Dialog(ModalScreen[R | None]):
    """Escape, or a click outside, closes it with no result."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", show=False, priority=True)]

    def __init__(self, title: object) -> None:
        super().__init__()
        self._heading = title

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        """Shown at the foot, and clickable. The keys themselves are the dialog's bindings."""
        return [Key("escape", say("key.back"), self.action_close)]

    def compose(self) -> ComposeResult:
        with Vertical(classes="frame") as frame:
            frame.border_title = plain(self._heading)
            yield from self.body()
            yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(KeyBar).show(self.keys())

    def retitle(self, title: object) -> None:
        """For a dialog whose content changes, and its keys with it."""
        self.query_one(".frame").border_title = plain(title)
        self.query_one(KeyBar).show(self.keys())

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".frame").region.contains_point(event.screen_offset):
            self.action_close()

    def finish(self, result: R | None) -> None:
        """Safe to call twice, as a double click does."""
        if self.app.screen is self:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)


class TextDialog(Dialog[None]):
    """Text to read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "close", show=False, priority=True)]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, title: object, content: Content) -> None:
        super().__init__(title)
        self._content = content

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(Paragraphs(self._content))

    def keys(self) -> Sequence[Key]:
        return [Key("enter", say("key.go_on"), self.action_close)]


class LineDialog(Dialog[str]):
    """One line of typed text."""

    AUTO_FOCUS = "Input"

    def __init__(self, title: object, explanation: object = "", value: str = "") -> None:
        super().__init__(title)
        self._explanation = explanation
        self._value = value

    def body(self) -> Iterable[Widget]:
        yield Static(plain(self._explanation))
        yield Input(self._value, max_length=_LONGEST_ANSWER)

    def keys(self) -> Sequence[Key]:
        return [Key("enter", say("key.ok"), self.on_input_submitted), *super().keys()]

    def on_input_submitted(self) -> None:
        self.finish(self.query_one(Input).value)
