"""A page's rows as lines of spans."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from companion.seat.pages.layout import (
    Button,
    ButtonRow,
    Control,
    CourseChart,
    Heading,
    PageRow,
    Paragraph,
    RatesChart,
    Selector,
    TextBox,
    Tick,
    Tone,
)
from companion.tui.translated import language, tr
from companion.tui.widgets.canvas import Line, OnClick, Span, cropped, fit, width_of, wrap

_DIM = "$foreground 65%"
_KEY = "bold $text-accent"
_CURSOR = "bold reverse"
_TONES: dict[Tone, str] = {
    "strong": "bold",
    "quiet": _DIM,
    "accent": "$text-accent",
    "good": "$text-success",
    "warning": "$text-warning",
    "bad": "bold $text-error",
}
_CHART_STYLES = {"heading": _KEY, "quiet": _DIM, "won": "$success"}
_KEY_NAMES = {"left": "←", "right": "→", "delete": "del"}
_LABEL_WIDTH = 18


def shown_key(keys: str) -> str:
    first = keys.partition(" ")[0]
    return _KEY_NAMES.get(first, first.replace("ctrl+", "^"))


def key_label(label: object) -> str:
    """In small letters, as in every key bar."""
    words = tr(label)
    return words if words.isupper() else words[:1].lower() + words[1:]


def paragraph_lines(paragraph: Paragraph, width: int) -> Iterator[Line]:
    """An indented line keeps its indent when it wraps."""
    for line in tr(paragraph.text).splitlines():
        heads = paragraph.tone == "steps" and line.endswith(":")
        indent = len(line) - len(line.lstrip())
        yield from wrap([Span(line, "bold" if heads else _TONES.get(paragraph.tone, ""))], width, indent)


class Spot(NamedTuple):
    """Where the cursor's row is drawn, and for a text box, its first column."""

    y: int = 0
    height: int = 0
    x: int | None = None


