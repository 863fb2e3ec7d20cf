"""A seat: it makes the view, and carries an action out only if it still means what the player saw."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from companion.core.errors import InputError, StoreError
from companion.core.names import MAX_LINE_LENGTH, fold
from companion.core.text import DEFAULT_LANGUAGE
from companion.core.verdict import Kind, Verdict, misunderstood
from companion.games import game_part
from companion.ledger.acts import Position
from companion.ledger.lines import Request, read_request
from companion.seat import say
from companion.seat.controls import GameControls
from companion.seat.feed import LOG_LINES, Feed, Made, notice_of
from companion.seat.history import log
from companion.seat.offers import checks, live_offers, one_key_for, which
from companion.seat.options import Basis, Effect, Option, Play, Question, Strike, Tell, Think, anything
from companion.seat.showing import Showing
from companion.seat.view import Notice, View
from companion.store.records import Entry
from companion.table import OUTDATED, Table, split_command

__all__ = ["LOCK_PATIENCE_SECONDS", "Job", "Seat"]

LOCK_PATIENCE_SECONDS = 1.5
_VIEWS_KEPT = 64
_NOT_SO_KEY = "="
# Never used twice, even after a restart, so that no page's old view is taken for a new one.
_VIEW_NUMBERS = count(time.time_ns() // 1000)

_Check = Callable[[Any], bool] | None


class Job(NamedTuple):
    think: Think
    holds: Callable[[Any], bool]
    acts: int
    """A player who has gone on to something else is not interrupted by a late answer."""


class Seat:
    """`player` is a name from `Game.speakers`, or their label; by default the table's own `seat`."""

    def __init__(
        self,
        table: Table,
        player: str | None = None,
        lang: str = DEFAULT_LANGUAGE,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.table = table
        table.journal.patience = LOCK_PATIENCE_SECONDS
        self.player = _seated(table, player or table.seat or "")
        if player:
            table.seat = self.player
        self.controls: GameControls = game_part(table.game.id, "controls", layer="seat").Controls(
            table, self.player, clock
        )
        self.feed = Feed(say("welcome"))
        self.question: Question | None = None
        self.moves_made = 0
        self.news: list[Entry] = []
        """The entries last taken in from other seats."""
        self.controls.lang = lang
        self._question_holds: Callable[[Any], bool] = bool
        self._questions = 0
        self._alert: object = ""
        self._view: View[Any] | None = None
        self._shown: dict[int, Showing] = {}
        self._taken: list[str] = []
        self._jobs: list[Job] = []
        self._heard = max(0, table.seq - LOG_LINES)
        self._only_if: _Check = None
        self._catch_up(opening=True)

    @property
    def lang(self) -> str:
        return self.controls.lang

    @lang.setter
    def lang(self, lang: str) -> None:
        self.controls.lang, self._view = lang, None

    # What the player sees

    def view(self) -> View[Any]:
        """The same object until something changes. `refresh` brings other seats' moves in."""
        if self._heard != self.table.seq:
            self._catch_up()
        if self._view is None:
            seq, show = self.showing()
            controls = self.controls
            self._view = View(
                seq=seq,
                game=self.table.game.id,
                lang=self.lang,
                player=self.player,
                outcome=self.table.state.outcome,
                board=controls.board(show),
                todo=show.text(controls.todo()),
                notice=self._notice(show),
                alert=show.text(self._alert),
                log=tuple(map(show.text, self.feed.earlier)),
                prompt=show.prompt(self._questions),
                actions=tuple(map(show, [*controls.options(), *self._table_options()])),
            )
        return self._view

    def showing(self) -> tuple[int, Showing]:
        """A number under which actions can be shown, and later taken."""
        seq = next(_VIEW_NUMBERS)
        self._shown[seq] = Showing(
            self.lang, self.table.state, self.table.seq, len(self._taken), self.question
        )
        current = self._view.seq if self._view else None
        if len(self._shown) > _VIEWS_KEPT:
            del self._shown[next(old for old in self._shown if old != current)]
        return seq, self._shown[seq]

    def _notice(self, show: Showing) -> Notice:
        feed, state = self.feed, self.table.state
        kind = None
        if feed.recorded:
            kind = state.outcome
        elif feed.reply.kind is Kind.LEGAL and not feed.only_checked:
            kind = "info"
        not_so = {
            number: show(option._replace(label=say("not_so"), key=_NOT_SO_KEY))
            for number, option in checks(feed, self.controls).items()
        }
        offers = [show(option) for option in live_offers(feed, self.controls)]
        return notice_of(
            feed.reply, self.lang, kind, offers=offers, not_so=not_so, only_checked=feed.only_checked
        )

    def _table_options(self) -> list[Option]:
        table, controls = self.table, self.controls

        def option(name: str, key: str, effect: Effect, *, likely: bool = False) -> Option:
            label, hint = say(f"key.{name}"), say(f"help.{name}")
            return Option(name, label, effect, key, hint, "table", likely, basis=anything)

        def one_key(name: str, key: str, options: Sequence[Option]) -> Option:
            first = one_key_for(options, self.lang)
            return option(name, key, first.effect)._replace(group="unlisted", basis=first.basis)

        return [
            one_key("offer", "space", live_offers(self.feed, controls)),
            one_key("not_so", _NOT_SO_KEY, list(checks(self.feed, controls).values())),
            option("undo", "u", partial(self._reverse, table.undo, table.seq), likely=True),
            option("redo", "U", partial(self._reverse, table.redo, table.seq)),
            option("log", "v", partial(log, controls, self.feed)),
        ]

    # What the player does

    def act(self, action: str, seen: int, text: str = "") -> bool:
        """Takes an action of the view numbered `seen`. False if it was stale, and changed nothing."""
        self.refresh()
        shown = self._shown.get(seen)
        option = shown.options.get(action) if shown else None
        if shown is None or option is None:
            return self._refuse()
        since = self._taken[shown.acts :]
        if action in since:  # a double tap, or a request sent again
            return False
        effect, question = option.effect, shown.question if action in shown.answers else None
        if question and question is not self.question:
            return self._refuse()
        if since and not (isinstance(effect, Play) and option.group == "main"):
            return self._refuse()  # what is half entered may have changed under it
        basis = option.basis or (question and question.basis) or self._basis_of(effect)
        holds = _as_in(shown.state, basis)
        if not holds(self.table.state):
            return self._refuse()
        if question and question.typed and action.endswith(":text"):
            effect = partial(question.typed, text)
        self._taken.append(action)
        within = question.basis if question and not option.basis else basis
        self.do(effect, only_if=holds, within=None if within is anything else within)
        return not self._alert

    def enter(self, line: str) -> Verdict[Any]:
        """Takes a typed line, and returns the reply that is now shown."""
        self.refresh()
        self._taken.append("")
        self.do(partial(self._read, line))
        return self.feed.reply

    def completions(self, typed: str) -> list[str]:
        """Whole lines that begin as the player has begun, likeliest first."""
        command, rest = split_command(typed) if " " in typed else (None, typed)
        if len(typed) > MAX_LINE_LENGTH or command == "ask" or not typed.endswith(rest):
            return []
        table, start = self.table, typed[: len(typed) - len(rest)]
        return [
            start + line
            for line in table.game.completions(table.state, rest, self.lang, self.controls.speaker)
        ]

    def _request(self, line: str) -> Request:
        return read_request(Position(self.table.game, {}, self.table.state), line, self.controls.speaker)

    def question_in(self, line: str) -> str:
        """What a line asks, if it is a question for `enquire`."""
        try:
            request = self._request(line)
        except InputError:
            return ""
        return request.rest if request.command == "ask" else ""

    def _read(self, line: str) -> Effect:
        table, speaker, request = self.table, self.controls.speaker, self._request(line)
        if request.command or request.check or request.force:
            return self._settle(partial(table.run, line, speaker), only_checked=request.check)
        move = table.game.read(table.state, request.rest, speaker)
        return self.controls.taking(Play(move, line=request.rest))

    def do(self, effect: Effect, *, only_if: _Check = None, within: Basis | None = None) -> None:
        """Closes the open question, and carries the effect out. A question that follows rests on `within`."""
        self.question, self._alert, self._only_if = None, "", only_if
        self._follow(effect, within)

    def _follow(self, effect: Effect, within: Basis | None = None) -> None:
        self._view = None
        while effect is not None:
            try:
                effect = self._step(effect, within)
            except InputError as error:
                effect = Tell(misunderstood(error))
            except StoreError as error:
                effect = Tell(Verdict(Kind.ERROR, error.message))
        self._only_if = None

    def _step(self, effect: Effect, within: Basis | None) -> Effect:
        table = self.table
        match effect:
            case Play(move, then, only_check, line, answered):
                play = partial(table.play, move, record=not only_check, only_if=self._only_if, line=line)
                follows = self._settle(play, move, then, only_checked=only_check)
                return then if answered and self.feed.recorded and not self._alert else follows
            case Strike():
                return Play(effect)
            case Tell(reply, then):
                self.feed.tell(reply, table.state)
                return then
            case Think():
                self._jobs.append(self._job(effect))
            case Question():
                basis = effect.basis or within or self.controls.basis()
                self.question, self._questions = replace(effect, basis=basis), self._questions + 1
                self._question_holds = _as_in(table.state, basis)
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
        table, before, state, made = self.table, self.table.last_written, self.table.state, self.feed.made
        reply, self._only_if = play(), None
        if reply is OUTDATED:
            self._alert = reply.message
            self._catch_up()
            return None
        recorded = table.last_written != before
        self._catch_up(until=table.seq - recorded)
        self._heard = table.seq
        if isinstance(move, Strike):  # a move that replaces the one just made can be replaced in turn
            move, state = (move.instead, made.before) if made and made.seq == move.seq else (None, None)
        self.feed.tell(reply, table.state, recorded=recorded, only_checked=only_checked)
        if recorded:
            self.moves_made += 1
            self.feed.made = Made(table.seq, move, state) if move is not None else None
        if reply.must_choose and (offers := live_offers(self.feed, self.controls)):
            return which(offers, self.lang)
        return then if reply.kind.allowed else None

    def _reverse(self, reverse: Callable[..., Verdict[Any]], seen: int) -> Effect:
        """Undo and redo mean the move that was the last when the player looked."""
        table = self.table

        def still_last(_state: object) -> bool:
            newer = table.journal.entries(seen) if table.seq > seen else []
            return not any(table.seat in (None, entry.seat) for entry in newer)

        return self._settle(partial(reverse, only_if=still_last))

    def _basis_of(self, effect: Effect) -> Basis:
        act = effect.move if isinstance(effect, Play) else effect if isinstance(effect, Strike) else None
        return self.controls.basis() if act is None else self.controls.basis_of(act)

    def _refuse(self) -> bool:
        self._alert, self._view = OUTDATED.message, None
        return False

    # What other seats and threads do

    def refresh(self) -> bool:
        """Takes in other seats' moves, and says whether there were any. It never waits for a lock."""
        table, game, state = self.table, self.table.game, self.table.state
        try:
            table.refresh(wait=False)
        except StoreError as error:
            if table.state is state:
                return False  # locked for the moment; a lasting fault is reported by the next move
            self._start_over(error)
            return True
        if table.game is not game:  # a card was corrected
            self._view = None
        return self._catch_up() or table.game is not game

    def _start_over(self, cause: StoreError) -> None:
        """Another copy of the game has taken the file's place, and nothing seen before it holds."""
        self._shown.clear()
        self.feed, self._heard = Feed(say("welcome")), self.table.seq
        self.do(Tell(Verdict(Kind.ERROR, cause.message)))

    def _catch_up(self, *, until: int | None = None, opening: bool = False) -> bool:
        table, until = self.table, self.table.seq if until is None else until
        if until <= self._heard:
            self._heard = min(self._heard, table.seq)
            return False
        try:
            entries = table.journal.entries(self._heard)[: until - self._heard]
        except StoreError as error:
            self.feed.tell(Verdict(Kind.ERROR, error.message), table.state)
            entries = []
        self._heard, self._view, self.news = until, None, entries
        if not opening:
            self.controls.others_moved(entries)
        lapsed = self.question if self.question and not self._question_holds(table.state) else None
        if lapsed:
            self.question = None
        self.feed.hear(entries[-LOG_LINES:], self._lead(entries), table.state)
        if lapsed:
            self._follow(lapsed.again, lapsed.basis)
        return True

    def _lead(self, entries: Sequence[Entry]) -> Entry | None:
        """What this player was just told to do must not be swept away by a neighbour's move."""
        if self.question or live_offers(self.feed, self.controls):
            return None
        return next((entry for entry in reversed(entries) if self.controls.concerns(entry)), None)

    def _job(self, think: Think) -> Job:
        return Job(think, _as_in(self.table.state, think.basis or self.controls.basis()), len(self._taken))

    def has_work(self) -> bool:
        self._jobs += map(self._job, self.controls.background())
        self._jobs = [job for job in self._jobs if job.think.again or job.holds(self.table.state)]
        return bool(self._jobs)

    def next_job(self) -> Job | None:
        """Slow work for a screen to run on another thread, and to hand to `finish`."""
        return self._jobs.pop(0) if self.has_work() else None

    def finish(self, job: Job, result: Any) -> bool:
        """False if the table has moved on, and the result was dropped."""
        effect = partial(job.think.then, result) if job.holds(self.table.state) else job.think.again
        if effect is None or (job.think.again and job.acts != len(self._taken)):
            return False
        self._follow(effect)
        return True

    def think(self) -> None:
        """Does the slow work here and now."""
        while job := self.next_job():
            self.finish(job, job.think.work())


def _as_in(then: Any, basis: Basis) -> Callable[[Any], bool]:
    return lambda now: now is then or basis(now) == basis(then)


def _seated(table: Table, wanted: str) -> str | None:
    speakers = table.game.speakers(table.state)
    named = [(name, name) for name in speakers] + [(str(label), name) for name, label in speakers.items()]
    return next((name for called, name in named if fold(called) == fold(wanted)), None)
