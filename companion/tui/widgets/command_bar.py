"""The line that takes any move, with completion and history."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Input

from companion.core.names import MAX_LINE_LENGTH, printable
from companion.move_log.lines import split_command

_LINE_BREAK = "⏎"


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(self.complete(value)), None)


class CommandBar(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", show=False),
        Binding("up", "recall(-1)", show=False),
        Binding("down", "recall(1)", show=False),
    ]

    def __init__(self, complete: Callable[[str], list[str]], placeholder: str) -> None:
        self._completer = _Completer(complete)
        super().__init__(
            placeholder=placeholder, suggester=self._completer, compact=True, select_on_focus=False
        )
        self._history: list[str] = []
        self._recalled = 0

    def take(self) -> str:
        """Empties the bar, and returns what was in it."""
        line, self.value = self.value, ""
        if line.strip() and len(line) <= MAX_LINE_LENGTH:
            self._history.append(line)
        self._recalled = len(self._history)
        return line

    def take_lines(self) -> list[str]:
        """As `take`, but a paste of several lines comes back as those lines. A question stays whole."""
        lines = [line.strip() for line in self.take().split(_LINE_BREAK) if line.strip()]
        return [" ".join(lines)] if lines and split_command(lines[0])[0] == "ask" else lines

    def put_lines(self, text: str) -> None:
        lines = (printable(line) for line in text.splitlines() if line.strip())
        self.replace(f" {_LINE_BREAK} ".join(lines), *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        """Textual's own would keep only the first line."""
        event.prevent_default().stop()
        self.put_lines(event.text)

    def action_complete(self) -> None:
        for line in self._completer.complete(self.value)[:1]:
            self._put(f"{line} ")

    def action_recall(self, step: int) -> None:
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        self._put([*self._history, ""][self._recalled])

    def _put(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)