class RowPainter:
    """`use` is called with a control that is clicked, and for a selector with the value too."""

    def __init__(self, width: int, cursor: str, wrong: str, use: Callable[[Control, str], object]) -> None:
        self._width, self._cursor, self._wrong, self._use = max(8, width), cursor, wrong, use
        self.lines: list[Line] = []
        self.spot = Spot()
        self._column = 0
        self._margin = 0

    def paint(self, rows: Sequence[PageRow], *, airy: bool, bars: int) -> "RowPainter":
        """`airy` leaves a line between sections. `bars` is the height of a chart's bars."""
        detailed = [each for each in rows if isinstance(each, Button) and tr(each.detail)]
        longest_detail = max((cell_len(tr(each.detail)) for each in detailed), default=0)
        longest = max((cell_len(tr(each.label)) for each in detailed), default=0)
        self._column = min(max(longest, 24) + 4, max(self._width - longest_detail, self._width // 2))
        self._margin = 2 * any(isinstance(each, Tick | Selector) and each.keys for each in rows)
        for above, row in zip([None, *rows], rows, strict=False):
            begins = isinstance(row, Heading) or (isinstance(row, Selector) and row.listed)
            text_above = isinstance(above, Paragraph) and isinstance(row, Control)
            parted = text_above or (isinstance(row, Paragraph) and not isinstance(above, Paragraph | Heading))
            if airy and self.lines and (begins or parted):
                self.lines.append([])
            top, drawn = len(self.lines), list(self._lines(row, bars))
            self.lines += drawn
            if isinstance(row, Control) and row.id == self._cursor and not self.spot.height:
                self.spot = Spot(top, len(drawn))
        return self

    def _lines(self, row: PageRow, bars: int) -> Iterable[Line]:
        match row:
            case Heading():
                return [self._heading(row)]
            case Paragraph():
                return paragraph_lines(row, self._width)
            case Button():
                return self._button(row)
            case ButtonRow():
                return self._chips(row.buttons)
            case TextBox():
                label = (
                    cropped([self._label(row)], min(_LABEL_WIDTH, self._width // 2)) if tr(row.label) else []
                )
                return [self._with_box(label, row)]
            case Tick():
                return self._tick(row)
            case Selector():
                return self._listed(row) if row.listed else self._side_by_side(row)
            case CourseChart() | RatesChart():
                return self._chart(row, bars)

    def _click(self, control: Control, value: str = "") -> OnClick:
        return partial(self._use, control, value)

    def _label(self, control: Control, style: str = "") -> Span:
        style = _CURSOR if control.id == self._cursor else style
        return Span(
            tr(control.label),
            f"{style} $text-error" if control.id == self._wrong else style,
            self._click(control),
        )

    def _key(self, control: Tick | Selector) -> Span:
        return Span(shown_key(control.keys).ljust(self._margin), _KEY, self._click(control))

    def _heading(self, heading: Heading) -> Line:
        title = [Span(tr(heading.text), _KEY)]
        return [*cropped(title, self._column), Span(tr(heading.detail), _DIM)] if heading.detail else title

    def _button(self, button: Button) -> list[Line]:
        label = [Span("› " if button.id == self._cursor else "  ", _KEY), self._label(button)]
        if not tr(button.detail):
            return wrap(label, self._width, 4)
        detail = Span(tr(button.detail), _TONES.get(button.tone, ""), self._click(button))
        first, *others = wrap(label, self._column - 2, 4)
        return [[*cropped(first, self._column), detail], *others]

    def _chips(self, buttons: Iterable[Button]) -> list[Line]:
        lines: list[Line] = [[]]
        for button in buttons:
            key = Span(f"{shown_key(button.keys)} ".lstrip(), _KEY, self._click(button))
            chip = [key, self._label(button)._replace(text=key_label(button.label))]
            if lines[-1] and width_of(lines[-1]) + width_of(chip) > self._width:
                lines.append([])
            lines[-1] += [*chip, Span("  ")]
        return lines

    def _with_box(self, before: Line, box: TextBox) -> Line:
        if box.id == self._cursor:
            self.spot = Spot(len(self.lines), 1, width_of(before))
        room = self._width - width_of(before)
        text = fit(box.value or tr(box.placeholder), room)
        return [
            *before,
            Span(
                text + " " * (room - cell_len(text)),
                f"{'' if box.value else _DIM} on $panel",
                self._click(box),
            ),
        ]

    def _tick(self, tick: Tick) -> list[Line]:
        mark = Span("[✓] " if tick.value else "[ ] ", "bold $text-success" * tick.value, self._click(tick))
        line = [self._key(tick), mark, self._label(tick, "bold" * tick.value)]
        if tick.beside:
            return [self._with_box(cropped(line, min(_LABEL_WIDTH, self._width // 2)), tick.beside)]
        detail = Span(tr(tick.detail), _DIM, self._click(tick))
        if tick.hint and tick.detail:  # the hint tells it in full
            return [[*cropped(line, max(width_of(line), _LABEL_WIDTH + 5) + 1), detail]]
        return wrap([*line, Span("  " * bool(detail.text)), detail], self._width, self._margin + 4)

    def _side_by_side(self, selector: Selector) -> list[Line]:
        """Those that need several lines stand in the column of the text boxes."""
        label, choices = [self._key(selector), self._label(selector), Span(" ")], []
        for each in selector.alternatives:
            chosen, text = each.value == selector.value, tr(each.label)
            style = "bold $text-success" if chosen else _DIM
            choices.append(
                Span(f"[{text}]" if chosen else f" {text} ", style, self._click(selector, each.value))
            )
        if width_of([*label, *choices]) <= self._width or self._width < 3 * _LABEL_WIDTH:
            return wrap([*label, *choices], self._width, self._margin)
        lines = [cropped(label, _LABEL_WIDTH - 1)]
        for choice in choices:
            if width_of([*lines[-1], choice]) > self._width:
                lines.append([Span(" " * (_LABEL_WIDTH - 1))])
            lines[-1].append(choice)
        return lines

    def _listed(self, selector: Selector) -> list[Line]:
        lines = [self._heading(Heading(selector.label))]
        for each in selector.alternatives:
            chosen, click = each.value == selector.value, self._click(selector, each.value)
            if here := chosen and selector.id == self._cursor:
                self.spot = Spot(len(self.lines) + len(lines), 1)
            detail = Span(tr(each.detail), _TONES.get(each.tone, ""), click)
            label = [Span("● " if chosen else "○ ", _KEY if chosen else _DIM, click)]
            label.append(Span(tr(each.label), _CURSOR if here else "bold" * chosen, click))
            lines.append([*cropped(label, self._width - cell_len(detail.text) - 1), Span(" "), detail])
        return lines

    def _chart(self, chart: CourseChart | RatesChart, bars: int) -> list[Line]:
        from companion.records.charts import rate_row, summary_rows  # set-up has no need of it

        styles: Mapping[str, str] = _CHART_STYLES
        if isinstance(chart, RatesChart):
            rows = [rate_row(rate, language(), self._width) for rate in chart.rates]
        else:
            rows = summary_rows(chart.summary, language(), self._width, bars)
            styles = _CHART_STYLES | {
                name: f"${colour}" for name, (_, colour) in chart.summary.measures.items()
            }
        return [[Span(text, styles.get(role, "")) for text, role in row] for row in rows]
