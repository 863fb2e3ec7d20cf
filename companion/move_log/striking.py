"""Takes a past move out of a game, changes it, or goes back to it, and plays the later moves again."""

import contextlib
from dataclasses import replace
from itertools import dropwhile
from typing import Any, NamedTuple

from companion import say
from companion.core.changes import Change, Document, applied, between
from companion.core.errors import InputError
from companion.core.names import all_of, printable
from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Offer, Verdict
from companion.move_log.acts import Position, described, packed
from companion.move_log.timeline import Turn, act_of, rewound, standing_turns
from companion.move_log.undoing import apart
from companion.store.entries import Entry, Revision, now
from companion.store.journal import Journal

_MOST_NAMED = 3


class Strike(NamedTuple):
    seq: int
    instead: Any = None
    force: bool = False
    """Later moves that no longer fit are struck too, and `instead` may be a house rule."""
    house_rule: bool = False
    """Only the latter."""
    rewind: bool = False
    """The move itself stays, and all that follow it are struck. Move 0 is the start of the game."""

    @property
    def line(self) -> str:
        if self.rewind:
            return f"back to {self.seq}"
        instead = "" if self.instead is None else f" as {'force ' * self.house_rule}{self.instead.line}"
        return f"{'force ' * self.force}strike {self.seq}{instead}"

    def offering(self, offer: Offer) -> Offer:
        """An offered move, as the one that this strike puts in."""
        if offer.move is None:
            return Offer(offer.label, f"{self._replace(instead=None).line} as {offer.line}")
        meant = self._replace(instead=offer.move)
        return Offer(offer.label, meant.line, meant)


class _Misfit(NamedTuple):
    """A later move that the strike rules out."""

    seq: int
    text: Text
    verdict: Verdict[Any]


Replayed = dict[int, tuple[Document, Document, tuple[Change, ...] | _Misfit]]
"""For each later move: the state that it was made in, the one that it was tried in, and what came of that."""


