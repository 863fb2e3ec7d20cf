"""Words as people type them: letter case, accents, stray spaces and slips of the finger."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from string import ascii_lowercase
from typing import Generic, TypeVar

from companion.core import say
from companion.core.errors import InputError
from companion.core.text import Joined, Text

MAX_LINE_LENGTH = 500
MAX_NAME_LENGTH = 24
MAX_NUMBER = 9999
_SHORT_WORD = 5
"""Up to this length, a wrong or a further letter makes another word too often to be a slip."""

T = TypeVar("T")

# Control characters, lone surrogates and line separators could steer a terminal or break a file.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff")


def printable(text: str) -> str:
    """The text on one line, single-spaced, with each control character shown as U+FFFD."""
    spaced = " ".join("".join(char for char in text if char not in _DIRECTION_MARKS).split())
    return unicodedata.normalize(
        "NFC", "".join("\ufffd" if unicodedata.category(char) in _UNPRINTABLE else char for char in spaced)
    )


def fold(text: str) -> str:
    """The form in which two spellings of one word are equal: no case, accents or extra spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in decomposed if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join(text.casefold().split())


def clean_line(line: str) -> str:
    """Raises InputError if the line is past the limit."""
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(say("line_too_long", limit=MAX_LINE_LENGTH))
    return printable(line)


def clean_name(name: str) -> str:
    """A player's own name. Raises InputError if it is past the limit."""
    name = clean_line(name)
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(say("name_too_long", limit=MAX_NAME_LENGTH))
    return name


def whole_number(word: str, lowest: int = 0, highest: int = MAX_NUMBER) -> int:
    """Raises InputError unless the word is a number within the bounds."""
    digits = word.strip()
    if digits.isascii() and digits.isdigit() and len(digits) < 20 and lowest <= int(digits) <= highest:
        return int(digits)
    raise InputError(say("not_a_number", word=printable(word[:40]), lowest=lowest, highest=highest))


def nearest(word: str, candidates: Iterable[str], cutoff: float = 60) -> str | None:
    """The candidate most like the word, if it scores at least `cutoff` out of 100."""
    from rapidfuzz import fuzz, process  # only a slip pays for the import

    match = process.extractOne(word, list(candidates), scorer=fuzz.ratio, processor=fold, score_cutoff=cutoff)
    return match[0] if match else None


def slips_of(word: str) -> Iterator[str]:
    """What the word may have been before one slip of the finger, the likeliest first."""
    splits = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    yield from (head[:-1] + tail[0] + head[-1] + tail[1:] for head, tail in splits if tail)
    yield from (head + tail[1:] for head, tail in splits if tail[:1] == head[-1])
    yield from (head + letter + tail for head, tail in splits for letter in ascii_lowercase)
    if len(word) > _SHORT_WORD:
        yield from (head + tail[1:] for head, tail in splits if tail)
        yield from (head + letter + tail[1:] for head, tail in splits if tail for letter in ascii_lowercase)


def all_of(parts: Iterable[object]) -> Text:
    return Joined(parts, ", ", say("and"))


def one_of(parts: Iterable[object]) -> Text:
    return Joined(parts, ", ", say("or"))


@lru_cache(4096)  # each own card's name is held against all the others
def _squeeze(name: str) -> str:
    folded = fold(name)
    return "".join(char for char in folded if char.isalnum()) or folded


class Names(Generic[T]):
    """Finds a thing by any of its names, whatever the case, accents, spaces and punctuation."""

    def __init__(self, names: Mapping[str, T]) -> None:
        self._spelled = dict(names)
        self._things = {_squeeze(name): thing for name, thing in names.items()}

    def get(self, typed: str) -> T | None:
        return self._things.get(_squeeze(typed))

    def starting_with(self, typed: str) -> list[T]:
        start = _squeeze(typed)
        return list(dict.fromkeys(thing for name, thing in self._things.items() if name.startswith(start)))

    def nearest(self, typed: str, cutoff: float = 60) -> str | None:
        return nearest(typed, self._spelled, cutoff)
