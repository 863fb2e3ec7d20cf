"""Undo and redo are one act: turning an entry's changes around."""

from typing import Any, Literal

from companion import say
from companion.core.changes import Change, applied, inverse
from companion.core.game import Game
from companion.core.text import Joined, Localized, Text
from companion.core.verdict import Kind, Verdict
from companion.move_log.acts import Position, described
from companion.store.entries import Entry, now
from companion.store.journal import Journal


def told(entry: Entry) -> Text:
    """An entry as the log tells it."""
    message = Localized(entry.message)
    if entry.kind == "undo":
        return (
            say("strike.undone", n=len(entry.struck)) if entry.revisions else say("undone", message=message)
        )
    return Joined([say("redone"), message]) if entry.kind == "redo" else message


def reversal(
    kind: Literal["undo", "redo"], journal: Journal, position: Position, seq: int, seat: str | None
) -> tuple[Verdict[Any], Entry | None]:
    """The verdict on a seat's undo or redo, and the entry `seq` that would make it."""
    target = journal.undoable(seat) if kind == "undo" else journal.redoable(seat)
    if target is None:
        return Verdict(Kind.ERROR, say(f"nothing_to_{kind}" + ("_here" if seat else ""))), None
    for later in journal.in_effect_since(target.seq):
        if _clash(position.game, target, later):
            move, obstacle = (_named(journal, position, seq, entry) for entry in (target, later))
            return Verdict(Kind.ERROR, say(f"cannot_{kind}", move=move, later=obstacle)), None
    message = (first := journal.entry(target.move) or target).message
    if kind == "undo" and first.kind == "move":  # its reply holds instructions, which no longer stand
        message = Joined([_named(journal, position, seq, target), "."], "").in_all_languages()
    entry = target._replace(seq=seq, kind=kind, time=now(), changes=inverse(target.changes), message=message)
    after = Position.at(position.game, applied(position.document, entry.changes)).state
    return Verdict(Kind.LEGAL, told(entry), after=after, data={"line": entry.line}), entry


def _named(journal: Journal, position: Position, seq: int, entry: Entry) -> Text:
    """The move of an entry before `seq`, worded from the table that it was made on."""
    since = [each for each in journal.entries(entry.move - 1) if each.seq < seq]
    document = applied(
        position.document, (change for each in since[::-1] for change in inverse(each.changes))
    )
    first = since[0] if since[0].kind == "move" else since[0]._replace(typed=None)
    return described(Position.at(position.game, document), first)


def _clash(game: Game[Any], earlier: Entry, later: Entry) -> bool:
    moves = [{entry.move, *(revision.move for revision in entry.revisions)} for entry in (earlier, later)]
    return bool(moves[0] & moves[1]) or not apart(game, _touched(earlier), _touched(later))


def _touched(entry: Entry) -> tuple[Change, ...]:
    """A strike touches all that it revised, also where that adds up to nothing."""
    revised = (change for _, old, new in entry.revisions for change in (*old, *(new or ())))
    return (*entry.changes, *revised)


def apart(game: Game[Any], earlier: tuple[Change, ...], later: tuple[Change, ...]) -> bool:
    """Whether either of two moves can stand without the other."""
    if not (earlier and later):
        return True
    return all(change.path for change in (*earlier, *later)) and game.independent(earlier, later)
