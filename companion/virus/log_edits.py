"""What editing the move log needs of this game: renaming a player, and replaying a move after a strike."""

from companion.core.errors import InputError
from companion.core.names import Names, fold, one_of, printable
from companion.virus import say
from companion.virus.language.moves import Move
from companion.virus.setup import mark_shared_names
from companion.virus.state import Player, State


def renamed(state: State, typed: str, name: str) -> tuple[State, str, str]:
    """The state after a character, or a person with all of theirs, is renamed; and the old and new name.

    Raises InputError if a line could not tell the name from another player's.
    """
    after = state.working_copy()
    chosen = _players_called(after, typed)
    old = chosen[0].nickname if len(chosen) > 1 else chosen[0].label
    for player in chosen:
        for other in after.players:
            one_person = name == other.nickname or fold(other.nickname) == fold(player.nickname) != ""
            taken = [other.name] if one_person else [other.name, other.nickname or other.name]
            if name and other is not player and Names({each: each for each in taken}).get(name):
                raise InputError(say("setup.name_twice", name=name))
    for player in chosen:
        player.nickname = "" if name == player.name else name
    mark_shared_names(after.players)
    return after, old, name or ", ".join(player.name for player in chosen)


def _players_called(state: State, typed: str) -> list[Player]:
    names = {
        own.nickname: [player for player in state.players if fold(player.nickname) == fold(own.nickname)]
        for own in state.players
        if own.nickname
    }
    names |= {player.name: [player] for player in state.players}
    if players := names.get(typed) or Names(names).get(typed):
        return players
    seated = one_of(player.label for player in state.players)
    raise InputError(say("read.not_playing", name=printable(typed[:40]), seated=seated))


def unpinned(move: Move) -> Move:
    """`round 3` names its round only so that two players cannot end two."""
    return move._replace(numbers=()) if move.verb == "round" else move
