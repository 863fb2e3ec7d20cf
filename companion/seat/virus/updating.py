"""Offers to apply a correction to the game under way, and to add a card that it does not know."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.core.verdict import Kind, Verdict
from companion.records.virus.updates import chosen_update, edited_since_start, pending_update
from companion.seat.options import Effect, Option, Play, Question, Tell, anything
from companion.seat.virus import say
from companion.table import Table
from companion.virus.language.moves import Move


class UpdateWatch:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._edited: object = None
        """The files' times at the last refresh, so that making a view reads no folder."""
        self._seen: object = None
        self._pending: Move | None = None
        self._declined: Move | None = None

    def refresh(self) -> bool:
        """Whether the offer has come or gone."""
        earlier, self._edited = self._pending, edited_since_start(self._table)
        self._reconsider()
        return self._pending != earlier

    def _reconsider(self) -> None:
        table, state = self._table, self._table.state
        if (now := (self._edited, table.game, state.mission, state.outcome, bool(table.seq))) != self._seen:
            self._seen, self._pending = now, pending_update(table)

    def offer(self) -> list[Option]:
        self._reconsider()
        offered = self._pending not in (None, self._declined)
        return [Option("update", say("update.offer"), self._ask, basis=anything, lit=True)] * offered

    def _ask(self) -> Effect:
        def decline() -> None:
            self._declined = move

        move = self._pending
        options = [
            Option("apply", say("update.apply"), Play(move), "enter"),
            Option("decline", say("update.decline"), decline, "n"),
        ]
        changes = self._table.play(move, record=False).message
        return Tell(Verdict(Kind.LEGAL, changes), Question(say("update.title"), options, basis=anything))


def with_content(table: Table, move: Move, open_page: Callable[[Any], object] | None) -> Effect:
    """For a typed or offered `update` or `include` that does not hold its content yet."""
    if move.verb == "update":
        return lambda: Play(chosen_update(table))
    return partial(enter_card, move.words[0], open_page) if open_page else Play(move)


def enter_card(name: str, open_page: Callable[[Any], object]) -> None:
    from companion.seat.pages.virus.own import add_to_game  # most games never need it

    open_page(partial(add_to_game, name))
