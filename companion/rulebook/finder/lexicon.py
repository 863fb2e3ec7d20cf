"""One game's vocabulary: which concepts each word and phrase of either language stands for."""

from functools import cache
from typing import Any, NamedTuple

from companion.core.names import fold
from companion.core.text import LANGUAGES
from companion.rulebook import files

Senses = tuple[str, ...]
"""The concepts that a word may mean, the likeliest first. A filler word has none."""

CONCEPT_MARK = "$"
"""In a phrase, `$zombie` stands for any word of that concept."""


class Phrase(NamedTuple):
    parts: tuple[str, ...]
    concept: str


class Lexicon:
    def __init__(self, game: str) -> None:
        self.words: dict[str, dict[str, Senses]] = {lang: {} for lang in LANGUAGES}
        self.phrases: dict[str, list[Phrase]] = {}
        """By their first part."""
        self.light: set[str] = set()
        """Concepts such as "how many", which can tip a match but never make one."""
        self.broader: dict[str, Senses] = {}
        for name in ("common", game):
            self._add(_vocabulary(name))

    def _add(self, vocabulary: dict[str, Any]) -> None:
        self.light.update(vocabulary["light"])
        for wide, narrow_ones in vocabulary["broader"].items():
            for narrow in narrow_ones.split():
                self.broader[narrow] = (*self.broader.get(narrow, ()), wide)
        for column, lang in enumerate(LANGUAGES):
            words: dict[str, Senses] = dict.fromkeys(fold(vocabulary["filler"][lang]).split(), ())
            for concept, wordings in (vocabulary["concepts"] | vocabulary["light"]).items():
                for wording in fold(wordings[column]).split():
                    if "-" in wording:
                        self._add_phrase(Phrase(tuple(wording.split("-")), concept), lang)
                    else:
                        words[wording] = (*words.get(wording, ()), concept)
            self.words[lang] |= words  # a game's own reading of a word replaces the common one

    def _add_phrase(self, phrase: Phrase, lang: str) -> None:
        self.phrases.setdefault(phrase.parts[0], []).append(phrase)
        for part in phrase.parts:
            if not part.startswith(CONCEPT_MARK):
                self.words[lang].setdefault(part, ())


@cache
def _vocabulary(name: str) -> dict[str, Any]:
    return files.read(f"finder/vocabulary/{name}")
