"""Finds one typed word in the vocabulary: as it stands, inflected, as a compound, mistyped or unfinished."""

from functools import cache, lru_cache
from typing import NamedTuple

from companion.core.spelling import slips
from companion.core.spelling.endings import stem_of
from companion.core.text import LANGUAGES
from companion.rulebook.finder.lexicon import CONCEPT_MARK, Lexicon, Senses, is_foreign

SHORTEST_PART = 3
SHORTEST_BORROWED_STEM = 4
SHORTEST_COMPLETED = 3
MOST_COMPLETIONS = 4
LONGEST_WORD = 32
REMEMBERED_WORDS = 4096
HUNGARIAN_ADVERBS = ("vissza", "ujra")
ENGLISH_PREFIXES = {"re": "again", "un": "not"}


class Word(NamedTuple):
    senses: Senses
    keys: tuple[str, ...] = ()
    """Every part of a phrase that this word can fill."""
    guessed: bool = False


def _own_first(lang: str) -> list[str]:
    return sorted(LANGUAGES, key=lambda other: other != lang)


class WordFinder:
    """`lang` is always the sentence's language. It goes first, but a word of the other one is found too."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._stems = lexicon.words
        self._alike = cache(self._with_initial)
        self.find = lru_cache(REMEMBERED_WORDS)(self._find)

    def _find(self, spelling: str, lang: str) -> tuple[Word, ...] | None:
        """Two words for a compound, none for a number that means nothing here, None for an unknown word."""
        if len(spelling) > LONGEST_WORD:
            return None
        if found := self._as_spelled(spelling, lang):
            return found
        if spelling.isdigit():
            return ()
        if found := self._as_mistyped(spelling, lang):
            return tuple(word._replace(guessed=True) for word in found)
        return None

    def find_quickly(self, spelling: str, lang: str) -> tuple[Word, ...] | None:
        """Only as it stands or inflected, in the sentence's own language."""
        stems = self._stems[lang]
        stem = spelling if spelling in stems else stem_of(spelling[:LONGEST_WORD], lang, stems)
        return (self._word(stem, lang),) if stem else None

    def complete(self, beginning: str, lang: str) -> tuple[Word, ...] | None:
        """What a word still being typed may become; None if it is best read as it stands."""
        if beginning in self._stems[lang] or any(stems.get(beginning) for stems in self._stems.values()):
            return None
        if len(beginning) < SHORTEST_COMPLETED:
            return ()
        for tried in _own_first(lang):
            if longer := sorted((stem for stem in self._stems[tried] if stem.startswith(beginning)), key=len):
                words = [self._word(stem, tried) for stem in longer]
                senses = tuple(dict.fromkeys(sense for word in words for sense in word.senses))
                keys = tuple(dict.fromkeys(key for word in words for key in word.keys))
                return (Word(senses[:MOST_COMPLETIONS], keys),)
        return None

    def _with_initial(self, lang: str, letter: str) -> list[str]:
        """The stems that a slip may be mended to."""
        return [
            stem for stem, senses in self._stems[lang].items() if stem[0] == letter and not is_foreign(senses)
        ]

    def _mended(self, spelling: str, lang: str) -> str | None:
        return slips.mended(spelling, lang, lambda letter: self._alike(lang, letter))

    def _word(self, stem: str, lang: str) -> Word:
        senses = self._stems[lang][stem]
        # "running" is listed beside "run", and must still fill a phrase that is written with "run".
        root = stem_of(stem, lang, self._stems[lang]) if lang == "en" and senses else None
        spellings = (stem, root) if root and self._stems[lang][root] == senses else (stem,)
        return Word(senses, (*spellings, *(CONCEPT_MARK + sense for sense in senses)))

    def _as_spelled(self, spelling: str, lang: str) -> tuple[Word, ...] | None:
        languages = _own_first(lang)
        for tried in languages:
            if spelling in self._stems[tried]:
                return (self._word(spelling, tried),)
        for grammar in languages:
            for tried in languages:  # English names take Hungarian endings too: "Medkittel"
                stem = stem_of(spelling, grammar, self._stems[tried])
                if stem and self._plausible(stem, tried, grammar, lang):
                    return (self._word(stem, tried),)
        return self._as_compound(spelling) or self._with_adverb(spelling)

    def _with_adverb(self, spelling: str) -> tuple[Word, ...] | None:
        """The words for "back" and "again" join any Hungarian verb, even one that is of no weight."""
        for adverb in HUNGARIAN_ADVERBS:
            if spelling.startswith(adverb) and (
                stem := stem_of(spelling[len(adverb) :], "hu", self._stems["hu"])
            ):
                return self._word(adverb, "hu"), self._word(stem, "hu")
        return None

    def _plausible(self, stem: str, stem_lang: str, grammar: str, lang: str) -> bool:
        """Short stems and fillers match by accident, the more so across languages."""
        native = stem_lang == grammar == lang
        if not self._stems[stem_lang][stem]:
            return native and len(stem) >= SHORTEST_PART
        if grammar == lang:
            return native or (lang == "hu" and len(stem) >= SHORTEST_PART)
        return len(stem) >= SHORTEST_BORROWED_STEM

    def _as_compound(self, spelling: str, *, mend: bool = False) -> tuple[Word, ...] | None:
        """Hungarian writes "zombie pile" as one word. With `mend`, one of the halves may be mistyped."""
        stems = self._stems["hu"]
        foreign = None  # a reading in the game's own words goes first
        for length in range(len(spelling) - SHORTEST_PART, SHORTEST_PART - 1, -1):
            head, tail = spelling[:length], spelling[length:]
            first, last = stem_of(head, "hu", stems), stem_of(tail, "hu", stems)
            if mend and stems.get(head):
                last = self._mended(tail, "hu")
            elif mend and last and stems[last]:
                first = self._mended(head, "hu")
            if first and last and all(stems[part] and len(part) >= SHORTEST_PART for part in (first, last)):
                halves = self._word(first, "hu"), self._word(last, "hu")
                if not any(is_foreign(half.senses) for half in halves):
                    return halves
                foreign = foreign or halves
        return foreign

    def _as_run_together(self, spelling: str) -> tuple[Word, ...] | None:
        """English with a space left out, or with a prefix: "howmany", "redraw"."""
        stems = self._stems["en"]
        for length in range(len(spelling) - SHORTEST_PART, 1, -1):
            head, tail = spelling[:length], spelling[length:]
            first = ENGLISH_PREFIXES.get(head) or (
                head if length >= SHORTEST_PART and head in stems else None
            )
            if first and (last := tail if tail in stems else stem_of(tail, "en", stems)):
                return self._word(first, "en"), self._word(last, "en")
        return None

    def _as_mistyped(self, spelling: str, lang: str) -> tuple[Word, ...] | None:
        for tried in _own_first(lang):
            if stem := self._mended(spelling, tried):
                return (self._word(stem, tried),)
        if stem := slips.sounding_alike(spelling, self._alike(lang, spelling[0])):
            return (self._word(stem, lang),)
        for swapped in slips.swaps(spelling):
            if found := self._as_spelled(swapped, lang):
                return found
        for restored in slips.with_vowel_restored(spelling):
            stem = stem_of(restored, lang, self._stems[lang])
            senses = self._stems[lang][stem] if stem and len(stem) >= SHORTEST_PART else ()
            if stem and senses and not is_foreign(senses):
                return (self._word(stem, lang),)
        if lang != "hu":
            return self._as_run_together(spelling)
        if found := self._as_compound(spelling, mend=True):
            return found
        stem = slips.stem_under_garbled_ending(spelling, self._stems[lang])
        return (
            (self._word(stem, lang),) if stem and self._stems[lang][stem] else self._as_run_together(spelling)
        )
