"""The line that takes any move, with completion and history."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Input

from companion.core.names import MAX_LINE_LENGTH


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

    def action_complete(self) -> None:
        for line in self._completer.complete(self.value)[:1]:
            self._put(f"{line} ")

    def action_recall(self, step: int) -> None:
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        self._put([*self._history, ""][self._recalled])

    def _put(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)
