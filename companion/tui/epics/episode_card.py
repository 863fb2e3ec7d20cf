"""The episode's events, as dice and in words; or, between episodes, those still to be picked."""

from functools import partial
from typing import TYPE_CHECKING

from companion.epics.events import Event, Total
from companion.epics.moves import Move
from companion.epics.state import Episode
from companion.epics.wording import event_in_words, goal_in_words
from companion.tui.epics import say
from companion.tui.epics.drawing import DIM, event_as_dice
from companion.tui.epics.keys import EPISODE_KEYS
from companion.tui.translated import plain, tr
from companion.tui.widgets.canvas import Canvas, Line, Span, cropped, width_of, wrap

if TYPE_CHECKING:
    from companion.tui.epics.screen import Screen


class EpisodeCard(Canvas):
    def __init__(self, screen: "Screen") -> None:
        super().__init__()
        self._screen = screen
        self._heading = ""

    def redraw(self) -> None:
        heading = self._screen.state.episode or tr(say("episode.choice"))
        if heading != self._heading:
            self._heading, self.border_title = heading, plain(heading)
        super().redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        episode = self._screen.state.current
        return self._events(episode, width, height) if episode else self._choice(width, height)

    def _choice(self, width: int, height: int) -> list[Line]:
        state = self._screen.state
        lines: list[Line] = [[] for _ in range(height)]
        columns = -(-len(state.episodes) // max(1, height))
        if self._screen.on_phone:  # the buttons list them
            return wrap([Span(", ".join(episode.name for episode in state.unsolved), DIM)], width)
        for index, (key, episode) in enumerate(zip(EPISODE_KEYS, state.episodes, strict=False)):
            solved = episode.name in state.solved
            pick = partial(self._screen.play, Move("episode", name=episode.name))
            line = [
                Span("✓ " if solved else f"{key} ", "$text-success" if solved else "bold $text-accent", pick),
                Span(episode.name, DIM if solved else "bold", pick),
            ]
            if columns == 1 and not solved:
                line.append(Span(f"  {', '.join(episode.events)}", DIM, pick))
            lines[index % height] += [*cropped(line, width // columns - 1), Span(" ")]
        return lines

    def _events(self, episode: Episode, width: int, height: int) -> list[Line]:
        """The roomiest of three layouts that fits. If none does, the events around the current one."""
        now, events = self._screen.state.event_index, episode.parsed()
        for spacing in (2, 1, 0):
            blocks = [_event(event, index - now, width, spacing) for index, event in enumerate(events)]
            if sum(map(len, blocks)) <= height + (spacing == 2):
                break
        lines = [line for block in blocks for line in block]
        return lines[max(0, min(sum(map(len, blocks[:now])), len(lines) - height - (spacing == 2))) :]


def _event(event: Event, ahead: int, width: int, spacing: int) -> list[Line]:
    mark, style = ("✓", DIM) if ahead < 0 else ("▶", "bold $text-accent") if ahead == 0 else (" ", "")
    tiles = event_as_dice(event, style, roomy=bool(spacing) or not ahead)
    if width_of(tiles) > width - 1:
        tiles = event_as_dice(event, style, roomy=False)
    line = [Span(f"{mark} ", style), *tiles]
    if ahead and not spacing:
        words = "" if isinstance(event.goals[0], Total) else tr(goal_in_words(event))
        return [cropped([*line, Span(words, DIM)], width)]
    words = tr(goal_in_words(event) if event.preset else event_in_words(event))
    return [
        line,
        *wrap([Span(f"  {words}", DIM if ahead else "bold")], width, 2),
        *[[]] * (spacing == 2),
    ]
