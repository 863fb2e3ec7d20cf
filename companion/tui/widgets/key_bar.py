"""The keys that work right now. On a phone they are large buttons."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from companion.tui import say
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Action, Canvas, Line, Span, centred, fit, width_of, wrap

BUTTON_HEIGHT = 3
PHONE_BELOW_COLUMNS = 60
_MOST_COLUMNS = 4
_FOOT_KEYS = ("u", "?", "escape")
_FACE = "$primary 35%"
_KEY_NAMES = {"escape": "esc", "enter": "⏎", "backspace": "⌫", "f1": "F1", "ctrl+p": "^p"}


class Key(NamedTuple):
    """One thing that the player can do. It drives the key, the bar, the help and the palette."""

    key: str
    """The character, or Textual's name for a key that has none."""
    label: object
    action: Action
    help: object = ""
    """A sentence for the help screen and the palette."""
    in_bar: bool = True
    on_phone: bool | None = None
    """Whether it gets a button on a phone; by default, if it is in the bar."""

    @property
    def name(self) -> str:
        return tr(say("key.space")) if self.key == "space" else _KEY_NAMES.get(self.key, self.key)

    def shown(self, on_phone: bool) -> bool:
        return self.on_phone if on_phone and self.on_phone is not None else self.in_bar


class KeyBar(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._keys: Sequence[Key] = ()
        self._question = ""

    def show(self, keys: Sequence[Key], question: object = "") -> None:
        self._keys, self._question = keys, tr(question)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if height > BUTTON_HEIGHT:
            return self._buttons(width, height)
        lines: list[Line] = [
            [Span(f" {self._question} ", "bold reverse $text-accent")] if self._question else []
        ]
        for key in self._keys:
            if key.in_bar:
                label = fit(tr(key.label), width - 8)
                chip = [
                    Span(f" {key.name}", "bold $text-accent", key.action),
                    Span(f" {label} ", "", key.action),
                ]
                if width_of(lines[-1]) + width_of(chip) > width + 1:
                    lines.append([])
                lines[-1] += chip
        return lines

    def _buttons(self, width: int, height: int) -> list[Line]:
        """Undo, the rules and the way out are always in the bottom row."""
        keys = [key for key in self._keys if key.shown(on_phone=True)]
        upper = [key for key in keys if key.key not in _FOOT_KEYS]
        rows = (height - 1) // BUTTON_HEIGHT - 1
        columns = max(2, min(ceil(len(upper) / max(1, rows)), _MOST_COLUMNS), ceil(len(keys) / (rows + 1)))
        grid = [upper[row * columns : (row + 1) * columns] for row in range(rows)]
        foot = upper[rows * columns :] + [key for key in keys if key.key in _FOOT_KEYS]
        lines: list[Line] = [[Span(centred(self._question, width), "bold $text-accent")]]
        for row, across in [*((row, columns) for row in grid), (foot, max(1, len(foot)))]:
            buttons = [_button(key, (width + 1) // across) for key in row]
            margin = Span(" " * ((width + 1) % across // 2))
            lines += [
                [margin, *(span for button in buttons for span in button[y])] for y in range(BUTTON_HEIGHT)
            ]
        return lines


def _button(key: Key, width: int) -> list[Line]:
    """Its gap belongs to it, so that no tap falls between two buttons."""
    first, *more = (
        "".join(span.text for span in line).strip() for line in wrap([Span(tr(key.label))], width - 1)
    )
    rows = [
        ("▄" * (width - 1), _FACE),
        *((centred(text, width - 1), f"bold on {_FACE}") for text in (first, " ".join(more))),
    ]
    return [[Span(text, style, key.action), Span(" ", "", key.action)] for text, style in rows]
