"""Looks one word up: as it stands, under its ending, as a compound, mistyped or cut short."""

import re
import tomllib
import unicodedata
from collections.abc import Container, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from companion.core.spelling import slips
from companion.core.spelling.endings import stem_of
from companion.core.text import LANGUAGES

_COMMON = Path(__file__).with_name("words.toml")
_SHORTEST_HALF = 3
_SHORTEST_MENDED = {"en": 5, "hu": 6}
_RESTORED_LENGTHS = {"en": range(4, 8), "hu": range(5, 12)}
_OFTEN_LEFT_OUT = {"en": "aeiouchnr", "hu": "aeht"}
_SHORTEST_GUESSED = 4
_LONGEST_WORD = 32
_REMEMBERED_WORDS = 4096
_ADVERBS = ("vissza", "ujra")
_LISTED_ENDING = re.compile("(?<=.)h[ae]t$|(?<=..)ni[ae]?$")


VERB_MARKS = frozenset(("past", "infinitive", "wish", "may"))


class Entry(NamedTuple):
    stem: str
    tags: frozenset[str]

    @property
    def is_a_name(self) -> bool:
        return len(self.stem) >= _SHORTEST_GUESSED and any(tag[0].isupper() for tag in self.tags)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _spellings(listed: str) -> list[str]:
    """As `fold` gives them, and much sooner: the lists hold only small Latin letters."""
    return unicodedata.normalize("NFD", listed).encode("ascii", "ignore").decode().split()


@cache
def _both(earlier: frozenset[str], later: frozenset[str]) -> frozenset[str]:
    """The tags of a word that is listed twice. Thousands of words share a few hundred such sets."""
    return earlier - {"outside"} | later


def _marked(tags: frozenset[str], marks: set[str]) -> frozenset[str]:
    """The Hungarian object and past tense both end in t."""
    return tags | (marks - VERB_MARKS if "noun" in tags and "act" not in tags else marks)


def _retyped(spelling: str) -> Iterator[str]:
    """Without a doubled letter, or with two letters swapped back."""
    yield from (
        spelling[:at] + spelling[at + 1 :]
        for at in range(1, len(spelling))
        if spelling[at] == spelling[at - 1]
    )
    yield from slips.swaps(spelling)


def _with_a_letter_restored(spelling: str, lang: str) -> Iterator[str]:
    """For a word whose stem is too short to be mended."""
    places = range(1, len(spelling)) if len(spelling) in _RESTORED_LENGTHS[lang] else ()
    return (spelling[:at] + letter + spelling[at:] for at in places for letter in _OFTEN_LEFT_OUT[lang])


def _plausible(entries: tuple[Entry, ...], spelling: str) -> tuple[Entry, ...]:
    """A short stem with an ending is found in too many words that were typed as they were meant."""
    short = any(len(entry.stem) < _SHORTEST_GUESSED and entry.stem != spelling for entry in entries[-1:])
    return () if short or any("outside" in entry.tags for entry in entries) else entries


def _is_mendable(stem: str, tags: frozenset[str], lang: str) -> bool:
    """A short stem is one slip away from too many ordinary words: "sört" is no shotgun."""
    return "outside" not in tags and bool(tags) and (len(stem) >= _SHORTEST_MENDED[lang] or "name" in tags)


