"""Entering a throw and marking dice. Each effect is bound to the dice as they were shown."""

import random
from collections.abc import Callable, Iterable
from functools import partial

from companion.core.verdict import Kind, Verdict
from companion.epics.dice import FACES
from companion.epics.moves import Move
from companion.seat.epics import say
from companion.seat.epics.pending import PendingDice
from companion.seat.options import Effect, Option, Play, Question, Tell

MARK_FIRST = Tell(Verdict(Kind.ERROR, say("mark_first")))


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
