"""A past move as it is played again, once an earlier one has been struck."""

from companion.virus.language.moves import Move


def unpinned(move: Move) -> Move:
    """`round 3` names its round only so that two players cannot end two."""
    return move._replace(numbers=()) if move.verb == "round" else move
