"""The dice as they lie, how far they are from the goal, and the odds."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.core.text import Joined
from companion.epics.state import OPENING_ROLL
from companion.epics.wording import distance_in_words
from companion.tui.epics import say
from companion.tui.epics.drawing import DIE_WIDTHS, DIM, die_height, die_rows
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Action, Canvas, Line, Span, centred, wrap

if TYPE_CHECKING:
    from companion.tui.epics.screen import Screen

_TEXT_ROWS = 3


class _Die(NamedTuple):
    face: int | None
    colour: str
    flank: str = " "
    """Stands on both sides of the number under the die, so that its state does not rest on colour."""
    action: Action | None = None


class Tray(Canvas):
    def __init__(self, screen: "Screen") -> None:
        super().__init__()
        self._screen = screen

    def draw(self, width: int, height: int) -> list[Line]:
        state = self._screen.state
        if state.outcome:
            style = "bold $text-success" if state.outcome == "won" else "bold $text-error"
            banner = " ".join(tr(say(f"tray.{state.outcome}")))
            return [*[[]] * (height // 2 - 1), [Span(centred(banner, width), style)], [], self._prompt(width)]
        lines = [self._prompt(width), *self._dice_lines(width, height - _TEXT_ROWS)]
        if not state.episode:
            return [*[[]] * (height // 2), *lines]
        throwing = self._screen.odds.throwing
        if self._screen.on_phone:  # one line each; the sure way gets what is left
            marked = bool(self._screen.entry.marked)
            rows_of_odds = (
                throwing[-1:] if marked and not state.thrown else throwing[: 2 if state.thrown else 1]
            )
        else:
            rows_of_odds = [Joined(throwing, " · ")]
        for odds in (*rows_of_odds, self._screen.odds.sure or ""):
            rows = ["".join(span.text for span in row).strip() for row in wrap([Span(tr(odds))], width)]
            last = max(0, height - len(lines) - 1)  # what has no room ends in an ellipsis
            rows = [*rows[:last], " ".join(rows[last:])]
            lines += [
                [Span(centred(row, width), "$text-primary", self._screen.show_sure_way)]
                for row in rows
                if row
            ]
        return lines

    def _prompt(self, width: int) -> Line:
        state, entry = self._screen.state, self._screen.entry
        event, style = state.event, "bold"
        parts: list[object] = []
        if event and state.lying and not state.to_throw and not state.outcome:
            parts.append(distance_in_words(event, state.lying))
        if state.outcome:
            parts, style = [say("tray.summary", life=sum(hero.life for hero in state.heroes))], DIM
        elif state.met:
            parts, style = [say("tray.met")], "bold reverse $text-success"
        elif not event or not state.hero:
            parts.append(say("tray.pick_hero" if event else "tray.pick_episode"))
        elif state.to_throw:
            kind = (
                "single" if not state.rethrows else "opening" if state.throw_rule == OPENING_ROLL else "paid"
            )
            parts += [say(f"tray.{kind}"), say("tray.faces", count=state.to_throw - len(entry.typed))]
        elif not self._screen.on_phone:
            parts.append(say("tray.mark_keep" if state.thrown else "tray.mark_act"))
        return [Span(centred(tr(Joined(parts, " · ")), width), style)]

    def _dice(self) -> list[_Die]:
        screen = self._screen
        state, entry = screen.state, screen.entry
        dice = []
        for place, face in enumerate(state.lying):
            toggle = partial(screen.moves.toggle, place) if place in entry.markable else None
            if place in entry.marked:
                dice.append(_Die(face, "$text-accent", "▲", toggle))
            elif place < len(state.dice) and (state.thrown or state.to_throw) and not state.met:
                dice.append(_Die(face, "$text-primary", "═"))
            else:
                dice.append(_Die(face, "$text-success" if state.met else "", " ", toggle))
        dice += [_Die(face, "", " ", screen.moves.erase) for face in entry.typed]
        blank = _Die(None, DIM, " ", screen.moves.ask_face if state.hero else None)
        return dice + [blank] * (state.to_throw - len(entry.typed))

    def _dice_lines(self, width: int, height: int) -> list[Line]:
        dice = self._dice()
        if not dice:
            return []
        fitting = (
            size for size in DIE_WIDTHS if (size + 2) * len(dice) <= width + 2 and die_height(size) < height
        )
        size = next(fitting, DIE_WIDTHS[-1])
        gap = 2 if (size + 2) * len(dice) <= width + 2 else 1
        rows = -(-len(dice) // max(1, (width + gap) // (size + gap)))
        per_row = -(-len(dice) // rows)
        lines: list[Line] = [[]] * (rows == 1 and height > die_height(size) + 1)
        for start in range(0, len(dice), per_row):
            drawn = [_drawn(die, size) for die in dice[start : start + per_row]]
            margin = Span(" " * ((width + gap - len(drawn) * (size + gap)) // 2))
            for spans in zip(*drawn, strict=True):
                lines.append(
                    [margin, *(part for span in spans for part in (span, Span(" " * gap, "", span.action)))]
                )
        return lines


def _drawn(die: _Die, width: int) -> list[Span]:
    """A span for each row of the die, and one for the number under it."""
    body = f"reverse {die.colour}" if die.face else die.colour
    number = f"{die.flank * 2}{die.face or ' '}{die.flank * 2}".center(width)
    return [
        *(Span(row, body, die.action) for row in die_rows(die.face, width)),
        Span(number, f"bold {die.colour}", die.action),
    ]
