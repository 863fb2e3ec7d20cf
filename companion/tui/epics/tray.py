"""The dice as they lie, how far they are from the goal, and the odds."""

import textwrap
from typing import Any

from companion.seat.epics.view import Die, EpicsBoard
from companion.seat.view import View
from companion.tui.epics.drawing import DIE_WIDTHS, DIM, die_height, die_rows
from companion.tui.widgets.canvas import Line, Span, centred
from companion.tui.widgets.seat_canvas import SeatCanvas

_TEXT_ROWS, _DICE_ROWS = 3, 4
# A die's colour, and what stands on both sides of the number under it, so that nothing rests on colour.
_LOOKS = {"marked": ("$text-accent", "▲"), "kept": ("$text-primary", "═"), "to_throw": (DIM, " ")}


class Tray(SeatCanvas):
    def part(self, view: View[Any]) -> object:
        board: EpicsBoard = view.board
        return board.dice, board.prompt, board.odds, board.sure, board.banner

    def draw(self, width: int, height: int) -> list[Line]:
        board: EpicsBoard = self.view.board
        style = DIM if board.banner else "bold reverse $text-success" if board.met else "bold"
        prompt = [Span(centred(board.prompt, width), style)]
        if board.banner:
            style = "bold $text-success" if self.view.outcome == "won" else "bold $text-error"
            return [
                *[[]] * (height // 2 - 1),
                [Span(centred(" ".join(board.banner), width), style)],
                [],
                prompt,
            ]
        if not board.dice:
            return [prompt]
        lines = [prompt, *self._dice_lines(width, max(_DICE_ROWS, height - _TEXT_ROWS))]
        in_full = self.tap(next(action for action in self.view.actions if action.id == "sure"))
        for odds, last_row in ((" · ".join(board.odds), height - bool(board.sure)), (board.sure, height)):
            rows = textwrap.wrap(
                odds, max(4, width), max_lines=max(1, last_row - len(lines)), placeholder="…"
            )
            lines += [
                [Span(centred(row, width), "$text-primary", in_full if board.sure else None)] for row in rows
            ]
        return lines

    def _dice_lines(self, width: int, height: int) -> list[Line]:
        dice = self.view.board.dice
        fitting = (
            size for size in DIE_WIDTHS if (size + 2) * len(dice) <= width + 2 and die_height(size) < height
        )
        size = next(fitting, DIE_WIDTHS[-1])
        gap = 2 if (size + 2) * len(dice) <= width + 2 else 1
        rows = -(-len(dice) // max(1, (width + gap) // (size + gap)))
        per_row = -(-len(dice) // rows)
        lines: list[Line] = [[]] * (rows == 1 and height > die_height(size) + 1)
        for start in range(0, len(dice), per_row):
            drawn = [self._drawn_die(die, size) for die in dice[start : start + per_row]]
            margin = Span(" " * ((width + gap - len(drawn) * (size + gap)) // 2))
            for spans in zip(*drawn, strict=True):
                lines.append(
                    [margin, *(part for span in spans for part in (span, Span(" " * gap, "", span.action)))]
                )
        return lines

    def _drawn_die(self, die: Die, width: int) -> list[Span]:
        """A span for each row of the die, and one for the number under it."""
        colour, flank = _LOOKS.get(die.status, ("$text-success" * self.view.board.met, " "))
        body, tap = f"reverse {colour}" if die.face else colour, self.tap(die.action)
        number = f"{flank * 2}{die.face or ' '}{flank * 2}".center(width)
        return [
            *(Span(row, body, tap) for row in die_rows(die.face, width)),
            Span(number, f"bold {colour}", tap),
        ]
