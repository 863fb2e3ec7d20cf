"""Finds the move in "can Adam play Run?". `companion.asking` answers such questions whole."""

from companion.virus.asking.consulting import Consultation
from companion.virus.language.moves import Move
from companion.virus.language.reader import LineReader


def move_in_question(reader: LineReader, question: str, asker: str | None) -> Move | None:
    """`asker` is who "I" is, if that is known."""
    move: Move | None = Consultation(question, reader.box, reader.state, asker).finding().only_move
    return move
