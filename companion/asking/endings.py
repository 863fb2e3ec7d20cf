"""The ways in which a typed word may be built on a dictionary word. Everything here is free of accents.

A stemmer has to guess where a stem ends. Here the vocabulary knows the stems, so only the rest is checked.
"""

import re
from collections.abc import Container

SHORTEST_STEM = 2

_DERIVED = "(?:[ae]?z|[oe]?l|t?[ae]t|g[ae]t|[oe]d)??"
_VERB = (
    "(?:h[ae]t|h[ae]s(?=s))?(?:"
    "[aeo]?ni(?:[ae]|[uo]k)?|[ae]?n(?:[oe][md]|unk|[oe]t[oe]k)"
    "|(?:[oe]?t?t|[ae]?n|[jsz])?(?:[aeo][mdkln]?|[ae]?sz|[ui]k|[di]|[aeu]nk|l[ae]k|[aei]?t[oe]k|[ae]?n[ae]k)?"
    "|v[ae]|[ae]?tl[ae]n|[ae]ndo)"
)
_NOUN = (
    "(?:h[ae]to|[aeo]?s|o|s[ae]g|[ae]?bb)?"
    "(?:j?[ae]?i(?:[mdk]|nk|t[oe]k)?|[aeo]?[mdk]|u?nk|[aeo]?t[oe]k|j?uk|j?[ae])?e?"
    "(?:[aeo]?t|n[ae][kl]|[a-z][ae]l|ert|b[ae]n?|[btr]ol|r[ae]|h[oe]z|[oe]?n|ig|k[eo]nt|keppen|kor|ul|[oe]?nkent|v[ae]|i)?"
)
_HUNGARIAN_ENDING = re.compile(f"{_DERIVED}(?:{_VERB}|{_NOUN})")
# The last two are "ing" mistyped.
_ENGLISH_ENDING = re.compile("e?s|e?d|[bdglmnprt]?(?:ed|ings?|able)|ly|ng|ign")
_VERBAL_PREFIXES = (
    "meg",
    "el",
    "fel",
    "fol",
    "le",
    "ki",
    "be",
    "bele",
    "at",
    "ra",
    "oda",
    "ossze",
    "szet",
    "vegig",
    "leg",
)
SEPARABLE_PREFIXES = frozenset((*_VERBAL_PREFIXES, "vissza", "ujra", "felre", "hozza", "elo"))

# Read after so short a stem, nearly any word would pass for an inflection of it.
_NOT_AFTER_SHORT_STEM = re.compile("[ae]?z|[aeo]?[sl].|[oe]d.|g")


def is_ending(ending: str, lang: str) -> bool:
    return (_HUNGARIAN_ENDING if lang == "hu" else _ENGLISH_ENDING).fullmatch(ending) is not None


def stem_of(word: str, lang: str, stems: Container[str]) -> str | None:
    """The longest of the stems that the word is an inflected form of."""
    return _hungarian_stem(word, stems) if lang == "hu" else _english_stem(word, stems)


def _english_stem(word: str, stems: Container[str]) -> str | None:
    if word.endswith(("ies", "ied")) and f"{word[:-3]}y" in stems:
        return f"{word[:-3]}y"
    for length in range(len(word) - 1, max(SHORTEST_STEM, len(word) - 6), -1):
        stem, ending = word[:length], word[length:]
        if ending in ("ing", "able") and f"{stem}e" in stems:
            return f"{stem}e"
        if stem in stems and is_ending(ending, "en"):
            return stem
    return "use" if word in ("using", "usable") and "use" in stems else None


def bare_forms(word: str) -> list[str]:
    """A Hungarian word as it stands, and without whatever may be a verbal prefix."""
    return [word, *(word[len(prefix) :] for prefix in _VERBAL_PREFIXES if word.startswith(prefix))]


def _hungarian_stem(word: str, stems: Container[str]) -> str | None:
    found = [stem for bare in bare_forms(word) if (stem := _without_hungarian_ending(bare, stems))]
    return max(found, key=len, default=None)


def _without_hungarian_ending(word: str, stems: Container[str]) -> str | None:
    for length in range(len(word), SHORTEST_STEM - 1, -1):
        stem, ending = word[:length], word[length:]
        if stem in stems and is_ending(ending, "hu"):
            if length == SHORTEST_STEM and ending != "sz" and _NOT_AFTER_SHORT_STEM.match(ending):
                continue
            return stem
    return None
