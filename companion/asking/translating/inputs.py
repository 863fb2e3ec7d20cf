"""What the network sees of a question."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.asking.notation import as_symbol
from companion.asking.question import Inquiry
from companion.asking.words import Word

_KINDS_OF_NAME = ("name", "card_name", "episode_name")
_MOST_TOLD_APART = 4


class SeenWord(NamedTuple):
    features: list[str]
    symbol: str
    """The name or the number that it stands for, which a plan can copy."""


def seen_words(question: Inquiry, game: str) -> list[SeenWord]:
    named = {kind: question.names(kind) for kind in _KINDS_OF_NAME}
    context = [f"in {game}", f"in {question.lang}"]
    return [SeenWord([*context, *_features(word, named)], _symbol(word)) for word in question.words]


def _symbol(word: Word) -> str:
    return as_symbol(word.name) if word.name else "" if word.number is None else str(word.number)


def _features(word: Word, named: dict[str, list[str]]) -> Iterator[str]:
    """A player's name is not spelt out, as it may be anything. Its place in the question tells it apart."""
    yield from sorted(word.tags)
    yield from (f"stop {sign}" for sign in sorted(set(word.stop.replace("\n", "."))))
    for kind, names in named.items():
        if word.name in names:
            yield f"{kind} {min(names.index(word.name), _MOST_TOLD_APART)}"
    if not word.has("name"):
        text = word.text
        yield from (f"'{text}", f"'stem {word.stem}")
        yield from (f"'{text[:size]}-" for size in (3, 5) if text[size:])
        yield from (f"'-{text[-size:]}" for size in (2, 3) if text[size:])
