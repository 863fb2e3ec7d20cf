"""A canvas that draws a seat's view, and reports which of its actions is clicked."""

from functools import partial
from typing import Any

from textual.message import Message

from companion.seat.view import Action, View
from companion.tui.widgets.canvas import Canvas, OnClick


class SeatCanvas(Canvas):
    """The game screen hands every one that it holds the view, before it is first drawn."""

    class Chosen(Message):
        def __init__(self, action: str, seen: int) -> None:
            super().__init__()
            self.action = action
            self.seen = seen

    class BriefingWanted(Message):
        """The player wants to see the set-up again."""

    view: View[Any]

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._drawn: object = self

    def part(self, view: View[Any]) -> object:
        """All that `draw` reads of the view. It is drawn again only when this changes."""
        return view.board

    def show(self, view: View[Any]) -> None:
        self.view = view
        if (part := self.part(view)) != self._drawn:
            self._drawn = part
            self.redraw()

    def tap(self, action: Action | None) -> OnClick | None:
        """For a span."""
        return partial(self._choose, action.id) if action else None

    def _choose(self, action: str) -> None:
        self.post_message(self.Chosen(action, self.view.seq))

    def want_briefing(self) -> None:
        self.post_message(self.BriefingWanted())
