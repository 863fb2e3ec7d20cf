"""What each move rests on. All build on the dice and the turn, but for naming one's own hero."""

from companion.epics.moves import Move
from companion.epics.state import State
from companion.seat.options import Basis


def play(state: State) -> object:
    """Everything but who owns whom."""
    return {**dict(state), "heroes": [(hero.life, hero.resting) for hero in state.heroes]}


def ownership(player: int | None, *names: str | None) -> Basis:
    """Which hero is the player's, and whose the named ones are."""

    def basis(state: State) -> object:
        bearing = (hero for hero in state.heroes if hero.name in names or hero.owner == player)
        return state.outcome, [(hero.name, hero.owner) for hero in bearing]

    return basis


def basis_of(move: object) -> Basis:
    if not isinstance(move, Move) or move.verb not in ("own", "hero"):
        return play
    if move.verb == "own":
        return ownership(move.player, move.name)
    return lambda state: (play(state), [hero.owner for hero in state.heroes if hero.name == move.name])
