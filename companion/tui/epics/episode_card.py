"""The episode's events, as dice and in words; or, between episodes, those still to be picked."""

import textwrap
from collections.abc import Sequence
from typing import Any

from companion.seat.epics.view import EpicsBoard, EventLine
from companion.seat.view import View
from companion.tui.epics import say
from companion.tui.epics.drawing import DIM, event_tiles
from companion.tui.translated import plain, tr
from companion.tui.widgets.canvas import Line, Span, cropped, width_of, wrap
from companion.tui.widgets.seat_canvas import SeatCanvas

_LOOKS = {"solved": ("✓", DIM), "current": ("▶", "bold $text-accent"), "later": (" ", "")}


class EpisodeCard(SeatCanvas):
    def __init__(self) -> None:
        super().__init__()
        self._heading = ""

    def part(self, view: View[Any]) -> object:
        return view.board.episodes

    def redraw(self) -> None:
        episode = self.view.board.episode
        heading = episode.name if episode else tr(say("episode.choice"))
        if heading != self._heading:
            self._heading, self.border_title = heading, plain(heading)
        super().redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        board: EpicsBoard = self.view.board
        return _events(board.episode.events, width, height) if board.episode else self._choice(width, height)

    def _choice(self, width: int, height: int) -> list[Line]:
        """The words get the rows that the names leave free, or else the rest of each name's row."""
        episodes = self.view.board.episodes
        columns = -(-len(episodes) // max(1, height))
        waiting = sum(episode.status != "solved" for episode in episodes)
        spare = max(0, height - len(episodes)) // max(1, waiting)
        rows: list[Line] = []
        for episode in episodes:
            pick, room = self.tap(episode.action), width // columns - (columns > 1)
            if episode.status == "solved":
                rows.append(cropped([Span("✓ ", "$text-success"), Span(episode.name, DIM)], room))
                continue
            name = [
                Span(f"{episode.action.key} ", "bold $text-accent", pick),
                Span(episode.name, "bold", pick),
            ]
            if spare:
                summary = textwrap.wrap(episode.summary, max(4, width - 2), max_lines=spare, placeholder="…")
                rows += [name, *([Span(f"  {line}", DIM, pick)] for line in summary)]
            else:
                rows.append(cropped([*name, Span(f"  {episode.summary}" * (columns == 1), DIM, pick)], room))
        return [[span for row in rows[top::height] for span in (*row, Span(" "))] for top in range(height)]


def _events(events: Sequence[EventLine], width: int, height: int) -> list[Line]:
    """The roomiest of three layouts that fits. If none does, the events around the current one."""
    for spacing in (2, 1, 0):
        blocks = [_event(event, width, spacing) for event in events]
        if sum(map(len, blocks)) <= height + (spacing == 2):
            break
    lines = [line for block in blocks for line in block]
    solved = sum(len(block) for block, event in zip(blocks, events, strict=True) if event.status == "solved")
    return lines[max(0, min(solved, len(lines) - height - (spacing == 2))) :]


def _event(event: EventLine, width: int, spacing: int) -> list[Line]:
    (mark, style), current = _LOOKS[event.status], event.status == "current"
    tiles = event_tiles(event, style, roomy=bool(spacing) or current)
    if width_of(tiles) > width - 1:
        tiles = event_tiles(event, style, roomy=False)
    line = [Span(f"{mark} ", style), *tiles]
    if not (current or spacing):
        a_sum = event.goals[0].total.startswith(("≥", "≤"))
        return [cropped([*line, Span("" if a_sum else event.goal_words, DIM)], width)]
    words = event.goal_words if event.preset else event.words
    return [line, *wrap([Span(f"  {words}", "bold" if current else DIM)], width, 2), *[[]] * (spacing == 2)]