class Lexicon:
    """The common vocabulary, and one game's on top of it. words.toml explains the format."""

    def __init__(self, path: Path) -> None:
        self.stems: dict[str, dict[str, frozenset[str]]] = {lang: {} for lang in LANGUAGES}
        self.whole_words: dict[str, dict[str, frozenset[str]]] = {lang: {} for lang in LANGUAGES}
        self.phrases: dict[str, dict[str, dict[tuple[str, ...], frozenset[str]]]] = {
            lang: {} for lang in LANGUAGES
        }
        """By their first part."""
        self._broader: dict[str, set[str]] = {}
        common, own = _read(_COMMON), _read(path)
        self._endings: dict[str, dict[str, str]] = common["endings"]
        self.ending_tags = {tag for patterns in self._endings.values() for tag in patterns}
        for data in (common, own):
            for wide, narrow_ones in data["broader"].items():
                for narrow in narrow_ones:
                    self._broader.setdefault(narrow, set()).add(wide)
        # A word that only the game gives a meaning is content: an answer should account for it.
        for tag in own["words"].keys() - common["words"].keys() - self.ending_tags:
            self._broader.setdefault(tag, set()).add("content")
        self.widened = cache(self._widened)
        for column, lang in enumerate(LANGUAGES):
            meanings, its_own = (self._meanings(data["words"], column) for data in (common, own))
            twice = {
                each: _both(meanings[each], its_own[each])
                for each in meanings.keys() & its_own
                if its_own[each]
            }
            self._file(lang, meanings | its_own | twice)
        self._alike = cache(self._mendable)
        self.find = lru_cache(_REMEMBERED_WORDS)(self._find)

    def _meanings(self, words: dict[str, list[str]], column: int) -> dict[str, frozenset[str]]:
        meanings: dict[str, frozenset[str]] = {}
        for tag, lists in words.items():
            tags = frozenset() if tag == "filler" else self.widened(tag)
            # A card's own name is known in every language.
            spellings = [*_spellings(lists[column]), *[tag.lower().replace(" ", "-")] * (" " in tag)]
            twice = {each: _both(meanings[each], tags) for each in meanings.keys() & spellings}
            meanings |= dict.fromkeys(spellings, tags) | twice
        return meanings

    def _file(self, lang: str, meanings: dict[str, frozenset[str]]) -> None:
        for spelling, tags in meanings.items():
            if "-" in spelling:
                parts = tuple(spelling.split("-"))
                self.phrases[lang].setdefault(parts[0], {})[parts] = tags
            elif spelling[-1] == ".":
                self.whole_words[lang][spelling[:-1]] = _both(meanings.get(spelling[:-1], tags), tags)
            else:
                self.stems[lang][spelling] = tags

    def _widened(self, tag: str) -> frozenset[str]:
        return frozenset((tag,)).union(*map(self.widened, self._broader.get(tag, ())))

    def marks(self, ending: str, lang: str) -> set[str]:
        """What an ending says."""
        return {tag for tag, pattern in self._endings[lang].items() if ending and re.search(pattern, ending)}

    def _find(self, spelling: str, lang: str) -> tuple[Entry, ...]:
        """Two entries for a compound, and none for an unknown word."""
        if len(spelling) > _LONGEST_WORD:
            return ()
        return next(filter(None, self._readings(spelling, lang)), ())

    def _readings(self, spelling: str, lang: str) -> Iterator[tuple[Entry, ...]]:
        yield self.as_spelled(spelling, lang)
        yield self._borrowed(spelling, lang)
        yield self._as_compound(spelling, lang)
        for retyped in _retyped(spelling):
            yield _plausible(self.as_spelled(retyped, lang) or self._as_compound(retyped, lang), retyped)
        yield self._mended(spelling, lang)
        for restored in _with_a_letter_restored(spelling, lang):
            yield _plausible(self.as_spelled(restored, lang), restored)
        yield self._cut_short(spelling, lang)

    def as_spelled(self, spelling: str, lang: str) -> tuple[Entry, ...]:
        if spelling in self.whole_words[lang]:
            return (
                Entry(
                    spelling, _marked(self.whole_words[lang][spelling], self._stem_marks(spelling, "", lang))
                ),
            )
        return self._inflected(spelling, lang, self.stems[lang])

    def _inflected(self, spelling: str, lang: str, stems: dict[str, frozenset[str]]) -> tuple[Entry, ...]:
        found = self.split(spelling, lang, stems)
        if found is None:
            return ()
        stem, marks = found
        return (Entry(stem, _marked(stems[stem], marks)),)

    def split(self, spelling: str, lang: str, stems: Container[str]) -> tuple[str, set[str]] | None:
        """The stem that the word is a form of, and what its ending says."""
        stem = spelling if spelling in stems else stem_of(spelling, lang, stems)
        if stem is None:
            return None
        ending = spelling.partition(stem)[2] if stem in spelling else spelling[len(stem) - 1 :]
        return stem, self._stem_marks(stem, ending, lang)

    def _stem_marks(self, stem: str, ending: str, lang: str) -> set[str]:
        """An irregular verb is listed with a part of its ending: "tehet", "tenni"."""
        listed = _LISTED_ENDING.search(stem) if lang == "hu" else None
        return self.marks((listed[0] if listed else "") + ending, lang)

    def _borrowed(self, spelling: str, lang: str) -> tuple[Entry, ...]:
        """A word of the other language, which may have taken this one's ending: "Medkittel"."""
        for other in self.stems.keys() - {lang}:
            for entry in self._inflected(spelling, lang, self.stems[other]):
                if (entry.stem == spelling or entry.is_a_name) and self.stems[other][entry.stem]:
                    return (entry,)
        return ()

    def _as_compound(self, spelling: str, lang: str) -> tuple[Entry, ...]:
        stems = self.stems[lang]
        for length in range(len(spelling) - 2, _SHORTEST_HALF - 1, -1):
            head, tail = spelling[:length], spelling[length:]
            known = stems.get(head) or self.whole_words[lang].get(head)
            last = self.as_spelled(tail, lang) if known else ()
            if last and (head in _ADVERBS or (last[0].tags and len(last[0].stem) >= _SHORTEST_HALF)):
                return *self.as_spelled(head, lang), *last
        return ()

    def _cut_short(self, spelling: str, lang: str) -> tuple[Entry, ...]:
        """As "shuf" and "entrench" are, if the words that begin so all mean the same."""
        stems = self.stems[lang]
        longer = [stem for stem in self._alike(lang, spelling[0]) if stem.startswith(spelling)]
        clear = len(spelling) >= _SHORTEST_GUESSED and len({stems[stem] for stem in longer}) == 1
        return (Entry(longer[0], stems[longer[0]]),) if clear and "content" in stems[longer[0]] else ()

    def _mendable(self, lang: str, initial: str) -> list[str]:
        stems = self.stems[lang].items()
        return [stem for stem, tags in stems if stem[0] == initial and _is_mendable(stem, tags, lang)]

    def _mended(self, spelling: str, lang: str) -> tuple[Entry, ...]:
        stems, alike = self.stems[lang], partial(self._alike, lang)
        stem = slips.mended(spelling, lang, alike) or slips.sounding_alike(spelling, alike(spelling[0]))
        if stem is None and lang == "hu":
            stem = slips.stem_under_garbled_ending(spelling, stems)
        if stem is None or not _is_mendable(stem, stems[stem], lang):
            return ()
        return (Entry(stem, _marked(stems[stem], self.marks(spelling[len(stem) - 1 :], lang))),)


@cache
def lexicon_in(folder: Path) -> Lexicon:
    """The one with the folder's words.toml."""
    return Lexicon(folder / _COMMON.name)
