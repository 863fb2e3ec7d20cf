"""The mission, the round and the goal; or how the game ended."""

from typing import Any

from rich.cells import cell_len

from companion.seat.view import View
from companion.seat.virus.view import VirusTableView
from companion.tui.widgets.canvas import Line, Span, centred, fit, width_of
from companion.tui.widgets.seat_canvas import SeatCanvas


class MissionBar(SeatCanvas):
    def part(self, view: View[Any]) -> object:
        return view.board.round, view.board.banner

    def draw(self, width: int, height: int) -> list[Line]:
        boards: VirusTableView = self.view.board
        if boards.banner:
            colour = "$text-success" if self.view.outcome == "won" else "$text-error"
            return [[Span(centred(boards.banner, width), f"bold reverse {colour}")]]
        briefing, mission, goal = self.want_briefing, boards.mission, f"{boards.goal} "
        round_tag = Span(f" {boards.round.upper()} ", "bold reverse $text-primary", briefing)
        if cell_len(f"{round_tag.text} {mission} {goal}") > width:
            mission = boards.mission_short  # the goal matters more than the name
        line = [
            round_tag,
            Span(f" {fit(mission, max(1, width - cell_len(round_tag.text) - 2))} ", "bold", briefing),
        ]
        goal = fit(goal, width - width_of(line))
        return [[*line, Span(" " * (width - width_of(line) - cell_len(goal))), Span(goal, "", briefing)]]
