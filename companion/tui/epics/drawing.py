"""Dice drawn as dice: large ones with pips, and small ones for an event's goal."""

from collections.abc import Iterable

from companion.seat.epics.view import EventLine
from companion.tui.widgets.canvas import Line, Span

DIM = "$foreground 60%"

_PIPS = {
    1: ("...", ".#.", "..."),
    2: ("#..", "...", "..#"),
    3: ("#..", ".#.", "..#"),
    4: ("#.#", "...", "#.#"),
    5: ("#.#", ".#.", "#.#"),
    6: ("#.#", "#.#", "#.#"),
}
# For each width of a die: its pip, and the space between two pips.
_BUILDS = {5: ("●", ""), 7: ("●", " "), 12: ("██", " ")}
DIE_WIDTHS = sorted(_BUILDS, reverse=True)


def die_height(width: int) -> int:
    return 3 if len(_BUILDS[width][0]) == 1 else 5


def die_rows(face: int | None, width: int) -> list[str]:
    """To be shown in reverse video. A die yet to be thrown has no face, and is drawn as an outline."""
    inner, height = width - 2, die_height(width)
    if face is None:
        sides = [f"│{'?' * (2 * row + 1 == height):^{inner}}│" for row in range(1, height - 1)]
        return [f"╭{'─' * inner}╮", *sides, f"╰{'─' * inner}╯"]
    pip, gap = _BUILDS[width]
    rows = [gap.join(pip if spot == "#" else " " * len(pip) for spot in row) for row in _PIPS[face]]
    if height == 5:  # the outer pips straddle two rows, to leave an even margin and even gaps
        top, middle, bottom = rows
        rows = [
            top.replace("█", "▄"),
            top.replace("█", "▀"),
            middle,
            bottom.replace("█", "▄"),
            bottom.replace("█", "▀"),
        ]
    return [row.center(width) for row in rows]


def event_tiles(event: EventLine, style: str, *, roomy: bool) -> Line:
    """One small tile for each die, showing what it has to be. Without room, a character stands for each."""

    def tile(label: str) -> Span:
        if roomy:
            return Span(f" {label or '·'} ", f"reverse {style}")
        return Span(label, f"underline {style}") if label else Span("□", style)

    def tiles(labels: Iterable[str]) -> Line:
        return [span for label in labels for span in (tile(label), Span(" "))]

    line = [*tiles(map(str, event.preset)), Span("→ ", style)] if event.preset else []
    for index, goal in enumerate(event.goals):
        line += [
            Span("| " * bool(index), style),
            *tiles(goal.tiles),
            Span(goal.total and f"{goal.total} ", style),
        ]
    return line
