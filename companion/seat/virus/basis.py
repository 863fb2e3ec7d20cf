"""What each move rests on, so that a neighbour's move spoils an action only if it bears on it."""

from companion.seat.options import Basis, anything
from companion.virus.language.moves import Move
from companion.virus.state import State

# A friend's help against the zombies leaves these as they were meant.
_MARKERS = {"save": ("saved", "pending"), "reshuffle": ("wave", "reshuffles"), "heal": ("wounds",)}


def whole_table(state: State) -> object:
    return state


def board_of(*names: str, fields: tuple[str, ...] = ()) -> Basis:
    def basis(state: State) -> object:
        boards = [state.player(name) for name in names]
        read = [[getattr(board, field) for field in fields] for board in boards] if fields else boards
        return state.round, state.outcome, read

    return basis


def basis_of(move: Move) -> Basis:
    if move.verb == "round" and move.numbers:  # it names its round
        return anything
    names = [name for name in (move.player, *move.at) if name]
    return board_of(*names, fields=_MARKERS.get(move.verb.removesuffix("-all"), ()))