class Striking:
    """The game from the strike's move to entry `last`. Raises InputError unless that move stands.

    `replayed` keeps the work done, for when the same strike has to be heard again.
    """

    def __init__(
        self, journal: Journal, position: Position, last: int, strike: Strike, replayed: Replayed
    ) -> None:
        self._now = position
        self._game = position.game
        self._replayed = replayed
        self._turns = (_turns_after if strike.rewind else _turns_from)(journal, last, strike.seq)
        with journal.trusted():
            self._documents = rewound(position.document, self._turns)
        self._before = Position.at(self._game, self._documents[0])

    def hear(self, strike: Strike, seq: int, seat: str | None) -> tuple[Verdict[Any], Entry | None]:
        """The verdict on the strike, and the entry `seq` that would make it."""
        target, document = self._turns[0], self._before.document
        revisions = [Revision(target.entry.seq, target.changes, None)]
        own: Verdict[Any] = Verdict(Kind.LEGAL, Joined([]))
        if refusal := self._touches_others(seat, revisions):
            return refusal, None
        if strike.instead is not None:
            if refusal := self._out_of_turn(seat, self._before, strike.instead):
                return refusal, None
            own = self._game.judge(
                self._before.state, strike.instead, force=strike.force or strike.house_rule
            )
            if own.after is None:
                return _refusal(own, strike), None
            changes = self._before.changes_to(own.after)
            revisions.append(Revision(seq, (), changes))
            document = applied(document, changes)
            if not all(apart(self._game, changes, turn.changes) for turn in self._turns[1:]):
                own = _overtaken(own)
        document, misfits = self._replay(document, revisions, strike)
        if refusal := self._touches_others(seat, revisions):
            return refusal, None
        if misfits and not (strike.force or strike.rewind):
            return _blocked(strike, misfits[0]), None
        after = Position.at(self._game, document).state
        struck = [revision.move for revision in revisions if revision.new is None]
        news = self._rewound(strike, len(struck)) if strike.rewind else self._news(strike, misfits)
        ending = say(f"strike.now_{after.outcome or 'open'}") if self._ends_otherwise(own, after) else ""
        verdict = replace(
            own,
            message=Joined([news, own.message, ending]),
            headline=Joined([news, own.headline or "", ending]),
            after=after,
            data={**own.data, "struck": struck},
        )
        return verdict, Entry(
            seq=seq,
            kind="strike",
            move=seq,
            seat=seat,
            time=now(),
            line=strike.line,
            verdict=verdict.kind.value,
            rules=verdict.rules,
            forced=verdict.forced,
            message=verdict.message.in_all_languages(),
            changes=tuple(between(self._now.document, document)),
            typed=None if strike.instead is None else packed(strike.instead),
            place=target.place,
            revisions=tuple(revisions),
        )

    def _out_of_turn(self, seat: str | None, then: Position, act: Any) -> Verdict[Any] | None:
        """A seat may mend what it could have done then, or could do now."""
        return then.out_of_turn(seat, act) and self._now.out_of_turn(seat, act)

    def _touches_others(self, seat: str | None, revisions: list[Revision]) -> Verdict[Any] | None:
        """The refusal, if the strike takes out or revises another player's move.

        A seat that is not on turn cannot change what such a move was built on either.
        """
        revised, target = {revision.move for revision in revisions} if seat else set(), self._turns[0]
        waiting = seat and self._now.out_of_turn(seat, act_of(target, self._before))
        for turn, document in zip(self._turns, self._documents, strict=False):
            if turn.entry.seq in revised or (waiting and not apart(self._game, target.changes, turn.changes)):
                then = Position.at(self._game, document)
                if refusal := self._out_of_turn(seat, then, act_of(turn, then)):
                    return refusal
        return None

    def _ends_otherwise(self, own: Verdict[Any], after: Any) -> bool:
        already_told = own.after is not None and own.after.outcome
        return after.outcome != self._now.state.outcome and not already_told

    def _rewound(self, strike: Strike, n: int) -> Text:
        return say("back.done", seq=strike.seq, n=n) if strike.seq else say("back.to_start", n=n)

    def _news(self, strike: Strike, misfits: list[_Misfit]) -> Text:
        target = self._turns[0]
        old = described(self._before, target.entry, act_of(target, self._before))
        if strike.instead is None:
            first = say("strike.struck", move=old)
        else:
            first = say(
                "strike.changed", old=old, new=self._game.describe_move(self._before.state, strike.instead)
            )
        named: list[Text] = [say("strike.named", move=misfit.text) for misfit in misfits[:_MOST_NAMED]]
        if more := len(misfits[_MOST_NAMED:]):
            named.append(say("strike.more", n=more))
        return Joined([first, say("strike.also", moves=all_of(named)) if named else ""])

    def _replay(
        self, document: Document, revisions: list[Revision], strike: Strike
    ) -> tuple[Document, list[_Misfit]]:
        """Adds a revision for each later move that now does something else."""
        misfits: list[_Misfit] = []
        for turn, original in zip(self._turns[1:], self._documents[1:], strict=False):
            if strike.rewind and turn.is_move:
                revisions.append(Revision(turn.entry.seq, turn.changes, None))
                continue
            if document == original and not strike.rewind:  # the strike has worn off
                return self._now.document, misfits
            known = self._replayed.get(turn.entry.seq)
            if not known or known[:2] != (original, document):
                then, position = Position.at(self._game, original), Position.at(self._game, document)
                known = self._replayed[turn.entry.seq] = original, document, self._again(turn, then, position)
            outcome = known[2]
            if isinstance(outcome, _Misfit):
                misfits.append(outcome)
                if not (strike.force or strike.rewind):
                    break
                revisions.append(Revision(turn.entry.seq, turn.changes, None))
            else:
                document = applied(document, outcome)
                if outcome != turn.changes:
                    revisions.append(Revision(turn.entry.seq, turn.changes, outcome))
        return document, misfits

    def _again(self, turn: Turn, then: Position, position: Position) -> tuple[Change, ...] | _Misfit:
        """What a move does in its new position."""
        entry, act = turn.entry, act_of(turn, then)
        if act is None:
            unread: Verdict[Any] = Verdict(Kind.ERROR, say("strike.unreadable"))
            return (
                turn.changes if _fits(turn, position) else _Misfit(entry.seq, described(then, entry), unread)
            )
        act = position.unpinned(act)
        verdict = position.judge(act, force=entry.forced)
        changes = None if verdict.after is None else position.changes_to(verdict.after)
        if changes == turn.changes:
            return turn.changes
        # If it comes to the same without the strike, a card or a rule has changed since. What happened holds.
        before = then.judge(act, force=entry.forced)
        if changes is not None:
            same = entry.typed and before.after is not None and then.changes_to(before.after) == changes
            return turn.changes if same and _fits(turn, position) else changes
        if before.after is None and before.rules == verdict.rules:
            if _fits(turn, position):
                return turn.changes
            if (after := position.judge(act, force=True).after) is not None:
                return position.changes_to(after)
        return _Misfit(entry.seq, described(then, entry, act), verdict)


