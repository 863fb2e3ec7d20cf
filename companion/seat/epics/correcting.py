"""Changing one die that was entered wrongly, and what else a past move may have been meant as."""

from collections.abc import Iterator

from companion.core.verdict import Kind, Verdict
from companion.epics.dice import FACES, with_face
from companion.epics.moves import Move
from companion.epics.state import State
from companion.seat.epics import say
from companion.seat.epics.dice import PendingDice, ask_faces, retype
from companion.seat.options import Effect, Play, Question, Tell


def which_die(entry: PendingDice) -> Effect:
    """A single marked die is the one meant. Of equal faces, so is the one entered last."""

    def meant(face: int) -> Effect:
        if face in entry.typed:
            return retype(entry, max(place for place, each in enumerate(entry.typed) if each == face))
        return change_die(face)

    if len(entry.marked) == 1:
        return meant(entry.marked_faces[0])
    if faces := sorted({*entry.state.lying, *entry.typed}):
        return ask_faces(say("ask.wrong"), faces, meant, "wrong")
    return Tell(Verdict(Kind.ERROR, say("nothing_to_change")))


def change_die(wrong: int, *, aside: bool = False) -> Question:
    """`aside` means the die that was set aside, and not one of the last throw with the same face."""

    def answer(right: int) -> Effect:
        move = Move("correct", (wrong,), to=right, way="aside" if aside else None)
        return None if right == wrong else Play(move)

    return ask_faces(say("ask.really", face=wrong), FACES, answer)


def variations(state: State, move: Move) -> Iterator[Move]:
    """A throw with one die changed, or a pick with another name. Other moves rest on the dice as they lay."""
    names: list[str | None] = [
        each.name for each in (state.episodes if move.verb == "episode" else state.heroes)
    ]
    found: list[Move] = []
    if move.verb in ("roll", "dice"):
        found = [
            move._replace(faces=with_face(move.faces, face, other))
            for face in dict.fromkeys(move.faces)
            for other in FACES
        ]
    elif move.verb in ("episode", "hero", "own", "solved", "met"):
        found = [move._replace(name=name) for name in names + [None] * (move.verb in ("solved", "met"))]
    return (each for each in found if each != move)
