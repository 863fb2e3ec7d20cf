"""The mission, the round and the goal; or how the game ended."""

from typing import TYPE_CHECKING

from companion.tui.translated import tr
from companion.tui.virus import say
from companion.tui.widgets.canvas import Canvas, Line, Span, centred, fit, width_of
from companion.virus.goals import describe_goals
from companion.virus.setup import mission_title
from companion.virus.view import status

if TYPE_CHECKING:
    from companion.tui.virus.screen import Screen

_LEAST_ROOM_FOR_GOAL = 24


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
        line = [
            Span(f" {tr(status(state)).upper()} ", "bold reverse $text-primary", briefing),
            Span(f" {fit(mission, max(width // 3, 28))} ", "bold", briefing),
        ]
        room = width - width_of(line) - 1
        goal = fit(tr(say("title.goal", goal=describe_goals(state.mission))), room)
        if room >= _LEAST_ROOM_FOR_GOAL:
            line += [Span(" " * (room - width_of([Span(goal)]))), Span(goal, "", briefing)]
        return [line]
