"""Finds the dictionary word behind a slip of the finger, even under an ending."""

from collections.abc import Iterable, Iterator

from companion.rulebook.finder.endings import is_ending

SHORTEST_MENDED = 4
# A short word with one letter changed or added is usually another word: "bank" is no slip for "back".
SHORTEST_WITH_WRONG_LETTER = 6


def mended(word: str, lang: str, stems: Iterable[str]) -> str | None:
    """The longest stem that is one slip away from the word's beginning and leaves a proper ending."""
    found = [
        stem
        for stem in stems
        if SHORTEST_MENDED <= len(stem) <= len(word) + 1
        and any(is_ending(rest, lang) if rest else True for rest in _rests_after_one_slip(word, stem))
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
