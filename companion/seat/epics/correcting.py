"""Changing one die that was entered wrongly, and what else a past move may have been meant as."""

from collections.abc import Iterator, Sequence

from companion.core.verdict import Kind, Verdict
from companion.epics.dice import FACES, without
from companion.epics.moves import Move
from companion.epics.state import State
from companion.move_log.striking import Strike
from companion.move_log.timeline import Played
from companion.seat.epics import say
from companion.seat.epics.dice import PendingDice, ask_faces, retype
from companion.seat.options import Effect, Play, Question, Tell
from companion.table import Table

_MOVES_SEARCHED = 40


def which_die(table: Table, entry: PendingDice) -> Effect:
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
    later: list[Played] = []
    for played in reversed(table.moves(_MOVES_SEARCHED)):
        if played.move is None or played.move.verb in ("solved", "episode"):
            break
        if played.move.verb in ("roll", "dice") and wrong in played.move.faces:
            strike = Strike(played.seq, _with_face(played.move, wrong, right))
            after = table.strike(strike.seq, strike.instead, record=False).after
            if after and sorted(after.lying) == wanted:
                return strike
            if _only_set_aside(later, wrong):
                changed = Tell(Verdict(Kind.LEGAL, say("changed_kept", wrong=wrong, right=right)))
                return _entered_again(strike, later, _with_face(later[0].move, wrong, right), changed)
        later.insert(0, played)
    return Tell(Verdict(Kind.ERROR, say("cannot_change")))


def _only_set_aside(later: Sequence[Played], face: int) -> bool:
    untouched = all(each.move.verb in ("keep", "roll", "rest", "hero") and not each.forced for each in later)
    return untouched and any(first.move.verb == "keep" and face in first.move.faces for first in later[:1])


def _entered_again(strike: Strike, later: Sequence[Played], keep: Move, effect: Effect) -> Effect:
    """Setting a die aside names its face, so that move must change too, and a strike changes only one."""
    for move in reversed([keep, *(each.move for each in later[1:])]):
        effect = Play(move, effect)
    effect = Play(strike, effect)
    for each in later:
        effect = Play(Strike(each.seq), effect)
    return effect


def _with_face(move: Move, wrong: int, right: int) -> Move:
    place = max(place for place, face in enumerate(move.faces) if face == wrong)
    return move._replace(faces=(*move.faces[:place], right, *move.faces[place + 1 :]))


def variations(state: State, move: Move) -> Iterator[Move]:
    """A throw with one die changed, or a pick with another name. Other moves rest on the dice as they lay."""
    names: list[str | None] = [
        each.name for each in (state.episodes if move.verb == "episode" else state.heroes)
    ]
    found: list[Move] = []
    if move.verb in ("roll", "dice"):
        found = [_with_face(move, face, other) for face in dict.fromkeys(move.faces) for other in FACES]
    elif move.verb in ("episode", "hero", "own", "solved"):
        found = [move._replace(name=name) for name in names + [None] * (move.verb == "solved")]
    return (each for each in found if each != move)