def _fits(turn: Turn, position: Position) -> bool:
    with contextlib.suppress(ValueError):
        return Position.at(position.game, applied(position.document, turn.changes)) is not None
    return False


def _turns_from(journal: Journal, last: int, seq: int) -> list[Turn]:
    entry = journal.entry(seq) if type(seq) is int and 0 < seq <= last else None
    if entry and entry.kind == "redo":
        entry = journal.entry(entry.move)
    if entry is None:
        raise InputError(say("strike.no_such", n=printable(repr(seq)[:20])))
    if entry.kind == "undo" or (entry.kind == "strike" and entry.typed is None):
        raise InputError(say("strike.no_move", n=seq))
    entries = [each for each in journal.entries((entry.place or entry.seq) - 1) if each.seq <= last]
    turns = standing_turns(entries)
    if turns and turns[0].entry.seq == entry.seq:
        return turns
    if turns and turns[0].place == entries[0].seq:
        raise InputError(say("strike.replaced", n=seq, by=turns[0].entry.seq))
    raise InputError(say("strike.gone", n=seq))


def _turns_after(journal: Journal, last: int, seq: int) -> list[Turn]:
    """From the first move that follows."""
    if seq == 0:
        later = standing_turns([entry for entry in journal.entries() if entry.seq <= last])
    else:
        later = _turns_from(journal, last, seq)[1:]
    if turns := list(dropwhile(lambda turn: not turn.is_move, later)):
        return turns
    raise InputError(say("back.there_already"))


def _overtaken(own: Verdict[Any]) -> Verdict[Any]:
    """Play has gone on from the changed move, so its instructions and questions come too late."""
    message = Joined([say("strike.house_rule") if own.forced else "", own.condition or ""])
    return replace(own, message=message, headline=None, steps=(), offers=(), must_choose=False, after=None)


def _refusal(own: Verdict[Any], strike: Strike) -> Verdict[Any]:
    """Only a choice between readings is offered, as a strike: other offers are meant for the present."""
    if own.kind.allowed:
        return Verdict(Kind.ERROR, say("strike.only_asks"))
    choices = own.offers if own.kind is Kind.ERROR else ()
    return replace(own, offers=tuple(map(strike.offering, choices)))


def _blocked(strike: Strike, misfit: _Misfit) -> Verdict[Any]:
    forced = strike._replace(force=True)
    return Verdict(
        Kind.ILLEGAL,
        say("strike.blocked", n=misfit.seq, move=misfit.text, reason=misfit.verdict.message),
        misfit.verdict.rules,
        offers=(Offer(say("strike.offer_force"), forced.line, forced),),
        data={"blocked_by": misfit.seq},
    )
