"""Picks one thing from a list, by a few letters, the arrow keys or a click."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from companion.core.names import MAX_LINE_LENGTH, fold
from companion.tui import say
from companion.tui.screens.dialog import Dialog
from companion.tui.translated import plain, tr
from companion.tui.widgets.key_bar import Key

R = TypeVar("R")
_FEW = 6


class Choice(NamedTuple, Generic[R]):
    label: Content
    value: R
    names: str = ""
    """What the typed letters are matched against; by default the label."""


def matching(choices: Sequence[Choice[R]], typed: str) -> list[Choice[R]]:
    """Those that begin as typed, then those with a word that does, then those that contain it."""
    wanted = fold(typed)
    named = [(f" {fold(choice.names or choice.label.plain)}", choice) for choice in choices]
    found = [(names, choice) for names, choice in named if wanted in names]
    found.sort(key=lambda pair: (not pair[0].startswith(f" {wanted}"), f" {wanted}" not in pair[0]))
    return [choice for _, choice in found]


class Picker(Dialog[R]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", show=False, priority=True),
        Binding("up", "step(-1)", show=False, priority=True),
    ]
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        title: object,
        choices: Sequence[Choice[R]],
        note: object = "",
        *,
        searched: Sequence[Choice[R]] = (),
    ) -> None:
        """Typing looks among those `searched`, if they are not the ones first shown."""
        super().__init__(title)
        self._searched = searched or choices
        self._choices = choices
        self._shown = list(choices)
        self._note = note
        self.set_class(len(choices) <= _FEW, "short")

    def body(self) -> Iterable[Widget]:
        if self._note:
            yield Static(plain(self._note), classes="note")
        yield Input(
            placeholder=tr(say("picker.type")), compact=True, max_length=MAX_LINE_LENGTH, classes="filter"
        )
        options = OptionList(*(choice.label for choice in self._choices), compact=True)
        options.can_focus = False
        options.styles.min_height = min(len(self._choices), _FEW)  # typing does not move the frame
        options.highlighted = 0 if self._choices else None
        yield options

    def keys(self) -> Sequence[Key]:
        return [Key("enter", say("key.pick"), self.on_input_submitted), *super().keys()]

    @property
    def highlighted(self) -> R | None:
        self._filter()
        index = self.query_one(OptionList).highlighted
        return None if index is None else self._shown[index].value

    def _filter(self) -> None:
        typed = self.query_one(Input).value
        shown = matching(self._searched if typed else self._choices, typed)
        if shown != self._shown:
            self._shown = shown
            options = self.query_one(OptionList).set_options(choice.label for choice in shown)
            options.highlighted = 0 if shown else None
            if not shown:
                options.add_option(Option(plain(say("picker.nothing")), disabled=True))

    def on_input_changed(self) -> None:
        self._filter()

    def action_step(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if step > 0 else options.action_cursor_up()

    def on_input_submitted(self) -> None:
        if (value := self.highlighted) is not None:
            self.finish(value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._shown[event.option_index].value)
