"""Reads a sentence as concepts, through endings, compounds, slips and phrases."""

import re
from functools import lru_cache
from typing import NamedTuple

from companion.core.names import fold
from companion.core.text import LANGUAGES
from companion.rulebook.finder.endings import stem_of
from companion.rulebook.finder.lexicon import CONCEPT_MARK, Lexicon, Senses
from companion.rulebook.finder.slips import mended

SHORTEST_COMPOUND_PART = 3
SHORTEST_BORROWED_STEM = 4
SHORTEST_COMPLETED = 3
MOST_COMPLETIONS = 4
REMEMBERED_WORDS = 4096

# A number takes its Hungarian ending with it ("6-os"), and a word its apostrophe ("can't", "Zoe's").
_WORD = re.compile(r"(\d[a-d]\b)(?:-[a-z]+)?|(\d+)(?:-?[a-z]{1,2}\b|-[aeo]s[a-z]*)?|([^\W\d_]+)")
_SYMBOLS = re.compile(r"(-+>|→)|[@*|\[]|\(\s*[?\d]\s*\)|\d[+-](?!\w)|(?<![\w?!)]) ?\?(?= \w)")
_APOSTROPHE = re.compile("['’]s\\b|['’]")
_HYPHENATED_ENDING = re.compile(r"(?<=[a-z]{2})-(?:[aeo]?t|[nv][ae][kl]|[a-z][ae]l|r[ae]|h[oe]z|ert|j[ae])\b")
# Left out before phrases are matched, so that "end of the round" is "end round".
_ARTICLES = frozenset(("a", "an", "the", "my", "your", "our", "of", "az"))


class Word(NamedTuple):
    stem: str
    senses: Senses
    keys: frozenset[str]
    """Every phrase part that this word can fill."""
    guessed: bool = False


class Reading(NamedTuple):
    terms: list[Senses]
    """One for each distinct meaningful word or phrase."""
    guessed: set[Senses]
    """The terms that rest on a mended slip."""
    unknown: list[str]


def split_words(sentence: str) -> list[str]:
    spelled = _SYMBOLS.sub(lambda sign: " arrow " if sign[1] else " symbol ", fold(sentence))
    spelled = _HYPHENATED_ENDING.sub("", _APOSTROPHE.sub("", spelled))
    return ["".join(groups) for groups in _WORD.findall(spelled)]


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._look_up = lru_cache(REMEMBERED_WORDS)(self._look_up_afresh)

    def read(self, typed: list[str], lang: str | None = None, *, unfinished: bool = False) -> Reading:
        """`typed` comes from `split_words`. With `unfinished`, the last word may be only a beginning."""
        lang = lang or self._language_of(typed)
        words: list[Word] = []
        unknown = []
        for place, spelling in enumerate(typed, 1):
            found = self._completed(spelling, lang) if unfinished and place == len(typed) else None
            if found is None:
                found = () if spelling in _ARTICLES else self._look_up(spelling, lang)
            if found is None:
                unknown.append(spelling)
            else:
                words += found
        meaningful = [word for word in self._with_phrases_joined(words) if word.senses]
        return Reading(
            list(dict.fromkeys(word.senses for word in meaningful)),
            {word.senses for word in meaningful if word.guessed},
            unknown,
        )

    def _language_of(self, typed: list[str]) -> str:
        def familiar(lang: str) -> int:
            stems = self._lexicon.words[lang]
            return sum(2 if word in stems else stem_of(word, lang, stems) is not None for word in typed)

        return max(LANGUAGES, key=familiar)

    def _word(self, stem: str, lang: str, *, guessed: bool = False) -> Word:
        senses = self._lexicon.words[lang][stem]
        return Word(stem, senses, frozenset((stem, *(CONCEPT_MARK + sense for sense in senses))), guessed)

    def _look_up_afresh(self, spelling: str, lang: str) -> tuple[Word, ...] | None:
        """The surest reading first; at each step the sentence's own language goes before the other."""
        dictionaries = sorted(self._lexicon.words.items(), key=lambda item: item[0] != lang)
        for tried, stems in dictionaries:
            if spelling in stems:
                return (self._word(spelling, tried),)
        if spelling.isdigit():
            return ()
        # English names take Hungarian endings too: "Medkittel".
        for grammar in (lang, *(other for other in LANGUAGES if other != lang)):
            for tried, stems in dictionaries:
                stem = stem_of(spelling, grammar, stems)
                if stem and (grammar == tried == lang or self._may_borrow(stem, tried, grammar, lang)):
                    return (self._word(stem, tried),)
        if parts := self._compound(spelling, lang):
            return parts
        for tried, stems in dictionaries:
            if stem := mended(spelling, tried, (stem for stem in stems if stem[0] == spelling[0])):
                return (self._word(stem, tried, guessed=True),)
        return None

    def _may_borrow(self, stem: str, stem_lang: str, grammar: str, lang: str) -> bool:
        """Across languages, short stems and fillers would match by accident."""
        if not self._lexicon.words[stem_lang][stem]:
            return False
        if grammar == lang:
            return lang == "hu" and len(stem) >= SHORTEST_COMPOUND_PART
        return len(stem) >= SHORTEST_BORROWED_STEM

    def _compound(self, spelling: str, lang: str) -> tuple[Word, ...] | None:
        stems = self._lexicon.words[lang]
        for length in range(len(spelling) - SHORTEST_COMPOUND_PART, SHORTEST_COMPOUND_PART - 1, -1):
            head, tail = spelling[:length], spelling[length:]
            if head in stems:
                last = tail if tail in stems else stem_of(tail, lang, stems)
                if last and stems[last] and len(last) >= SHORTEST_COMPOUND_PART:
                    return self._word(head, lang), self._word(last, lang)
        return None

    def _completed(self, beginning: str, lang: str) -> tuple[Word, ...] | None:
        """What a word still being typed may become; None if it is best read as it stands."""
        dictionaries = sorted(self._lexicon.words.items(), key=lambda item: item[0] != lang)
        if any(stems.get(beginning) for _, stems in dictionaries) or beginning in self._lexicon.words[lang]:
            return None
        if len(beginning) < SHORTEST_COMPLETED:
            return ()
        for tried, stems in dictionaries:
            if longer := sorted((stem for stem in stems if stem.startswith(beginning)), key=len):
                senses = tuple(dict.fromkeys(sense for stem in longer for sense in stems[stem]))
                keys = frozenset().union(*(self._word(stem, tried).keys for stem in longer))
                return (Word(beginning, senses[:MOST_COMPLETIONS], keys),)
        return None

    def _with_phrases_joined(self, words: list[Word]) -> list[Word]:
        phrases = self._lexicon.phrases
        joined = []
        start = 0
        while start < len(words):
            fitting = [
                (len(parts), concept)
                for key in words[start].keys
                for parts, concept in phrases.get(key, ())
                if start + len(parts) <= len(words)
                and parts[1] in words[start + 1].keys
                and all(part in word.keys for part, word in zip(parts, words[start:], strict=False))
            ]
            if fitting:
                length, concept = max(fitting)
                joined.append(Word("", (concept,), frozenset()))
                start += length
            else:
                joined.append(words[start])
                start += 1
        return joined
