"""Reads a sentence as concepts."""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

from companion.core.names import fold
from companion.core.spelling.endings import SEPARABLE_PREFIXES, stem_of
from companion.rulebook.finder.lexicon import CONCEPT_MARK, FILLER, Lexicon, Phrase, Senses
from companion.rulebook.finder.words import Word, WordFinder

SHORTEST_VERB = 4
WIDEST_GAP = 3
# So many words are enough to tell the language.
TELLING_WORDS = 40
# Mending is slow, so after this many unknown words the rest of a text is read as it stands.
MOST_PUZZLED_OVER = 20

# A number takes its Hungarian ending with it ("6-os"), and a word its apostrophe ("can't", "Zoe's").
_WORD = re.compile(
    r"(\d[a-d]\b)(?:-[a-z]+)?|(\d+)(?:-?(?:[a-z]{1,2}|[br]ol|n[ae][kl]|[a-z][ae]l)\b|-[aeo]s[a-z]*)?|([^\W\d_]+)"
)
_SYMBOLS = re.compile(r"(-+>|→)|[@*|\[]|\(\s*[?\d]\s*\)|\d[+-](?!\w)|(?<![\w?!)]) ?\?(?= \w)")
_ACCENT = re.compile("[áéíóöőúüűÁÉÍÓÖŐÚÜŰ]")
_APOSTROPHE = re.compile("['’]s\\b|['’]")
_HYPHENATED_ENDING = re.compile(r"(?<=[a-z]{2})-(?:[aeo]?t|[nv][ae][kl]|[a-z][ae]l|r[ae]|h[oe]z|ert|j[ae])\b")
# Left out before phrases are matched, so that "end of the round" is "end round".
_ARTICLES = frozenset(("a", "an", "the", "my", "your", "our", "of", "az"))


class Reading(NamedTuple):
    terms: list[Senses]
    """One for each distinct meaningful word or phrase."""
    guessed: set[Senses]
    """The terms that rest on a mended slip."""
    unknown: list[str]
    spellings: tuple[str, ...] = ()
    """Every word as it was typed, without case and accents."""
    lang: str = "en"


