"""The "Try ..." of an error: lines that can be typed, in words that a player would use."""

from collections.abc import Iterable
from contextlib import suppress

from companion.core.errors import InputError
from companion.core.names import one_of
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, Localized, Text
from companion.virus import say
from companion.virus.cards import Box
from companion.virus.language.moves import Move
from companion.virus.language.reader import Reader
from companion.virus.language.vocabulary import vocabulary
from companion.virus.phrases import move_in_words
from companion.virus.state import State


def try_lines(box: Box, state: State, lines: Iterable[str]) -> Text:
    return say("read.try", lines=one_of(_typable(box, state, line) for line in lines))


def _typable(box: Box, state: State, line: str) -> Text:
    """An English line reads well as it is. Elsewhere the sentence is better, if it is read as that move."""
    reader, versions = Reader(box, state), vocabulary().suggestion(line).in_all_languages()
    for lang in set(LANGUAGES) - {DEFAULT_LANGUAGE}:
        with suppress(InputError):
            move = reader.read(line)
            sentence = move_in_words(box, state, move).render(lang)
            if _plain(reader.read(sentence)) == _plain(move):
                versions[lang] = say("read.quoted", line=sentence).render(lang)
    return Localized(versions)


def _plain(move: Move) -> Move:
    """To kill 2 zombies is to kill 2."""
    return move._replace(words=tuple(word for word in move.words if word != "zombie"))
