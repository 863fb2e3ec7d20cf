"""A whole page on one canvas: its head, its rows with the aside next to them, and its foot."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.geometry import Region

from companion.seat.pages.layout import Control, CourseChart, FormField, Layout, PageRow, PageView, Paragraph
from companion.tui import say
from companion.tui.pages.rows import RowPainter, paragraph_lines
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Canvas, Line, Span, cropped, fit, width_of

_EDGE = "$secondary 60%"
_TALLEST_BARS = 7
_WIDEST_FORM = 66
_ASIDE_FROM_COLUMNS = 60
_FEW_ROWS = 7


class PageCanvas(Canvas):
    def __init__(self, use: Callable[[Control, str], object], scrolled: Callable[[], object]) -> None:
        super().__init__()
        self._use, self._scrolled = use, scrolled
        self._page: list[Line] = []
        self.top = self.aside_top = 0
        self.room = self.hidden_rows = self.hidden_aside = 0
        """In lines: what the rows have, and what does not fit."""
        self.box: Region | None = None
        """Of the text box that the cursor is in, if that is in sight."""
        self._aside_from = 0

    def draw(self, width: int, height: int) -> list[Line]:
        return self._page

    def lay_out(
        self,
        view: PageView,
        rows: Sequence[PageRow],
        cursor: Control | None,
        typed: str,
        size: tuple[int, int],
        *,
        follow: bool,
    ) -> None:
        """`rows` are those that `typed` leaves. With `follow`, it scrolls to the cursor."""
        layout, (width, height) = view.layout, size
        head, foot = self._head(layout, typed, width), self._foot(view, cursor, width)
        room = max(1, height - len(head) - len(foot))
        beside = bool(layout.aside_title) and width >= _ASIDE_FROM_COLUMNS
        left = self._aside_from = min(_WIDEST_FORM, width * 11 // 20) if beside else width
        margin = [Span(" ")] * bool(layout.aside_title)
        painter = partial(
            RowPainter, left - len(margin) - 2, cursor.id if cursor else "", view.wrong, self._use
        )
        below = [] if beside else list(layout.aside)
        painted = _fitted(painter, [*rows, *below], room)
        if not layout.aside_title:  # typing does not move the frame
            room = min(room, len((_fitted(painter, layout.rows, room) if typed else painted).lines) + 1)

        spot, self.room, self.hidden_rows = painted.spot, room, max(0, len(painted.lines) - room)
        if follow and spot.height:
            spare = min(2, (room - 1) // 2)  # its heading, or a sign of what follows
            self.top = min(max(self.top, spot.y + spot.height + spare - room), spot.y - spare)
        self.top = max(0, min(self.top, self.hidden_rows))
        in_sight = spot.x is not None and 0 <= spot.y - self.top < room
        x = (spot.x or 0) + len(margin)
        self.box = Region(x, len(head) + spot.y - self.top, max(1, left - 2 - x), 1) if in_sight else None

        shown = [*painted.lines[self.top :], *[[]] * room][:room]
        bar = _scroll_bar(self.top, self.hidden_rows, room)
        aside = self._aside(layout, cursor, width - left, room) if beside else [[]] * room
        middle = [
            [*cropped([*margin, *line], left - 1), mark, *side]
            for line, mark, side in zip(shown, bar, aside, strict=False)
        ]
        self._page = [*head, *middle, *([*margin, *line] for line in foot)]
        self.styles.height = len(self._page)
        self.redraw()

    def _head(self, layout: Layout, typed: str, width: int) -> list[Line]:
        if layout.searchable and (typed or len(layout.rows) > _FEW_ROWS):
            words = (
                Span(typed, "bold on $panel")
                if typed
                else Span(tr(say("picker.type")), "$foreground 65% on $panel")
            )
            return [[words, Span(" " * width, "on $panel")]]
        if not layout.aside_title:
            return []
        line = [Span(f" {tr(layout.title)}  ", "bold on $panel")]
        for each in layout.tabs.alternatives if layout.tabs else ():
            assert layout.tabs
            chosen = each.value == layout.tabs.value
            label, style = (
                f" {'●' if chosen else '○'} {tr(each.label)} ",
                "bold reverse $text-accent" * chosen,
            )
            line.append(Span(label, style or "on $panel", partial(self._use, layout.tabs, each.value)))
        return [[*line, Span(" " * width, "on $panel")]]

    def _foot(self, view: PageView, cursor: Control | None, width: int) -> list[Line]:
        """A hint's line is kept, so that the rows do not jump. One of several lines goes to the aside."""
        lines = [line for each in view.remarks for line in paragraph_lines(each, width - 2)]
        hints = (each for each in view.layout.rows if isinstance(each, FormField) and tr(each.hint))
        if any("\n" not in tr(each.hint) for each in hints):
            lines += list(paragraph_lines(_hint(cursor), width - 2)) or [[]]
        return lines

    def _aside(self, layout: Layout, cursor: Control | None, width: int, height: int) -> list[Line]:
        inner, room = width - 4, max(0, height - 2)
        hint = _hint(cursor)
        told = [*layout.aside, *[hint] * ("\n" in tr(hint.text))]
        lines = [line for each in told for line in (*paragraph_lines(each, inner - 1), [])][:-1]
        self.hidden_aside = max(0, len(lines) - room)
        self.aside_top = max(0, min(self.aside_top, self.hidden_aside))
        shown = [*lines[self.aside_top :], *[[]] * room][:room]
        title = [Span("╭─", _EDGE), Span(fit(f" {tr(layout.aside_title)} ", inner))]
        more = fit(f" {tr(say('key.read_on'))} ", inner) if self.hidden_aside else ""
        return [
            [*title, Span("─" * (width - width_of(title) - 1) + "╮", _EDGE)],
            *([Span("│ ", _EDGE), *cropped(line, inner), Span(" │", _EDGE)] for line in shown),
            [
                Span("╰" + "─" * (width - len(more) - 3), _EDGE),
                Span(more, "", self.read_on),
                Span("─╯", _EDGE),
            ],
        ]

    def read_on(self) -> None:
        """A page down the aside, and from its end back to the top."""
        self.aside_top = 0 if self.aside_top >= self.hidden_aside else self.aside_top + max(1, self.room - 4)
        self._scrolled()

    def move_by(self, lines: int, *, aside: bool = False) -> None:
        if aside:
            self.aside_top += lines
        else:
            self.top += lines
        self._scrolled()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move_by(2, aside=event.x >= self._aside_from)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move_by(-2, aside=event.x >= self._aside_from)


def _hint(cursor: Control | None) -> Paragraph:
    return Paragraph(cursor.hint if isinstance(cursor, FormField) else "", "accent")


def _fitted(painter: Callable[[], RowPainter], rows: Sequence[PageRow], room: int) -> RowPainter:
    """With the tallest bars, and the most air, that leave nothing to scroll to."""
    charted = any(isinstance(row, CourseChart) for row in rows)
    for airy, bars in [(False, bars) for bars in range(_TALLEST_BARS, 1, -1)] if charted else [(True, 1)]:
        if len((painted := painter().paint(rows, airy=airy, bars=bars)).lines) <= room:
            return painted
    return painter().paint(rows, airy=False, bars=1)


def _scroll_bar(top: int, hidden: int, room: int) -> list[Span]:
    if not hidden:
        return [Span(" ")] * room
    size = max(1, room * room // (room + hidden))
    start = round((room - size) * top / hidden)
    return [Span("┃", "$primary") if start <= y < start + size else Span("│", _EDGE) for y in range(room)]
