"""Whose turn it is and how far the game has come; or how it ended."""

from typing import TYPE_CHECKING

from companion.core.text import Joined
from companion.epics import say as game_text
from companion.tui.epics import say
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Canvas, Line, Span, centred, width_of

if TYPE_CHECKING:
    from companion.tui.epics.screen import Screen


class TitleBar(Canvas):
    def __init__(self, screen: "Screen") -> None:
        super().__init__(classes="title-bar")
        self._screen = screen

    def draw(self, width: int, height: int) -> list[Line]:
        state, briefing = self._screen.state, self._screen.companion.show_briefing
        progress = game_text("show.progress", solved=len(state.solved), dealt=len(state.episodes))
        if state.outcome:
            colour = "$text-success" if state.outcome == "won" else "$text-error"
            banner = tr(Joined([say(f"tray.{state.outcome}"), progress], " · "))
            return [[Span(centred(banner, width), f"bold reverse {colour}")]]
        phone = self._screen.on_phone
        seat = (
            say("hero.owner" if phone else "title.player", player=state.player) if state.players > 1 else ""
        )
        turn = tr(Joined([seat, state.hero or ""], " · ")) or "Firefly Epics"
        line = [Span(f" {turn.upper()} ", "bold reverse $text-primary", briefing)]
        if episode := state.current:
            number, count = state.event_index + 1, len(episode.events)
            where = f"{number}/{count}" if phone else say("title.event", number=number, count=count)
            line.append(Span(f" {tr(Joined([episode.name, where], ' · '))} ", "bold", briefing))
        right = Span(f"{tr(progress)} ", "", briefing)
        room = width - width_of([*line, right])
        return [[*line, Span(" " * room), right] if room >= 0 else line]
