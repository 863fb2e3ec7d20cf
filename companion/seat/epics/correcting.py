"""Changing one die that was entered wrongly, and what else a past move may have been meant as."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from companion.core.verdict import Kind, Verdict
from companion.epics.dice import FACES, without
from companion.epics.moves import Move
from companion.epics.state import State
from companion.seat.epics import say
from companion.seat.epics.dice import ask_faces, retype
from companion.seat.epics.entry import Entry
from companion.seat.options import Effect, Question, Strike, Tell
from companion.table import Table

__all__ = ["change_die", "variations", "which_die"]

_MOVES_SEARCHED = 40


def which_die(table: Table, entry: Entry) -> Effect:
    """A single marked die is the one meant. Of equal faces, so is the one entered last."""

    def meant(face: int) -> Effect:
        if face in entry.typed:
            return retype(entry, max(place for place, each in enumerate(entry.typed) if each == face))
        return change_die(table, face)

    if len(entry.marked) == 1:
        return meant(entry.marked_faces[0])
    if faces := sorted({*entry.state.lying, *entry.typed}):
        return ask_faces(say("ask.wrong"), faces, meant, "wrong")
    return Tell(Verdict(Kind.ERROR, say("nothing_to_change")))


def change_die(table: Table, wrong: int) -> Question:
    def answer(right: int) -> Effect:
        return None if right == wrong else _mend(table, table.state, wrong, right)

    return ask_faces(say("ask.really", face=wrong), FACES, answer)


def _mend(table: Table, state: State, wrong: int, right: int) -> Effect:
    """Changes the last throw of this event that leaves the dice as they are, but for that one."""
    wanted = sorted((*without(state.lying, [wrong]), right))
    newest_first = reversed(table.moves(_MOVES_SEARCHED))
    for played in takewhile(
        lambda each: each.move and each.move.verb not in ("solved", "episode"), newest_first
    ):
        if played.move.verb in ("roll", "dice") and wrong in played.move.faces:
            place = max(place for place, face in enumerate(played.move.faces) if face == wrong)
            instead = _with_face(played.move, place, right)
            after = table.strike(played.seq, instead, record=False).after
            if after and sorted(after.lying) == wanted:
                return partial(Strike, played.seq, instead)
    return Tell(Verdict(Kind.ERROR, say("cannot_change")))


def _with_face(move: Move, place: int, face: int) -> Move:
    return move._replace(faces=(*move.faces[:place], face, *move.faces[place + 1 :]))


def variations(state: State, move: Move) -> Iterator[Move]:
    """The move with one of its parts changed. The table says which of them fit."""
    heroes = [hero.name for hero in state.heroes]
    names: dict[str, list[str | None]] = {
        "episode": [episode.name for episode in state.episodes],
        "solved": [*heroes, None],
    }
    found = [
        _with_face(move, move.faces.index(face), other)
        for face in dict.fromkeys(move.faces)
        for other in FACES
    ]
    if move.name or move.verb == "solved":
        found += [move._replace(name=name) for name in names.get(move.verb, heroes)]
    if move.to:
        found += [move._replace(to=face) for face in FACES]
    if move.way in ("up", "down"):
        found += [move._replace(way="up"), move._replace(way="down")]
    return (each for each in found if each != move)
