"""The mission, the round and the goal; or how the game ended."""

from typing import TYPE_CHECKING

from rich.cells import cell_len

from companion.tui.translated import tr
from companion.tui.virus import say
from companion.tui.widgets.canvas import Canvas, Line, Span, centred, fit, width_of
from companion.virus.goals import describe_goals
from companion.virus.mission import FREE_PLAY
from companion.virus.setup import mission_title
from companion.virus.view import status

if TYPE_CHECKING:
    from companion.tui.virus.screen import Screen


class TitleBar(Canvas):
    def __init__(self, screen: "Screen") -> None:
        super().__init__(classes="title-bar")
        self._screen = screen

    def draw(self, width: int, height: int) -> list[Line]:
        state, briefing = self._screen.state, self._screen.companion.show_briefing
        mission = tr(mission_title(state.mission))
        if state.outcome:
            colour = "$text-success" if state.outcome == "won" else "$text-error"
            banner = (
                f"{tr(say(f'title.{state.outcome}'))} · {mission} · {tr(say('title.round', n=state.round))}"
            )
            return [[Span(centred(banner, width), f"bold reverse {colour}")]]
        round_tag = Span(f" {tr(status(state)).upper()} ", "bold reverse $text-primary", briefing)
        goal = f"{tr(say('title.goal', goal=describe_goals(state.mission)))} " * (not self._screen.on_phone)
        if cell_len(f"{round_tag.text} {mission} {goal}") > width and goal and state.mission.id != FREE_PLAY:
            mission = state.mission.id  # the goal matters more than the name
        line = [
            round_tag,
            Span(f" {fit(mission, max(1, width - cell_len(round_tag.text) - 2))} ", "bold", briefing),
        ]
        goal = fit(goal, width - width_of(line))
        return [[*line, Span(" " * (width - width_of(line) - cell_len(goal))), Span(goal, "", briefing)]]
