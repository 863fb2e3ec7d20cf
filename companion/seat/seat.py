"""A seat: it makes the view, and takes an action only if it still means what the player saw."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, Literal

from companion.core.errors import InputError
from companion.core.names import MAX_LINE_LENGTH
from companion.core.text import DEFAULT_LANGUAGE
from companion.core.verdict import Offer, Verdict
from companion.games import game_part
from companion.move_log.acts import Position
from companion.move_log.lines import Request, read_request, split_command
from companion.move_log.striking import Strike
from companion.seat import say
from companion.seat.effects import EffectRunner, as_in
from companion.seat.history import log
from companion.seat.notices import notice_and_keys
from companion.seat.options import Basis, Effect, Option, Play, anything
from companion.seat.presenter import Presenter
from companion.seat.view import View
from companion.table import OUTDATED, Table

__all__ = ["Seat"]

LOCK_PATIENCE_SECONDS = 1.5
_VIEWS_KEPT = 32
# Never used twice, even after a restart, so that no page's old view is taken for a new one.
_VIEW_NUMBERS = count(time.time_ns() // 1000)


class Seat(EffectRunner):
    """`player` is a name from `Game.speakers`, or their label; by default the table's own `seat`."""

    def __init__(
        self,
        table: Table,
        player: str | None = None,
        lang: str = DEFAULT_LANGUAGE,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        table.journal.patience = LOCK_PATIENCE_SECONDS
        seated = table.player_called(player or table.seat or "")
        if player:
            table.seat = seated
        controls = game_part(table.game.id, "controls", layer="seat").Controls(table, seated, clock)
        controls.lang = lang
        super().__init__(controls)
        self._view: View[Any] | None = None
        self._shown: dict[int, Presenter] = {}

    @property
    def lang(self) -> str:
        return self.controls.lang

    @lang.setter
    def lang(self, lang: str) -> None:
        self.controls.lang, self._changed = lang, True

    # What the player sees

    def view(self) -> View[Any]:
        """The same object until something changes. `refresh` brings other seats' moves in."""
        self._catch_up()
        if self._changed or self._view is None:
            (seq, show), controls = self.presenter(), self.controls
            notice, keys = notice_and_keys(self.feed, controls, show)
            if self.question:  # it has the keys, and often the same choices
                notice = replace(notice, offers=())
            todo = show.text(controls.todo())
            if todo and (news := notice.text.replace(todo, "").strip()):  # it has a place of its own
                notice = replace(notice, text=news)
            self._view = View(
                seq=seq,
                game=self.table.game.id,
                lang=self.lang,
                player=self.player,
                outcome=self.table.state.outcome,
                board=controls.board(show),
                todo=todo,
                notice=notice,
                alert=show.text(self._alert),
                log=self.feed.earlier(self.lang, self.table),
                prompt=show.prompt(self._questions),
                actions=(*map(show, [*controls.options(), *self._table_options()]), *keys),
            )
            self._changed = False
        return self._view

    def presenter(self) -> tuple[int, Presenter]:
        """A number under which actions can be shown, and later taken."""
        seq, current = next(_VIEW_NUMBERS), self._view.seq if self._view else None
        self._shown[seq] = Presenter(
            self.lang, self.table.state, self.table.seq, len(self._taken), self.question
        )
        if len(self._shown) > _VIEWS_KEPT:
            del self._shown[next(old for old in self._shown if old != current)]
        return seq, self._shown[seq]

    def forget(self, before: int, but: int = 0) -> None:
        """Lets go of older views, once a screen can send no more actions from them."""
        kept = (but, self._view.seq if self._view else 0)
        self._shown = {seq: shown for seq, shown in self._shown.items() if seq >= before or seq in kept}

    def _table_options(self) -> list[Option]:
        def option(name: str, key: str, effect: Effect, *, likely: bool = False) -> Option:
            label, hint = say(f"key.{name}"), say(f"help.{name}")
            return Option(name, label, effect, key, hint, "table", likely, basis=anything)

        table = self.table
        undo = partial(self.controls.own_undo, partial(self._reverse, "undo", table.seq))
        # What is half entered on a pad is taken back before any move is.
        answers = self.question.options if self.question else ()
        erase = next((each.effect for each in answers if each.id == "erase" and each.likely), None)
        return [
            option("undo", "u", erase or undo, likely=True),
            option("redo", "U", partial(self._reverse, "redo", table.seq)),
            option("log", "v", partial(log, self.controls, self.feed)),
        ]

    # What the player does

    def act(self, action: str, seen: int, text: str = "") -> bool:
        """Takes an action of the view numbered `seen`. False if it was stale, and changed nothing."""
        self.refresh()
        shown = self._shown.get(seen)
        option = shown.options.get(action) if shown else None
        if shown is None or option is None:
            return self._refuse()
        if option.piece and action not in shown.answers:
            pieces = {each: shown.options[each].piece for each in shown.answers}
            if any(pieces.values()):
                answers = [each for each, piece in pieces.items() if piece == option.piece]
                return len(answers) == 1 and self.act(answers[0], seen)
        since = self._taken[shown.acts :]
        if action in since:  # a double tap, or a request sent again
            return False
        effect, question = option.effect, shown.question if action in shown.answers else None
        if question and question is not self.question:
            return self._refuse()
        if since and not (isinstance(effect, Play) and option.group == "main"):
            return self._refuse()  # what is half entered may have changed under it
        basis = option.basis or (question and question.basis) or self._basis_of(effect)
        holds = as_in(shown.state, basis)
        if not holds(self.table.state):
            return self._refuse()
        if question and question.typed and option.key == "enter":
            effect = partial(question.typed, text)
        self._taken.append(action)
        self.do(effect, only_if=holds, within=None if basis is anything else basis)
        return not self._alert

    def _basis_of(self, effect: Effect) -> Basis:
        act = effect.move if isinstance(effect, Play) else effect if isinstance(effect, Strike) else None
        return self.controls.basis() if act is None else self.controls.basis_of(act)

    def _refuse(self) -> bool:
        self._alert, self._changed = OUTDATED.message, True
        return False

    def _reverse(self, kind: Literal["undo", "redo"], seen: int) -> Effect:
        """Undo and redo mean the move that was the last when the player looked."""
        table, journal, made = self.table, self.table.journal, self.moves_made

        def still_last(_state: object) -> bool:
            newer = journal.entries(seen) if table.seq > seen else []
            return not any(table.seat in (None, entry.seat) for entry in newer)

        follows = self._settle(partial(self._undo if kind == "undo" else table.redo, only_if=still_last))
        if self._sequels and self.moves_made > made:
            entry = journal.entry(table.seq) if kind == "undo" else journal.redoable(table.undoes_for)
            if entry and entry.move in self._sequels:
                return partial(self._reverse, kind, table.seq)
        return follows

    def _undo(self, only_if: Callable[[Any], bool]) -> Verdict[Any]:
        """A move that others have played on from cannot be undone, but it can be struck."""
        reply = self.table.undo(only_if=only_if)
        stuck = (
            None
            if reply.kind.allowed or reply is OUTDATED
            else self.table.journal.undoable(self.table.undoes_for)
        )
        if stuck is None or reply.offers:
            return reply
        strike = Strike(stuck.move)
        return replace(reply, offers=(Offer(say("strike_instead"), strike.line, strike),))

    # What the player types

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
        lines = table.game.completions(table.state, rest, self.lang, self.controls.speaker)
        return [start + line for line in lines]

    def question_in(self, line: str) -> str:
        """What a line asks, if it is a question for `pose`."""
        try:
            request = self._request(line)
        except InputError:
            return ""
        return request.rest if request.command == "ask" else ""

    def _request(self, line: str) -> Request:
        return read_request(Position(self.table.game, {}, self.table.state), line, self.controls.speaker)

    def _read(self, line: str) -> Effect:
        table, speaker, request = self.table, self.controls.speaker, self._request(line)
        if request.command == "undo" and not request.check:
            return self.controls.own_undo(partial(self._reverse, "undo", table.seq))
        if request.command or request.check:
            return self._settle(partial(table.run, line, speaker), only_checked=request.check)
        move = table.game.read(table.state, request.rest, speaker)
        return self.controls.taking(Play(move, line=request.rest, force=request.force))
