"""The player whom an option acts for. It is bound when shown, so that it cannot drift to another."""

from typing import Any, NamedTuple

from companion.core.text import DEFAULT_LANGUAGE
from companion.move_log.acts import unpacked
from companion.move_log.timeline import Played, standing_turns
from companion.move_log.undoing import told
from companion.seat.options import Effect, Play
from companion.table import Table
from companion.virus.cards import Box
from companion.virus.game import Rules
from companion.virus.language.moves import Move
from companion.virus.state import Player, State

_ENTRIES_FIRST_READ = 16


class Actor(NamedTuple):
    table: Table
    name: str
    lang: str = DEFAULT_LANGUAGE
    new_card: Effect = None
    """Opens the form for a card that the app does not know, where the screen may."""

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
        """Everybody's moves since the round began, oldest first. It rebuilds no state, to be quick."""
        table, reach = self.table, _ENTRIES_FIRST_READ
        while True:
            played: list[Played] = []
            for entry, _ in reversed(standing_turns(table.journal.entries(max(0, table.seq - reach)))):
                move = unpacked(table.game, entry)
                if move is None or (isinstance(move, Move) and move.verb == "round"):
                    return played
                if isinstance(move, Move):
                    played.insert(0, Played(entry.seq, move, told(entry), entry.seat, entry.forced))
            if reach >= table.seq:
                return played
            reach *= 4

    def move(self, verb: str, **parts: Any) -> Move:
        return Move(verb, self.name, **parts)

    def play(self, verb: str, then: Effect = None, **parts: Any) -> Play:
        return Play(self.move(verb, **parts), then)
