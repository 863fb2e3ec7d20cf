"""One game's vocabulary: which concepts each word and phrase of either language stands for."""

from functools import cache
from typing import Any, NamedTuple

from companion.core.names import fold
from companion.core.text import LANGUAGES
from companion.rulebook import files
from companion.rulebook.finder.endings import stem_of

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
            parts: list[str] = []
            for concept, wordings in (vocabulary["concepts"] | vocabulary["light"]).items():
                for wording in fold(wordings[column]).split():
                    if "-" in wording:
                        phrase = Phrase(tuple(wording.split("-")), concept)
                        self.phrases.setdefault(phrase.parts[0], []).append(phrase)
                        parts += phrase.parts
                    elif concept not in words.get(wording, ()):
                        words[wording] = (*words.get(wording, ()), concept)
            self.words[lang] |= words  # a game's own reading of a word replaces the common one
            self._admit_as_filler(parts, lang)

    def _admit_as_filler(self, parts: list[str], lang: str) -> None:
        """A word met only inside phrases must be known too, but must not hide a stem that it inflects."""
        words = self.words[lang]
        for part in parts:
            if part not in words and not part.startswith(CONCEPT_MARK):
                words[part] = words.get(stem_of(part, lang, words) or "", ())


@cache
def _vocabulary(name: str) -> dict[str, Any]:
    return files.read(f"finder/vocabulary/{name}")
