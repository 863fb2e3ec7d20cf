"""Finds the dictionary word behind a slip of the finger, even under an ending."""

import re
from collections.abc import Collection, Iterator

from companion.rulebook.finder.endings import bare_forms, is_ending

SHORTEST_MENDED = 4
# A short word with one letter changed or added is usually another word: "bank" is no slip for "back".
SHORTEST_WITH_WRONG_LETTER = 6
LONGEST_GARBLED_ENDING = 7


def swaps(word: str) -> Iterator[str]:
    """The word with each pair of neighbouring letters exchanged."""
    if len(word) >= SHORTEST_MENDED:
        for at in range(1, len(word) - 1):
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def mended(word: str, lang: str, stems: Collection[str]) -> str | None:
    """The longest stem that is one slip away from the word's beginning and leaves a proper ending."""
    forms = bare_forms(word) if lang == "hu" else {word, re.sub("ing$", "e", word)}
    found = [
        (len(stem), stem)
        for form in forms
        for stem in stems
        if form[:1] == stem[0]
        and SHORTEST_MENDED <= len(stem) <= len(form) + 1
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


def _rests_after_one_slip(word: str, stem: str) -> Iterator[str]:
    at = next((at for at, letter in enumerate(stem) if word[at : at + 1] != letter), None)
    if at is None:
        return
    typed, meant = word[at:], stem[at:]
    readings = [meant[1:2] + meant[0] + meant[2:], word[at - 1] + meant]  # swapped, doubled
    if len(stem) > SHORTEST_MENDED:
        readings.append(meant[1:])  # left out
    if len(stem) >= SHORTEST_WITH_WRONG_LETTER:
        readings += [typed[:1] + meant[1:], typed[:1] + meant]  # wrong, extra
    for reading in readings:
        if typed.startswith(reading):
            yield typed[len(reading) :]
