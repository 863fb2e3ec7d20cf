"""The keys that work right now."""

from collections.abc import Sequence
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
        self._question = ""

    def show(self, keys: Sequence[Key], question: object = "") -> None:
        self._keys, self._question = keys, tr(question)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = [
            [Span(fit(f" {self._question} ", width), "bold reverse $text-accent")] if self._question else []
        ]
        for key in self._keys:
            if key.in_bar:
                label = fit(tr(key.label).removeprefix(f"{key.name} "), width - 8)  # "2 ammo" under key 2
                is_its_key = label in (key.name, f"[{key.name}]")
                chip = [
                    Span(" "),
                    Span(
                        label if is_its_key else key.name, LIT if key.lit else "bold $text-accent", key.action
                    ),
                    Span("" if is_its_key else f" {label}", LIT * key.lit, key.action),
                    Span("" if is_its_key else " "),
                ]
                if width_of(lines[-1]) + width_of(chip) > width + 1:
                    lines.append([])
                lines[-1] += chip
        return lines
