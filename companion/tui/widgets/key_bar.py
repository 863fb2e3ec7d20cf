"""The keys that work right now."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.tui import say
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Canvas, Line, OnClick, Span, fit, width_of

LIT = "bold reverse $text-accent"
PHONE_BELOW_COLUMNS = 60
_KEY_NAMES = {"escape": "esc", "enter": "⏎", "backspace": "⌫", "f1": "F1", "ctrl+p": "^p"}


def key_name(key: str) -> str:
    return tr(say("key.space")) if key == "space" else _KEY_NAMES.get(key, key)


class Key(NamedTuple):
    """One thing that the player can do. It drives the key, the bar, the help and the palette."""

    key: str
    """The character, or Textual's name for a key that has none."""
    label: object
    action: OnClick
    help: object = ""
    """A sentence for the help screen and the palette."""
    in_bar: bool = True
    lit: bool = False
    """It takes the next step."""

    @property
    def name(self) -> str:
        return key_name(self.key)


class KeyBar(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._keys: Sequence[Key] = ()
        self._chips: list[tuple[str, str, bool]] = []
        self._question = ""
        self._rows: dict[int, int] = {}

    def show(self, keys: Sequence[Key], question: object = "") -> None:
        """Most moves leave the bar looking as it did, and it is then not drawn again."""
        self._keys = [key for key in keys if key.in_bar]
        chips = [(key.name, tr(key.label), key.lit) for key in self._keys]
        if (chips, tr(question)) != (self._chips, self._question):
            self._chips, self._question, self._rows = chips, tr(question), {}
            self.redraw()

    def height_for(self, width: int) -> int:
        if width not in self._rows:
            self._rows[width] = len(self.draw(width, 0))
        return self._rows[width]

    def _press(self, index: int) -> None:
        self._keys[index].action()

    def draw(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = [
            [Span(fit(f" {self._question} ", width), "bold reverse $text-accent")] if self._question else []
        ]
        for index, (name, words, lit) in enumerate(self._chips):
            label = fit(words.removeprefix(f"{name} "), width - 8)  # "2 ammo" under key 2
            is_its_key, press = label in (name, f"[{name}]"), partial(self._press, index)
            chip = [
                Span(" "),
                Span(label if is_its_key else name, LIT if lit else "bold $text-accent", press),
                Span("" if is_its_key else f" {label}", LIT * lit, press),
                Span("" if is_its_key else " "),
            ]
            if width_of(lines[-1]) + width_of(chip) > width + 1:
                lines.append([])
            lines[-1] += chip
        return lines
