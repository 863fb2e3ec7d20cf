"""The earlier home of `companion.core.spelling.slips`."""

from companion.core.spelling.slips import (
    LONGEST_GARBLED_ENDING,
    SHORTEST_BY_EAR,
    SHORTEST_MENDED,
    SHORTEST_MISSPELLED,
    SHORTEST_OUTLINE,
    mended,
    sounding_alike,
    stem_under_garbled_ending,
    swaps,
    with_vowel_restored,
)

__all__ = [
    "LONGEST_GARBLED_ENDING",
    "SHORTEST_BY_EAR",
    "SHORTEST_MENDED",
    "SHORTEST_MISSPELLED",
    "SHORTEST_OUTLINE",
    "mended",
    "sounding_alike",
    "stem_under_garbled_ending",
    "swaps",
    "with_vowel_restored",
]
