"""Finds the dictionary word behind a slip of the finger, even under an ending."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import groupby

from companion.core.spelling.endings import bare_forms, is_ending

SHORTEST_MENDED = 4
# A short word with one letter changed or added is usually another word: "bank" is no slip for "back".
SHORTEST_MISSPELLED = 6
LONGEST_GARBLED_ENDING = 7
SHORTEST_OUTLINE = 3
SHORTEST_BY_EAR = 7
_VOWELS = "aeiou"
# Letters that stand side by side in these are taken for one another: on the keyboard, and by ear.
_KEYS = "qwertyuiop asdfghjkl zxcvbnm qawsedrftgyhujikolp tzuy"
_SOUNDS = "aeiouaoeuiaiy kcszcs jyl dt bp vfw gk mn ey"
_BY_EAR = str.maketrans("cz", "ks", "aeiouy")


def swaps(word: str) -> Iterator[str]:
    """The word with each pair of neighbouring letters exchanged."""
    if len(word) >= SHORTEST_MENDED:
        for at in range(1, len(word) - 1):
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def with_vowel_restored(word: str) -> Iterator[str]:
    """The word with each vowel put back between its opening consonants: short stems have no other mend."""
    if len(word) >= SHORTEST_MENDED and word[1] not in _VOWELS:
        yield from (word[0] + vowel + word[1:] for vowel in _VOWELS)
    if len(word) > SHORTEST_MENDED and word[1] == "y":
        yield from (word[:2] + vowel + word[2:] for vowel in _VOWELS)


def mended(word: str, lang: str, stems_with_initial: Callable[[str], list[str]]) -> str | None:
    """The longest stem that is one slip away from the word's beginning and leaves a proper ending."""
    forms = bare_forms(word) if lang == "hu" else {word, re.sub("ing$", "e", word)}
    found = [
        (len(stem), stem)
        for form in forms
        for stem in stems_with_initial(form[:1])
        if SHORTEST_MENDED <= len(stem) <= len(form) + 1
        and any(not rest or is_ending(rest, lang) for rest in _rests_after_one_slip(form, stem))
    ]
    return max(found)[1] if found else None


def stem_under_garbled_ending(word: str, stems: Collection[str]) -> str | None:
    """Most of a long Hungarian word is ending, so that is where most slips fall."""
    found = [
        form[:length]
        for form in bare_forms(word)
        for length in range(max(SHORTEST_MENDED, len(form) - LONGEST_GARBLED_ENDING), len(form))
        if form[:length] in stems
    ]
    return max(found, key=len, default=None)


def sounding_alike(word: str, stems: Iterable[str]) -> str | None:
    """A long word spelled by ear may have several slips, but they are mostly vowels and doubled letters."""
    outline = _outline(word)
    if len(word) < SHORTEST_BY_EAR or len(outline) < SHORTEST_OUTLINE:
        return None
    near = (stem for stem in stems if stem[:3] == word[:3] and abs(len(stem) - len(word)) <= 1)
    return next((stem for stem in near if _outline(stem) == outline), None)


def _outline(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word[1:].translate(_BY_EAR)))


def _are_neighbours(pair: str, runs: str) -> bool:
    return pair in runs or pair[::-1] in runs


def _rests_after_one_slip(word: str, stem: str) -> Iterator[str]:
    at = next((at for at, letter in enumerate(stem) if word[at : at + 1] != letter), None)
    if at is None:
        return
    typed, meant = word[at:], stem[at:]
    readings = [meant[1:2] + meant[0] + meant[2:], word[at - 1] + meant]  # swapped, doubled
    if len(stem) > SHORTEST_MENDED:
        readings.append(meant[1:])  # left out
        pair = typed[:1] + meant[0]
        if _are_neighbours(pair, _KEYS) or (
            len(stem) >= SHORTEST_MISSPELLED and _are_neighbours(pair, _SOUNDS)
        ):
            readings.append(typed[:1] + meant[1:])  # wrong
    if len(stem) >= SHORTEST_MISSPELLED:
        readings.append(typed[:1] + meant)  # extra
    for reading in readings:
        if typed.startswith(reading):
            yield typed[len(reading) :]
