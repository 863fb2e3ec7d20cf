"""What editing the move log needs of this game: renaming a player, and replaying a move after a strike."""

from companion.core.errors import InputError
from companion.core.names import Names, one_of, printable
from companion.virus import say
from companion.virus.language.moves import Move
from companion.virus.state import State


def find_player(state: State, typed: str) -> str:
    """The character that a character's or a player's name means. Raises InputError."""
    names = {player.label: player.name for player in state.players}
    names |= {player.name: player.name for player in state.players}
    if character := names.get(typed) or Names(names).get(typed):
        return character
    seated = one_of(player.label for player in state.players)
    raise InputError(say("read.not_playing", name=printable(typed[:40]), seated=seated))


def renamed(state: State, character: str, name: str) -> State:
    """Raises InputError if a line could not tell the name from another player's."""
    others = [player for player in state.players if player.name != character]
    if name and Names({each: each for other in others for each in (other.name, other.label)}).get(name):
        raise InputError(say("setup.name_twice", name=name))
    after = state.working_copy()
    after.player(character).nickname = "" if name == character else name
    return after


def unpinned(move: Move) -> Move:
    """`round 3` names its round only so that two players cannot end two."""
    return move._replace(numbers=()) if move.verb == "round" else move
