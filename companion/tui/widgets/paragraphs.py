"""Text whose indented lines keep their indent when they wrap."""

import re

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

# Leading spaces, or a short key or number and the gap after it.
_MARGIN = re.compile(r" *\S{1,6}  +| *")


class Paragraphs(Widget):
    DEFAULT_CSS = "Paragraphs { height: auto; }"

    def __init__(self, content: Content) -> None:
        super().__init__()
        self._content = content

    def update(self, content: Content) -> None:
        self._content = content
        self.refresh(layout=True)

    def _wrapped(self, width: int) -> list[Content]:
        rows = []
        for line in self._content.split(allow_blank=True):
            margin = match.end() if (match := _MARGIN.match(line.plain)) else 0
            if line.cell_length <= width or margin * 2 >= width:
                rows += [line] if line.cell_length <= width else line.wrap(max(2, width))
                continue
            first, *others = line[margin:].wrap(width - margin)
            rows += [line[:margin] + first, *(Content(" " * margin) + other for other in others)]
        return [row.rstrip() for row in rows]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._wrapped(width))

    def render(self) -> Content:
        return Content("\n").join(self._wrapped(self.size.width))
