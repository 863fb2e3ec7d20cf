"""Shows the library's charts in colour, laid out afresh for the room at hand."""

from collections.abc import Callable, Iterable, Mapping

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from companion.records.charts import Row

_STYLES = {"heading": "bold $text-accent", "quiet": "$foreground 60%", "won": "$success"}


class Chart(Widget):
    DEFAULT_CSS = "Chart { height: auto; text-wrap: nowrap; text-overflow: clip; }"

    def __init__(
        self, rows_for_width: Callable[[int], Iterable[Row]], colours: Mapping[str, str] | None = None
    ) -> None:
        """`colours` gives the theme's colour for each further role."""
        super().__init__()
        self._role_styles = _STYLES | {role: f"${colour}" for role, colour in (colours or {}).items()}
        self._rows_for_width = rows_for_width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._rows_for_width(max(1, width))))

    def render(self) -> Content:
        return Content("\n").join(
            Content("").join(Content.styled(text, self._role_styles.get(role, "")) for text, role in row)
            for row in self._rows_for_width(max(1, self.size.width))
        )
