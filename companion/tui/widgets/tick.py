"""A checkbox whose state shows without colour."""

from textual.content import Content
from textual.widgets import Checkbox


class Tick(Checkbox):
    @property
    def _button(self) -> Content:
        return Content.styled("[✓]", "bold $text-success") if self.value else Content("[ ]")
