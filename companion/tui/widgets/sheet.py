"""A prompt with rows to read, laid over the boards."""

from typing import Any

from rich.cells import cell_len

from companion.seat.view import Action, Prompt, Row, View
from companion.tui.widgets.canvas import Line, Span, cropped, fit, width_of, wrap
from companion.tui.widgets.key_bar import key_name
from companion.tui.widgets.seat_canvas import SeatCanvas
from companion.tui.widgets.tiles import tiles

_EDGE = "$text-accent"
_WIDEST_BAR = 40


class SheetPanel(SeatCanvas):
    DEFAULT_CSS = "SheetPanel { layer: sheet; display: none; offset-y: 1; background: $surface; }"

    _first_row = 0
    _title = ""

    def turn(self, pages: int) -> None:
        """Scrolls a sheet that is too long for the screen."""
        self._first_row += pages * max(1, self.size.height - 4)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.turn(1)

    def on_mouse_scroll_up(self) -> None:
        self.turn(-1)

    def part(self, view: View[Any]) -> Prompt | None:
        return view.prompt if view.prompt and view.prompt.kind == "sheet" else None

    def height_for(self, width: int) -> int:
        prompt = self.part(self.view)
        return len(self._body(prompt, max(2, width - 4))) + 2 if prompt else 0

    def _body(self, prompt: Prompt, width: int) -> list[Line]:
        labels = max((cell_len(row.label) for row in prompt.rows), default=0) + 2
        rows = [line for row in prompt.rows for line in self._row(row, labels, width)]
        return rows + ([[], *wrap([Span(prompt.note, "$foreground 70%")], width - 1)] if prompt.note else [])

    def draw(self, width: int, height: int) -> list[Line]:
        prompt = self.part(self.view)
        if prompt is None:
            return []
        inner = max(2, width - 4)
        body = self._body(prompt, inner)
        first = self._first_row if prompt.title == self._title else 0
        self._title, self._first_row = prompt.title, max(0, min(first, len(body) - height + 2))
        rows = [*body[self._first_row :], *[[]] * height][: height - 2]
        more = " ↑ " * bool(self._first_row) + " ↓ " * (self._first_row + height - 2 < len(body))
        title = [Span("╭─", _EDGE), Span(fit(f" {prompt.title} ", width - 4), "bold")]
        return [
            [*title, Span("─" * (width - width_of(title) - 1) + "╮", _EDGE)],
            *([Span("│ ", _EDGE), *cropped(row, inner), Span(" │", _EDGE)] for row in rows),
            [Span(f"╰{more:─^{width - 2}}╯", _EDGE)],
        ]

    def _row(self, row: Row, labels: int, width: int) -> list[Line]:
        line = [Span(row.label + " " * (labels - cell_len(row.label)), "$foreground 70%")]
        line += [span for tile in tiles(row.faces, width - labels) for span in tile]
        if row.share is None:
            line.append(
                Span(row.text, "bold" * (cell_len(row.text) <= width - labels))
            )  # a long list is hard to read in bold
        else:
            bar = "█" * round(row.share * min(_WIDEST_BAR, width - labels - 5)) or "▏"
            line += [Span(f"{row.text:>4} ", "bold"), Span(bar, "$text-warning")]
        keys = [span for action in row.actions for span in self._key(action)]
        column = max(width_of(line) + 1, min(labels + 18, width - width_of(keys)))
        if column + width_of(keys) <= width + 2:
            return [[*cropped(line, column), *keys]]
        return wrap(line, width - 1, labels) + wrap([Span(" " * labels), *keys], width, labels) * bool(keys)

    def _key(self, action: Action) -> Line:
        tap = self.tap(action)
        name = f"{key_name(action.key)}\xa0" if action.key else ""
        return [Span(name, "bold $text-accent", tap), Span(action.label.replace(" ", "\xa0") + "  ", "", tap)]
