"""One game's vocabulary: which concepts each word and phrase of either language stands for."""

import json
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from companion.core.spelling.endings import stem_of
from companion.core.text import LANGUAGES
from companion.rulebook import files
from companion.rulebook.finder.leanings import FOLDER

Senses = tuple[str, ...]
"""The concepts that a word may mean, the likeliest first. A filler word has none."""

CONCEPT_MARK = "$"
"""In a phrase, `$zombie` stands for any word of that concept."""
OUTSIDE = "outside"
"""The concept of words that no rule is about, such as "expansion"."""
FOREIGN = (OUTSIDE, "other_game", "absent", "product", "opinion", "lore")
"""With the narrower kinds of such words, from `vocabulary/foreign.toml`."""
FILLER = "filler"
"""The concept of a phrase that means nothing here, though its words would: "by the way"."""

_EMPTY = {"filler": dict.fromkeys(LANGUAGES, ""), "concepts": {}, "light": {}, "broader": {}, "kinds": {}}


def is_foreign(senses: Senses) -> bool:
    return bool(senses) and all(sense in FOREIGN for sense in senses)


class Phrase(NamedTuple):
    parts: tuple[str, ...]
    concept: str
    tight: bool = False
    """No article may part it: "zombi pakli" is the zombie pile, "zombi a pakliban" is not."""


class Lexicon:
    def __init__(self, game: str, *, compiled: bool = False) -> None:
        """With `compiled`, it is read as `rewrite_lexicon` left it, which is several times faster."""
        self.words: dict[str, dict[str, Senses]] = {lang: {} for lang in LANGUAGES}
        self.phrases: dict[str, dict[str, list[Phrase]]] = {}
        """By their first part, then by their second."""
        self.gapped: dict[str, list[Phrase]] = {}
        """Two parts with other words between them, as in "take my last move back". By their first part."""
        self.light: set[str] = set()
        """Concepts such as "how many", which can tip a match but seldom make one."""
        self.broader: dict[str, Senses] = {}
        self.kinds: dict[str, str] = {}
        """For a concept such as "pistol": the kind of thing that it is."""
        if compiled:
            self._load(json.loads(_compiled_file(game).read_bytes()))
        else:
            self._build(game)

    def _load(self, stored: dict[str, Any]) -> None:
        def phrases(listed: list[Any]) -> list[Phrase]:
            return [Phrase(tuple(parts), concept, tight) for parts, concept, tight in listed]

        for lang, runs in stored["words"].items():
            for senses, words in runs:
                self.words[lang] |= dict.fromkeys(words.split(), tuple(senses.split()))
        for phrase in phrases(stored["phrases"]):
            self.phrases.setdefault(phrase.parts[0], {}).setdefault(phrase.parts[1], []).append(phrase)
        for phrase in phrases(stored["gapped"]):
            self.gapped.setdefault(phrase.parts[0], []).append(phrase)
        self.light = set(stored["light"])
        self.broader = {narrow: tuple(wide) for narrow, wide in stored["broader"].items()}
        self.kinds = stored["kinds"]

    def _build(self, game: str) -> None:
        parts: dict[str, list[str]] = {lang: [] for lang in LANGUAGES}
        for name in ("common", "foreign", game):
            self._add(_EMPTY | _vocabulary(name), parts)
        for lang in LANGUAGES:
            self._admit_as_filler(parts[lang], lang)

    def _add(self, vocabulary: dict[str, Any], parts: dict[str, list[str]]) -> None:
        self.light.update(vocabulary["light"])
        for kind, members in vocabulary["kinds"].items():
            self.kinds |= dict.fromkeys(members.split(), kind)
        for wide, narrow_ones in vocabulary["broader"].items():
            for narrow in narrow_ones.split():
                self.broader[narrow] = (*self.broader.get(narrow, ()), wide)
        for column, lang in enumerate(LANGUAGES):
            words: dict[str, Senses] = {}
            for wording in _wordings(vocabulary["filler"][lang]):
                if wording.isalnum():
                    words[wording] = ()
                else:
                    parts[lang] += self._add_phrase(wording, FILLER)
            for concept, wordings in (vocabulary["concepts"] | vocabulary["light"]).items():
                for wording in _wordings(wordings[column]):
                    if not wording.isalnum():
                        parts[lang] += self._add_phrase(wording, concept)
                    elif concept not in (senses := words.get(wording, ())):
                        words[wording] = (*senses, concept)
            self.words[lang] |= words  # a game's own reading of a word replaces the common one

    def _add_phrase(self, wording: str, concept: str) -> tuple[str, ...]:
        parts = tuple(wording.replace("..", "-").replace("+", "-").split("-"))
        phrase = Phrase(parts, concept, tight="+" in wording)
        if ".." in wording:
            self.gapped.setdefault(parts[0], []).append(phrase)
        else:
            self.phrases.setdefault(parts[0], {}).setdefault(parts[1], []).append(phrase)
        return parts

    def _admit_as_filler(self, parts: list[str], lang: str) -> None:
        """A word met only inside phrases must be known too, but must not hide a stem that it inflects."""
        words = self.words[lang]
        for part in parts:
            if part not in words and not part.startswith(CONCEPT_MARK):
                words[part] = words.get(stem_of(part, lang, words) or "", ())


def rewrite_lexicon(game: str) -> None:
    lexicon = Lexicon(game)
    stored = {
        "words": {
            lang: [(" ".join(senses), " ".join(run)) for senses, run in groupby(words, key=words.__getitem__)]
            for lang, words in lexicon.words.items()
        },
        "phrases": [
            each for index in lexicon.phrases.values() for listed in index.values() for each in listed
        ],
        "gapped": [each for listed in lexicon.gapped.values() for each in listed],
        "light": sorted(lexicon.light),
        "broader": lexicon.broader,
        "kinds": lexicon.kinds,
    }
    _compiled_file(game).write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


def _compiled_file(game: str) -> Path:
    return FOLDER / f"{game}-vocabulary.json"


@cache
def _wordings(listed: str) -> list[str]:
    """As `fold` would give them, but several times faster: the lists hold only small Latin letters."""
    return unicodedata.normalize("NFD", listed).encode("ascii", "ignore").decode().split()


@cache
def _vocabulary(name: str) -> dict[str, Any]:
    return files.read(f"finder/vocabulary/{name}")
