"""A widget drawn as lines of styled, clickable spans. It repaints only the lines that changed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

OnClick = Callable[[], object]


class Span(NamedTuple):
    text: str
    """Always shown as it is, never read as markup."""
    style: str = ""
    """A Textual style, such as "bold $text-error"."""
    action: OnClick | None = None


Line = list[Span]


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def fit(text: str, width: int) -> str:
    """Cut to the width, with an ellipsis if anything is lost."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def cropped(line: Iterable[Span], width: int) -> Line:
    """Exactly `width` cells wide."""
    kept: Line = []
    for span in line:
        kept.append(span._replace(text=fit(span.text, width)))
        width -= cell_len(kept[-1].text)
    return [*kept, Span(" " * width)]


def centred(text: str, width: int) -> str:
    text = fit(text, width)
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def wrap(line: Iterable[Span], width: int, indent: int = 0) -> list[Line]:
    """Breaks at spaces. Lines after the first are indented."""
    lines: list[Line] = [[]]
    room, most = width, max(2, width - indent)
    for span in line:
        run = ""
        for word in span.text.replace(" ", " \0").split("\0"):
            for piece in chop_cells(word, most) if cell_len(word) > most + 1 else [word]:
                if cell_len(piece.rstrip()) > room and (run or lines[-1]):
                    lines[-1].append(span._replace(text=run))
                    lines.append([Span(" " * indent)])
                    run, room = "", most
                run += piece
                room -= cell_len(piece)
        lines[-1].append(span._replace(text=run))
    return lines


class Canvas(Widget):
    """Subclasses implement `draw`, and call `redraw` when what it shows may have changed."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines: Sequence[Line] = []
        self._drawn_for = (0, 0)
        self._resolved: dict[str, Style] = {}

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not width:  # hidden: what it last drew must not come back when it is shown
            self._drawn_for = (0, 0)
            self.refresh()
            return
        before, self._lines, self._drawn_for = self._lines, self.draw(width, height), (width, height)
        changed = [y for y in range(height) if _looks(before[y : y + 1]) != _looks(self._lines[y : y + 1])]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def notify_style_update(self) -> None:
        self._resolved.clear()
        super().notify_style_update()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self._drawn_for != (width, height):
            self._lines, self._drawn_for = self.draw(width, height), (width, height)
        line = self._lines[y] if y < len(self._lines) else []
        segments = [Segment(span.text, self._style(span.style)) for span in line if span.text]
        return Strip(segments).adjust_cell_length(width, self._style(""))

    def _style(self, name: str) -> Style:
        if name not in self._resolved:
            self._resolved[name] = (self.visual_style + self.app.stylesheet.parse_style(name)).rich_style
        return self._resolved[name]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._lines):
            return
        right = 0
        for span in self._lines[offset.y]:
            right += cell_len(span.text)
            if offset.x < right:
                if span.action:
                    event.stop()
                    span.action()
                return


def _looks(lines: Sequence[Line]) -> list[tuple[str, str]]:
    return [(span.text, span.style) for line in lines for span in line]
