"""The player whom an option acts for. It is bound when shown, so that it cannot drift to another."""

from itertools import takewhile
from typing import Any, NamedTuple

from companion.core.text import DEFAULT_LANGUAGE
from companion.move_log.timeline import Played
from companion.seat.options import Effect, Play
from companion.table import Table
from companion.virus.cards import Box
from companion.virus.game import Rules
from companion.virus.language.moves import Move
from companion.virus.state import Player, State

_MOVES_IN_A_ROUND = 60


class Actor(NamedTuple):
    table: Table
    name: str
    lang: str = DEFAULT_LANGUAGE

    @property
    def state(self) -> State:
        state: State = self.table.state
        return state

    @property
    def box(self) -> Box:
        assert isinstance(self.table.game, Rules)
        return self.table.game.box

    @property
    def player(self) -> Player:
        return self.state.player(self.name)

    @property
    def owes_a_hand(self) -> bool:
        """Whether the player entered the last round's hand, and has not begun this round in another way."""
        player, last = self.player, self.player.last_entered
        begun = last.move == self.state.round and not player.deck.shuffling
        return 0 < last.hand == self.state.round - 1 and not begun

    def this_round(self) -> list[Played]:
        """Everybody's moves since the round began, oldest first."""
        moves = [each for each in self.table.moves(_MOVES_IN_A_ROUND) if isinstance(each.move, Move)]
        return list(takewhile(lambda each: each.move.verb != "round", reversed(moves)))[::-1]

    def move(self, verb: str, **parts: Any) -> Move:
        return Move(verb, self.name, **parts)

    def play(self, verb: str, then: Effect = None, **parts: Any) -> Play:
        return Play(self.move(verb, **parts), then)
