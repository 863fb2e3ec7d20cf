"""The half of a seat that carries effects out, and keeps up with other seats and with slow work."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from companion.core.errors import InputError, StoreError
from companion.core.verdict import Kind, Verdict, misunderstood
from companion.move_log.striking import Strike
from companion.seat import say
from companion.seat.controls import GameControls
from companion.seat.feed import LOG_LINES, Feed, LastMove
from companion.seat.offers import live_offers, which
from companion.seat.options import EXHAUSTED, Anyway, Basis, Effect, Play, Question, Tell, Think
from companion.store.entries import Entry
from companion.table import OUTDATED

BREAK_SECONDS = 15 * 60

_Check = Callable[[Any], bool]


class Job(NamedTuple):
    think: Think
    holds: _Check
    acts: int
    """A player who has gone on to something else is not interrupted by a late answer."""


def as_in(then: Any, basis: Basis) -> _Check:
    """Whether a state is still the same as `then`, as far as the basis goes."""
    return lambda now: now is then or basis(now) == basis(then)


class EffectRunner:
    def __init__(self, controls: GameControls) -> None:
        self.controls = controls
        self.table = controls.table
        self.player = controls.player
        self.feed = Feed(self.controls.welcome, self.player)
        self.question: Question | None = None
        self.moves_made = 0
        self.news: list[Entry] = []
        """The entries last taken in from other seats."""
        self._changed = True
        self._alert: object = ""
        self._taken: list[str] = []
        """The id of each action taken."""
        self._sequels: set[int] = set()
        """Each move that the same action recorded after another. Undo and redo treat them as one."""
        self._questions = 0
        self._question_holds: _Check = bool
        self._only_if: _Check | None = None
        self._jobs: list[Job] = []
        if self._after_break():  # the last moves' instructions were carried out long ago
            self._heard = self.table.seq
            self.feed.reply, self.feed.after_break = Verdict(Kind.LEGAL, say("welcome_back")), True
        else:
            self._heard = max(0, self.table.seq - LOG_LINES)
            self._catch_up(opening=True)

    def _after_break(self) -> bool:
        last = None if self.table.state.outcome else self.table.journal.entry(self.table.seq)
        return (
            last is not None and time.time() - datetime.fromisoformat(last.time).timestamp() > BREAK_SECONDS
        )

    # Effects

    def do(self, effect: Effect, *, only_if: _Check | None = None, within: Basis | None = None) -> None:
        """Closes the open question, and carries the effect out. A question that follows rests on `within`."""
        self.question, self._alert, self._only_if = None, "", only_if
        self._follow(effect, within)

    def _follow(self, effect: Effect, within: Basis | None = None) -> None:
        at_first = self.moves_made
        while effect is not None:
            so_far = self.moves_made
            try:
                effect = self._step(effect, within)
            except InputError as error:
                effect = Tell(misunderstood(error))
            except StoreError as error:
                effect = Tell(Verdict(Kind.ERROR, error.message))
            if at_first < so_far < self.moves_made:
                self._sequels.add(self.table.seq)
        self._only_if, self._changed = None, True

    def _step(self, effect: Effect, within: Basis | None) -> Effect:
        table = self.table
        match effect:
            case Play(move, then, only_check, line, answered, force):
                play = partial(
                    table.play, move, force=force, record=not only_check, only_if=self._only_if, line=line
                )
                follows = self._settle(play, move, then, only_checked=only_check)
                return then if answered and self.feed.recorded and not self._alert else follows
            case Strike():
                return Play(effect)
            case Anyway(then):
                return then
            case Tell(reply, then, again):
                self.feed.tell(reply, table.state)
                self.feed.again = again
                return then
            case Think():
                self._jobs.append(self._job(effect))
            case Question():
                basis = effect.basis or within or self.controls.basis()
                self.question, self._questions = replace(effect, basis=basis), self._questions + 1
                self._question_holds = as_in(table.state, basis)
            case _ if callable(effect):
                return effect()
        return None

    def _settle(
        self,
        play: Callable[[], Verdict[Any]],
        move: Any = None,
        then: Effect = None,
        *,
        only_checked: bool = False,
    ) -> Effect:
        """Sends one thing to the table, and shows the reply."""
        table, made = self.table, self.feed.made
        written, before, self.feed.again = table.last_written, table.state, None
        reply, self._only_if = play(), None
        if reply is OUTDATED:
            self._catch_up()
            self._alert = reply.message
            return None
        recorded = table.last_written != written
        self._catch_up(until=table.seq - recorded)
        self._heard = table.seq
        if isinstance(move, Strike):  # a move that replaces the one just made can be replaced in turn
            move, before = (move.instead, made.before) if made and made.seq == move.seq else (None, None)
        self.feed.tell(reply, table.state, recorded=recorded, only_checked=only_checked, seq=table.seq)
        if recorded:
            self.moves_made += 1
            self.feed.made = (
                LastMove(table.seq, move, before) if isinstance(move, table.game.move_type) else None
            )
        if reply.must_choose and (offers := live_offers(self.feed, self.controls)):
            return which(offers, self.controls.lang)
        return then if reply.kind.allowed or isinstance(then, Anyway) else None

    # Other seats

    def refresh(self) -> bool:
        """Takes in other seats' moves, and says whether there were any. It never waits for a lock."""
        table, game, state = self.table, self.table.game, self.table.state
        try:
            table.refresh(wait=False)
        except StoreError as error:
            if table.state is state:
                return False  # locked for the moment; a lasting fault is reported by the next move
            # Another copy of the game has taken the file's place.
            self.feed, self._heard = Feed(self.controls.welcome, self.player), table.seq
            self.do(Tell(Verdict(Kind.ERROR, error.message)))
            return True
        corrected = self.controls.refresh() or table.game is not game
        self._changed |= corrected
        return self._catch_up() or corrected

    def _catch_up(self, *, until: int | None = None, opening: bool = False) -> bool:
        table, heard = self.table, self._heard
        self._heard = until = table.seq if until is None else until
        if until <= heard:
            return False
        self._alert = ""
        lapsed = self.question if self.question and not self._question_holds(table.state) else None
        if lapsed:
            self.question = None
        try:
            self.news = table.journal.entries(heard)[: until - heard]
            recent = self.news[-LOG_LINES:]
            self.feed.hear(recent, self._lead(recent) if until == table.seq else None, table)
        except StoreError as error:
            self.feed.tell(Verdict(Kind.ERROR, error.message), table.state)
        if not opening:
            self.controls.others_moved(self.news)
        if lapsed and lapsed.again:
            self._follow(lapsed.again, lapsed.basis)
        elif self.feed.again and not self.question:
            self._follow(self.feed.again)
        elif lapsed:
            self._alert = say("lapsed")
        self._changed = True
        return True

    def _lead(self, entries: Sequence[Entry]) -> Entry | None:
        """What this player was just told to do must not be swept away by a neighbour's move."""
        one_board_each = all(self.table.game.independent((), entry.changes) for entry in entries)
        if self.question or (
            self.feed.own and one_board_each and (self.feed.again or live_offers(self.feed, self.controls))
        ):
            return None
        return next((entry for entry in reversed(entries) if self.controls.concerns(entry)), None)

    # Slow work

    def _job(self, think: Think) -> Job:
        return Job(think, as_in(self.table.state, think.basis or self.controls.basis()), len(self._taken))

    def has_work(self) -> bool:
        self._jobs += map(self._job, self.controls.background())
        self._jobs = [job for job in self._jobs if self._outcome_matters(job)]
        return bool(self._jobs)

    def _outcome_matters(self, job: Job) -> bool:
        still_wanted = job.acts == len(self._taken)
        if job.think.again:
            return still_wanted
        return job.holds(self.table.state) and (still_wanted or not job.think.sliced)

    def next_job(self) -> Job | None:
        """For a screen to run on another thread, and to hand to `finish`."""
        return self._jobs.pop(0) if self.has_work() else None

    def finish(self, job: Job, result: Any) -> bool:
        """False if nothing new is to be shown, as when the table or the player has moved on."""
        if not self._outcome_matters(job) or result is EXHAUSTED:
            return False
        if job.think.sliced:
            self._jobs.append(job)
            if result is None:
                return False
        self._follow(partial(job.think.then, result) if job.holds(self.table.state) else job.think.again)
        return True

    def think(self) -> None:
        """Does the slow work here and now."""
        while job := self.next_job():
            self.finish(job, job.think.work())
