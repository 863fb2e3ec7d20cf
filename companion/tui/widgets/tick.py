"""A checkbox whose state shows without colour."""

from textual.content import Content
from textual.widgets import Checkbox


class Tick(Checkbox):
    def render(self) -> Content:
        box = Content.styled("[✓]", "bold $text-success") if self.value else Content("[ ]")
        return box + self.label.pad(1, 1).stylize_before(self.get_visual_style("toggle--label"))
