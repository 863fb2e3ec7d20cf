"""Finds the move in "can Adam play Run?" or "futhat Ádám?".

Every word must be accounted for. One more ("... if his leg is hurt") may change the answer, and
makes it a question for the rulebook.
"""

import re

from companion.virus.language.moves import Move
from companion.virus.language.reader import MisreadError, Reader, longest, tokens_of
from companion.virus.language.vocabulary import vocabulary

# The Hungarian "may": használ-hat-ja, helyez-het-em, fut-hat-e.
_MAY_FORM = re.compile(r"(?P<stem>.+?)h[ae]t(?:(?P<mine>ok|ek|om|em)|ja|i)?(?:-e)?")
_ASKABLE = {
    "play", "use", "prepare", "load", "retrieve", "scout", "give", "unprepare", "reshuffle", "heal", "round",
}  # fmt: skip
_MAKES_READY = "keszenletbe"


def move_in_question(reader: Reader, question: str, asker: str | None) -> Move | None:
    """`asker` is who "I" is, if that is known."""
    words = vocabulary()
    text = f" {' '.join(tokens_of(question))} "
    for filler in words.asking_fillers:
        text = text.replace(f" {filler} ", " ")
    tokens = text.split()
    if tokens and tokens[0] in words.asking:
        line = _english(reader, tokens[1:], asker)
    else:
        line = _hungarian(reader, tokens, asker)
    try:
        move = reader.read(line) if line else None
    except MisreadError:
        return None
    return move if move and move.verb in _ASKABLE else None


def _english(reader: Reader, tokens: list[str], asker: str | None) -> str | None:
    player, length = longest(tokens, reader.players.get)
    if player is None and tokens and tokens[0] in vocabulary().first_person:
        player, length = asker, 1
    return " ".join([player, *tokens[length:]]) if player else None


def _hungarian(reader: Reader, tokens: list[str], asker: str | None) -> str | None:
    """Word order is free: the verb and the player are moved to the front."""
    form = next((match for token in tokens if (match := _MAY_FORM.fullmatch(token))), None)
    if form is None:
        return None
    verb = [form["stem"]]
    rest = [token for token in tokens if token != form[0] and token not in vocabulary().first_person]
    if _MAKES_READY in rest:
        rest.remove(_MAKES_READY)
        verb.insert(0, _MAKES_READY)
    if form["mine"]:
        return " ".join([asker, *verb, *rest]) if asker else None
    for start in range(len(rest)):
        player, length = longest(rest[start:], reader.players.get)
        if player:
            return " ".join([player, *verb, *rest[:start], *rest[start + length :]])
    return None
