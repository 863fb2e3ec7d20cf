"""Gives each word of a question its tags, from one vocabulary and the names in the game's own data."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import tomli

from companion.asking.endings import SEPARABLE_PREFIXES, is_ending, stem_of
from companion.core.names import fold, slips_of
from companion.core.text import LANGUAGES

_FOLDER = Path(__file__).parent / "vocabulary"
_ACCENTS = str.maketrans("áéíóöőúüű", "aeiooouuu")
_TOKEN = (
    r"w/o\b|[^\W\d_]+(?:'[a-z]+)?|\d+(?:(?:'?s|st|nd|rd|th)\b)?|[-=]?>|[&+/]"
    r"|(?P<stop>[.?!\n]+|[,;:()–—]|\s-+\s)"
)
_SIGNS = {"&": "and", "+": "and", "/": "or", "->": "to", "=>": "to", ">": "to"}
_SPOKEN = {
    "question mark": "?",
    "kerdojel": "?",
    "full stop": ".",
    "comma": ",",
    "vesszo": ",",
    "b4": "before",
}
# The Hungarian "may" shows on a verb even if its stem is not known.
_POTENTIAL = re.compile("(?<=..)h[ae]t(?:ja|i|[oe][km]?|[oe]tt|sz|unk|juk|jak|ik|n[ae][km]?|n[ae]nk)?$")
_LISTED_ENDING = re.compile("h[ae]t$|nni$|ni[ae]?$")
_PREFIX_REACH = (1, -1, 2, 3, -2, 4)
_SHORTEST_MENDED = 4
_MENDED_REACH = 30
"""Mending is slow, so a long text gets it only within so many words of either end, where it asks."""
_LONGEST_WORD = 40


class KnownName(NamedTuple):
    """A card, a player, a hero or an episode, as the game's data has it."""

    name: str
    tags: tuple[str, ...]
    spellings: tuple[str, ...]
    hungarian: tuple[str, ...] = ()
    """Its Hungarian spellings, if they differ."""


@dataclass(eq=False)
class Word:
    text: str
    stem: str = ""
    tags: set[str] = field(default_factory=set)
    name: str = ""
    """Of the card, player, hero or episode that it stands for."""
    stop: str = ""
    """The punctuation after it."""
    before: "Word | None" = field(default=None, repr=False)
    after: "Word | None" = field(default=None, repr=False)

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def follows(self, *tags: str) -> bool:
        return self.before is not None and self.before.has(*tags)

    def precedes(self, *tags: str) -> bool:
        return self.after is not None and self.after.has(*tags)

    @property
    def number(self) -> int | None:
        return next((int(tag) for tag in self.tags if tag.isdigit()), None)


class _Sense(NamedTuple):
    stem: str
    tags: frozenset[str]
    """A name is among them, with "=" before it."""


@cache
def _written(name: str) -> dict[str, dict[str, list[str]]]:
    return tomli.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def has_vocabulary(game: str) -> bool:
    return (_FOLDER / f"{game}.toml").exists()


def synonyms(game: str, lang: str) -> Iterator[list[str]]:
    """For each tag and name of the game, the words that stand for it."""
    for lists in (_written(game)["words"] | _written(game)["nicknames"]).values():
        words = lists[LANGUAGES.index(lang)].split()
        if plain := [word.rstrip(".").replace("-", " ") for word in words if "$" not in word]:
            yield plain


