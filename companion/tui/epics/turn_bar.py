"""Whose turn it is and how far the game has come; or how it ended."""

from typing import Any

from companion.seat.epics.view import EpicsBoard
from companion.seat.view import View
from companion.tui.widgets.canvas import Line, Span, centred, width_of
from companion.tui.widgets.seat_canvas import SeatCanvas


class TurnBar(SeatCanvas):
    def __init__(self) -> None:
        super().__init__(classes="title-bar")

    def part(self, view: View[Any]) -> object:
        return view.board.turn, view.board.place, view.board.progress, view.board.banner

    def draw(self, width: int, height: int) -> list[Line]:
        board: EpicsBoard = self.view.board
        if board.banner:
            colour = "$text-success" if self.view.outcome == "won" else "$text-error"
            return [[Span(centred(f"{board.banner} · {board.progress}", width), f"bold reverse {colour}")]]
        briefing = self.want_briefing
        line = [
            Span(f" {(board.turn or 'Firefly Epics').upper()} ", "bold reverse $text-primary", briefing),
            Span(f" {board.place} ", "bold", briefing),
        ]
        right = Span(f"{board.progress} ", "", briefing)
        room = width - width_of([*line, right])
        return [[*line, Span(" " * room), right] if room >= 0 else line]
