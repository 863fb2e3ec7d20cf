"""Reads the rulebook's notation.

event = ("[" count "]" | ("(" face ")")+ "->") goal ("|" goal)*
goal  = number ("+" | "-") | "@" slot | slot+
slot  = "(" ("?" | "*" | face ("|" face)*) ")"
"""

import re
from functools import lru_cache
from typing import NoReturn

from companion.core.errors import InputError
from companion.core.names import clean_line
from companion.core.text import Text
from companion.epics import say
from companion.epics.dice import FACES, MAX_DICE
from companion.epics.events import ANY, SAME, Event, Goal, Pattern, Slot, Total

_TOKEN = re.compile(r"[0-9]+|->|\S")
_DASHES = str.maketrans("–−", "--")
_HIGHEST_SUM = 999


class NotationError(InputError):
    """Its message shows the event with a mark before the place at fault."""

    def __init__(self, text: str, position: int, cause: Text) -> None:
        marked = f"{text[:position]}▶{text[position:]}"
        super().__init__(say("notation.error", marked=marked, column=position + 1, cause=cause))
        self.position = position


@lru_cache(maxsize=512)
def parse_event(text: str) -> Event:
    """Raises InputError, pointing at the place, unless the text is one event."""
    return _NotationReader(clean_line(text)).event()


class _NotationReader:
    def __init__(self, text: str) -> None:
        self._text = text
        found = _TOKEN.finditer(text.translate(_DASHES))
        self._tokens = [(token[0].replace("→", "->"), token.start()) for token in found]
        self._tokens.append(("", len(text)))
        self._at = 0

    @property
    def _next(self) -> str:
        return self._tokens[self._at][0]

    def _fail(self, cause: Text) -> NoReturn:
        raise NotationError(self._text, self._tokens[self._at][1], cause)

    def _accept(self, token: str) -> bool:
        found = self._next == token
        self._at += found
        return found

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            self._fail(say("notation.expected", token=token))

    def _at_number(self) -> bool:
        return self._next.isascii() and self._next.isdigit()

    def _number(self, lowest: int, highest: int, cause: Text) -> int:
        if not self._at_number() or not lowest <= (number := int(self._next)) <= highest:
            self._fail(cause)
        self._at += 1
        return number

    def _face(self) -> int:
        return self._number(FACES[0], FACES[-1], say("notation.face"))

    def _open_die(self, dice_so_far: int) -> bool:
        if self._next == "(" and dice_so_far == MAX_DICE:
            self._fail(say("notation.count", most=MAX_DICE))
        return self._accept("(")

    def event(self) -> Event:
        preset: list[int] = []
        if self._accept("["):
            size = self._number(1, MAX_DICE, say("notation.count", most=MAX_DICE))
            self._expect("]")
            start = f"[{size}]"
        elif self._next == "(":
            while self._open_die(len(preset)):
                preset.append(self._face())
                self._expect(")")
            self._expect("->")
            size, start = len(preset), "".join(f"({face})" for face in preset) + " ->"
        else:
            self._fail(say("notation.start"))
        goals = [self._goal()]
        while self._accept("|"):
            goals.append(self._goal())
        if self._next:
            self._fail(say("notation.end"))
        return Event(f"{start} {' | '.join(map(_written, goals))}", size, tuple(preset), tuple(goals))

    def _goal(self) -> Goal:
        if self._at_number():
            limit = self._number(0, _HIGHEST_SUM, say("notation.sum", most=_HIGHEST_SUM))
            if self._accept("+"):
                return Total(limit, at_least=True)
            if self._accept("-"):
                return Total(limit, at_least=False)
            self._fail(say("notation.sign"))
        if self._accept("@"):
            self._expect("(")
            return Pattern((self._slot(),), every=True)
        slots: list[Slot] = []
        while self._open_die(len(slots)):
            slots.append(self._slot())
        if not slots:
            self._fail(say("notation.goal"))
        return Pattern(tuple(slots))

    def _slot(self) -> Slot:
        if self._accept("?"):
            slot = ANY
        elif self._accept("*"):
            slot = SAME
        else:
            slot = frozenset([self._face()])
            while self._accept("|"):
                slot |= {self._face()}
        self._expect(")")
        return slot


def written_slot(slot: Slot) -> str:
    return {ANY: "?", SAME: "*"}.get(slot) or "|".join(map(str, sorted(slot)))


def _written(goal: Goal) -> str:
    if isinstance(goal, Total):
        return f"{goal.limit}{'+' if goal.at_least else '-'}"
    return "@" * goal.every + "".join(f"({written_slot(slot)})" for slot in goal.slots)
