"""Entering a throw and marking dice. Each effect is bound to the dice as they were shown."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from companion.core.verdict import Kind, Verdict
from companion.epics.dice import FACES, Dice
from companion.epics.moves import Move
from companion.epics.state import State
from companion.seat.epics import say
from companion.seat.options import Effect, Option, Play, Question, Tell

MARK_FIRST = Tell(Verdict(Kind.ERROR, say("mark_first")))


@dataclass
class PendingDice:
    state: State
    typed: list[int] = field(default_factory=list)
    """The first faces of a throw."""
    marked: list[int] = field(default_factory=list)
    """Places in `state.lying`, in the order of marking."""

    @property
    def markable(self) -> range:
        """After a throw only its dice can be marked; those set aside before stay aside."""
        state = self.state
        if state.to_throw or not state.hero:
            return range(0)
        return range(len(state.dice) if state.thrown else 0, len(state.lying))

    @property
    def marked_faces(self) -> Dice:
        return tuple(self.state.lying[place] for place in self.marked)

    def toggle(self, place: int) -> None:
        if place in self.marked:
            self.marked.remove(place)
        else:
            self.marked.append(place)

    def mark_face(self, face: int) -> None:
        """Marks one more die that shows the face; with none left to mark, unmarks them all."""
        places = [place for place in self.markable if self.state.lying[place] == face]
        if free := [place for place in places if place not in self.marked]:
            self.marked.append(free[0])
        else:
            self.marked = [place for place in self.marked if place not in places]

    def erase(self) -> None:
        del (self.typed or self.marked)[-1:]


def ask_faces(
    title: object, faces: Iterable[int], answer: Callable[[int], Effect], kind: str = "face"
) -> Question:
    """Of the kind `die`, it is answered by a tap on a die too."""
    return Question(
        title, [Option(f"{kind}:{n}", f"[{n}]", partial(answer, n), str(n), face=n) for n in faces]
    )


def face(entry: PendingDice, shown: int, then: Effect = None) -> Effect:
    """The next face of a throw, or else one more die to mark. `then` follows while the throw is not whole."""
    if not entry.state.to_throw:
        entry.mark_face(shown)
        return None
    if len(entry.typed) + 1 < entry.state.to_throw:
        entry.typed.append(shown)
        return then
    return Play(Move("roll", (*entry.typed, shown)))


def ask_face(entry: PendingDice) -> Question:
    """Asks until the throw is complete."""
    return ask_faces(say("ask.thrown"), FACES, partial(face, entry, then=partial(ask_face, entry)))


def retype(entry: PendingDice, place: int) -> Question:
    """One of the faces typed so far."""

    def put(faces: list[int]) -> None:
        entry.typed[place : place + 1] = faces

    asked = ask_faces(say("ask.really", face=entry.typed[place]), FACES, lambda shown: partial(put, [shown]))
    return Question(
        asked.title, [*asked.options, Option("erase", say("key.erase"), partial(put, []), "backspace")]
    )


def throw(entry: PendingDice) -> Effect:
    """On-screen dice, for those that have not been typed."""
    if not (count := entry.state.to_throw):
        return Tell(Verdict(Kind.ERROR, say("nothing_to_throw")))
    return Play(Move("roll", (*entry.typed, *random.choices(FACES, k=count - len(entry.typed)))))


def keep(entry: PendingDice) -> Effect:
    state, marked = entry.state, entry.marked_faces
    if entry.typed:
        return Tell(Verdict(Kind.ERROR, say("unfinished", count=state.to_throw - len(entry.typed))))
    if state.final_throw and not marked:  # the throw left no choice, and stands already
        return None
    return Play(Move("keep", marked) if marked else Move("keep", way="all"))


def reroll(entry: PendingDice) -> Effect:
    if entry.markable and not entry.marked:
        return MARK_FIRST
    return Play(Move("reroll", entry.marked_faces or FACES[:1]))  # with none to mark, the referee says why