class Lexicon:
    """The common words, a game's own, and the names at one table. common.toml explains the format."""

    def __init__(self, game: str, names: Iterable[KnownName]) -> None:
        self._broader: dict[str, list[str]] = {}
        self._stems: dict[str, dict[str, frozenset[str]]] = {lang: {} for lang in LANGUAGES}
        self._whole: dict[str, dict[str, frozenset[str]]] = {lang: {} for lang in LANGUAGES}
        self._phrases: dict[str, dict[str, dict[str, frozenset[str]]]] = {lang: {} for lang in LANGUAGES}
        common, own = _written("common"), _written(game)
        for wide, narrow_ones in (*common["broader"].items(), *own["broader"].items()):
            for narrow in narrow_ones:
                self._broader.setdefault(narrow, []).append(wide)
        for tag in own["words"].keys() - common["words"].keys():
            self._broader.setdefault(tag, []).append("content")
        self._widened = cache(self._with_broader)
        named = {each: self._widened(f"={each.name}", "content", *each.tags) for each in names}
        for column, lang in enumerate(LANGUAGES):
            for tag, lists in (*common["words"].items(), *own["words"].items()):
                tags = frozenset() if tag == "filler" else self._widened(tag)
                self._learn(lang, lists[column].translate(_ACCENTS).split(), tags)
            for each, tags in named.items():
                nicknames = own["nicknames"].get(each.name, ("", ""))[column]
                self._learn(lang, nicknames.translate(_ACCENTS).split(), tags)
            for each, tags in named.items():
                native = each.hungarian if lang == "hu" and each.hungarian else each.spellings
                spellings, stems = _spellings(*each.spellings, *each.hungarian), self._stems[lang]
                foreign = {word for word in spellings if "outside" in stems.get(word, ["outside"])}
                self._learn(lang, sorted(_spellings(*native) | foreign), tags)
        self._look_up = lru_cache(4096)(self._senses)

    def _with_broader(self, *tags: str) -> frozenset[str]:
        return frozenset(tags).union(*(self._widened(*self._broader.get(tag, ())) for tag in tags))

    def _learn(self, lang: str, spellings: list[str], tags: frozenset[str]) -> None:
        """A later name takes a word from an earlier one, and any meaning takes it from "outside"."""
        is_name = any(tag[0] == "=" for tag in tags)
        for spelling in spellings:
            if "-" in spelling:
                table = self._phrases[lang].setdefault(spelling.partition("-")[0], {})
            else:
                table = (self._whole if spelling[-1] == "." else self._stems)[lang]
            known = table.get(key := spelling.rstrip("."))
            if known and is_name and any(tag[0] == "=" for tag in known):
                known = known & tags if known - tags else known
            table[key] = (known - {"outside", "unknown"}) | tags if known else tags
            if is_name and spelling in self._whole[lang]:
                self._whole[lang][spelling] = table[key]

    def _marks(self, ending: str, lang: str) -> set[str]:
        """What an ending says."""
        patterns = _written("common")[f"endings_{lang}"]
        return {tag for tag, (pattern,) in patterns.items() if ending and re.search(pattern, ending)}

    def _as_spelled(self, word: str, lang: str, stems_of: str = "") -> _Sense | None:
        stems = self._stems[stems_of or lang]
        if word in self._whole[lang] and not stems_of:
            stem, ending, tags = word, "", self._whole[lang][word] | stems.get(word, frozenset())
        elif stem := (word if word in stems else stem_of(word, lang, stems) or ""):
            ending, tags = word.partition(stem)[2] if stem in word else word[len(stem) - 1 :], stems[stem]
        else:
            return None
        listed = _LISTED_ENDING.search(stem) if lang == "hu" else None  # as in "tehet" and "tenni"
        return _Sense(stem, tags | self._marks((listed[0] if listed else "") + ending, lang))

    def _senses(self, word: str, lang: str, mend: bool) -> tuple[_Sense, ...]:
        """Two for a compound, and none for an unknown word."""
        if sense := self._as_spelled(word, lang):
            return (sense,)
        for other in set(LANGUAGES) - {lang}:  # a borrowed word takes this language's endings
            if (sense := self._as_spelled(word, lang, other)) and "content" in sense.tags and sense.stem[3:]:
                return (sense,)
        for length in range(len(word) - 3, 2, -1):
            head, tail = self._stems[lang].get(word[:length]), self._as_spelled(word[length:], lang)
            if head and tail and "content" in tail.tags and tail.stem[2:] and "outside" not in head:
                return _Sense(word[:length], head), tail
        for mended in slips_of(word) if mend and len(word) >= _SHORTEST_MENDED - 1 else ():
            sense = self._as_spelled(mended, lang)
            if (
                sense
                and sense.tags
                and not sense.tags & {"outside", "number"}
                and len(sense.stem) >= _SHORTEST_MENDED
            ):
                return (sense,)
            if sense and sense.tags & {"act", "card_name"} and sorted(mended) == sorted(word):
                return (sense,)
        longer = {tags for stem, tags in self._stems[lang].items() if stem.startswith(word)} if mend else ()
        clear = len(word) >= _SHORTEST_MENDED and len(longer) == 1  # cut short, as "shuf" is
        return tuple(_Sense(word, tags) for tags in longer if clear and "content" in tags)

    def read(self, typed: str) -> tuple[str, list[Word]]:
        """The language, and the words."""
        text = "\n".join(map(fold, typed.replace("’", "'").splitlines()))
        text = re.sub(rf"\b({'|'.join(_SPOKEN)})\b", lambda spoken: _SPOKEN[spoken[0]], text)
        tokens = list(re.finditer(_TOKEN, text))
        lang = self._language([token[0] for token in tokens], typed)
        words: list[Word] = []
        for token in tokens:
            touches = text[token.start() - 1 : token.start()] not in (" ", "\n")
            if token["stop"]:
                for word in words[-1:]:
                    word.stop += token[0].strip(" ")
            elif lang == "hu" and words and touches and not words[-1].stop and is_ending(token[0], lang):
                words[-1].tags |= self._marks(token[0], lang)  # as in "Jennie-nek" and "2-es"
            else:
                words.append(Word(_SIGNS.get(token[0], token[0])[:_LONGEST_WORD]))
        if lang == "hu":
            # Without its accent, „még” (still) is the prefix „meg”.
            still = "még" in typed.lower() and not re.search(r"(?i)\bmeg\b", typed)
            words = self._with_prefixes_rejoined(words, SEPARABLE_PREFIXES - ({"meg"} if still else set()))
        far = words[_MENDED_REACH:-_MENDED_REACH]
        words = [part for word in words for part in self._tagged(word, lang, mend=word not in far)]
        words = list(self._with_phrases_joined(words, lang))
        for word in words:
            word.name = next((tag[1:] for tag in word.tags if tag[0] == "="), "")
            word.tags.discard(f"={word.name}")
        return lang, words

    def _language(self, tokens: list[str], typed: str) -> str:
        """A short word is in both by chance, and a name is used in both."""

        def familiar(lang: str) -> float:
            senses = ((token, self._as_spelled(token[:_LONGEST_WORD], lang)) for token in tokens)
            return sum(min(len(token), 4) for token, sense in senses if sense)

        signs = bool(re.search("[éíöőúüű]", typed)) + any(_POTENTIAL.search(token[2:]) for token in tokens)
        return "en" if familiar("en") >= familiar("hu") + 4 * signs else "hu"

    def _with_prefixes_rejoined(self, words: list[Word], prefixes: frozenset[str]) -> list[Word]:
        """Hungarian parts a verb from its prefix: "adhatja oda" and "oda tudja adni" are both "odaad"."""
        for place, prefix in enumerate(words):
            steps = _PREFIX_REACH if prefix.text in prefixes else ()
            for verb in (words[place + step] for step in steps if 0 <= place + step < len(words)):
                whole, alone = (self._as_spelled(start + verb.text, "hu") for start in (prefix.text, ""))
                shortest = len(prefix.text) + max(2, len(alone.stem) if alone else 0)
                if (
                    verb.text != "is"
                    and whole
                    and whole.stem.startswith(prefix.text)
                    and whole.stem[shortest - 1 :]
                ):
                    verb.text, prefix.text = prefix.text + verb.text, ""
                    words[place - 1].stop += prefix.stop
                    break
        return [word for word in words if word.text]

    def _tagged(self, word: Word, lang: str, *, mend: bool) -> Iterator[Word]:
        spelling, _, clitic = word.text.partition("'")
        if clitic not in ("s", "m", "d", "ll", "re", "ve"):
            spelling += clitic
        marks = word.tags | {"s": {"owner"}, "m": {"i_am"}, "d": {"would"}}.get(clitic, set())
        if lang == "hu" and (potential := _POTENTIAL.search(spelling)):
            marks |= {"may"} | self._marks(potential[0], lang) - {"object", "owned"}
        if digits := re.fullmatch(r"(\d{1,9})\d*(s?)", spelling):
            plural = {"plural", "sized"} if digits[2] or clitic else set()
            senses: Iterable[_Sense] = [_Sense("#", frozenset({"number", "digits", digits[1], *plural}))]
        else:
            senses = self._look_up(spelling, lang, mend)
        *firsts, last = senses or [_Sense(spelling, frozenset({"unknown"}))]
        yield from (Word(spelling, stem, set(tags)) for stem, tags in firsts)
        yield Word(spelling, last.stem, {*last.tags, *marks}, stop=word.stop)

    def _with_phrases_joined(self, words: list[Word], lang: str) -> Iterator[Word]:
        """A set phrase becomes one word. Its pronouns, and what stands for a $tag, are still read."""
        at = 0
        while at < len(words):
            first = words[at]
            starts = (first.text, first.stem, *(f"${tag}" for tag in sorted(first.tags)))
            found = [
                (parts, tags)
                for start in starts
                for phrase, tags in self._phrases[lang].get(start, {}).items()
                if _is_phrase(parts := phrase.split("-"), words[at : at + len(parts)], lang)
            ]
            parts, tags = max(found, key=lambda pair: len(pair[0]), default=([], frozenset()))
            run = words[at : at + max(1, len(parts))]
            if found:
                kept = [
                    word
                    for part, word in zip(parts, run, strict=True)
                    if part[0] == "$" or word.has("whose", "him", "me", "subject", "not")
                ]
                marks = {tag for word in run for tag in word.tags} & _written("common")[
                    f"endings_{lang}"
                ].keys()
                if not any(tag[0] == "=" or tag in ("act", "noun") for tag in tags):
                    marks = set()
                whole, stop = (
                    Word(" ".join(word.text for word in run), "-".join(parts), {*tags, *marks}),
                    run[-1].stop,
                )
                run[-1].stop = ""
                run = [*kept, whole] if first in kept else [whole, *kept]
                run[-1].stop = stop
            yield from run
            at += max(1, len(parts))


def _is_phrase(parts: list[str], words: list[Word], lang: str) -> bool:
    def fits(part: str, word: Word) -> bool:
        inflected = word.text.startswith(part) and part[2:] and is_ending(word.text[len(part) :], lang)
        return word.has(part[1:]) if part[0] == "$" else part in (word.text, word.stem) or bool(inflected)

    unbroken = len(parts) == len(words) and not any(word.stop for word in words[:-1])
    return unbroken and all(map(fits, parts, words))


@lru_cache(512)
def _spellings(*names: str) -> frozenset[str]:
    """Each as a phrase, and written together."""
    bare = (re.sub(r"['’](s\b)?", "", fold(name)) for name in names)
    parts = [re.findall(r"[^\W\d_]+|\d+", name) for name in bare]
    return frozenset(glue.join(each) for each in parts for glue in ("-", "") if each)


@lru_cache(8)
def vocabulary_for(game: str, names: tuple[KnownName, ...]) -> Lexicon:
    return Lexicon(game, names)