def _split_words(sentence: str) -> list[str]:
    spelled = _SYMBOLS.sub(lambda sign: " arrow " if sign[1] else " symbol ", fold(sentence))
    spelled = _HYPHENATED_ENDING.sub("", _APOSTROPHE.sub("", spelled))
    return ["".join(groups) for groups in _WORD.findall(spelled)]


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._finder = WordFinder(lexicon)

    def read(self, sentence: str, *, unfinished: bool = False) -> Reading:
        """With `unfinished`, the last word may be only a beginning."""
        return self.read_all([sentence], unfinished=unfinished)[0]

    def read_all(self, sentences: list[str], *, unfinished: bool = False) -> list[Reading]:
        """The sentences of one text, which is in one language."""
        typed = [_split_words(sentence) for sentence in sentences]
        accented = any(map(_ACCENT.search, sentences))
        lang = self._language_of(
            [word for words in typed for word in words][:TELLING_WORDS], accented=accented
        )
        if lang == "hu":
            typed = [self._with_prefixes_rejoined(words) for words in typed]
        readings: list[Reading] = []
        for words in reversed(typed):  # what is asked most often comes last
            hurried = sum(len(reading.unknown) for reading in readings) >= MOST_PUZZLED_OVER
            readings.append(self._read(words, lang, unfinished=unfinished and not readings, hurried=hurried))
        return readings[::-1]

    def words_for(self, concept: str, reading: Reading) -> set[str]:
        """The spellings in the reading that stand for the concept."""
        known = set(reading.spellings).difference(reading.unknown)
        found = {spelling: self._finder.find(spelling, reading.lang) or () for spelling in known}
        return {spelling for spelling in found if any(word.senses == (concept,) for word in found[spelling])}

    def read_keywords(self, keywords: str) -> frozenset[str]:
        """The short way, for the project's own plain English: the likeliest sense of each word."""
        find = self._finder.find
        words = [
            word for typed in keywords.split() if typed not in _ARTICLES for word in find(typed, "en") or ()
        ]
        return frozenset(word.senses[0] for word in self._with_phrases_joined(words) if word.senses)

    def _read(self, typed: list[str], lang: str, *, unfinished: bool, hurried: bool) -> Reading:
        find = self._finder.find_quickly if hurried else self._finder.find
        words: list[Word] = []
        after_article = set()
        unknown = []
        for place, spelling in enumerate(typed, 1):
            found = self._finder.complete(spelling, lang) if unfinished and place == len(typed) else None
            if not found and spelling in _ARTICLES:
                after_article.add(len(words))
                continue
            if found is None:
                found = find(spelling, lang)
            if found is None:
                unknown.append(spelling)
            else:
                words += found
        words = self._with_gaps_closed(self._with_phrases_joined(words, after_article))
        meaningful = [word for word in words if word.senses]
        return Reading(
            list(dict.fromkeys(word.senses for word in meaningful)),
            {word.senses for word in meaningful if word.guessed},
            unknown,
            tuple(typed),
            lang,
        )

    def _language_of(self, typed: list[str], *, accented: bool) -> str:
        def familiar(lang: str) -> int:
            stems = self._lexicon.words[lang]
            return sum(2 if word in stems else stem_of(word, lang, stems) is not None for word in typed)

        english, hungarian = familiar("en"), familiar("hu") + accented
        # With no familiar word at all, Hungarian has the more ways to make sense of it.
        return "en" if english and english >= hungarian else "hu"

    def _with_prefixes_rejoined(self, typed: list[str]) -> list[str]:
        """Hungarian parts a verb from its prefix: "fejezem be" and "be kell fejezni" are both "befejez"."""
        stems = self._lexicon.words["hu"]
        words = list(typed)
        for place, prefix in enumerate(typed):
            if prefix not in SEPARABLE_PREFIXES:
                continue
            for verb in (place - 1, place + 2, place + 3, place + 1):
                if (
                    0 <= verb < len(words)
                    and len(words[verb]) >= SHORTEST_VERB
                    and not stems.get(words[verb])
                ):
                    stem = stem_of(prefix + words[verb], "hu", stems) or ""
                    if stem.startswith(prefix) and len(stem) > len(prefix) + 1 and stems[stem]:
                        words[verb], words[place] = prefix + words[verb], ""
                        break
        return [word for word in words if word]

    def _with_phrases_joined(self, words: list[Word], after_article: Container[int] = ()) -> list[Word]:
        joined = []
        start = 0
        while start < len(words) - 1:
            if fitting := self._phrases_at(start, words, after_article):
                length = max(len(phrase.parts) for phrase in fitting)
                joined.append(_as_word(phrase for phrase in fitting if len(phrase.parts) == length))
                start += length
            else:
                joined.append(words[start])
                start += 1
        return joined + words[start:]

    def _phrases_at(self, start: int, words: list[Word], after_article: Container[int]) -> list[Phrase]:
        begun: list[Phrase] = []
        for first in words[start].keys:
            if by_second := self._lexicon.phrases.get(first):
                for second in words[start + 1].keys:
                    if second in by_second:
                        begun += by_second[second]
        return begun and [
            phrase
            for phrase in begun
            if start + len(phrase.parts) <= len(words)
            and not (phrase.tight and start + 1 in after_article)
            and all(part in word.keys for part, word in zip(phrase.parts, words[start:], strict=False))
        ]

    def _with_gaps_closed(self, words: list[Word]) -> list[Word]:
        """The words in the gap are still read: "hand the gun over" is "give" and "gun"."""
        for start in range(len(words) - 1):
            begun = [phrase for key in words[start].keys for phrase in self._lexicon.gapped.get(key, ())]
            for end in range(start + 1, min(len(words), start + WIDEST_GAP + 2)) if begun else ():
                if fitting := [phrase for phrase in begun if phrase.parts[1] in words[end].keys]:
                    words[start], words[end] = _as_word(fitting), Word(())
                    break
        return words


def _as_word(phrases: Iterable[Phrase]) -> Word:
    senses = tuple(sorted({phrase.concept for phrase in phrases} - {FILLER}, reverse=True))
    return Word(senses, tuple(CONCEPT_MARK + sense for sense in senses))
