"""What a post says, as the named quantities that the fitted weights go by."""

import math
from itertools import combinations

from companion.rulebook.finder.lexicon import Lexicon
from companion.rulebook.finder.post import Post

__all__ = ["clues_in", "word_clue"]

# A word's first letters stand for it, whatever its ending.
_WORD_START = 5
_BROADER = 0.5
_OTHER_SENSE = 0.7
_GUESSED = 0.7
_WORD = 0.6
_CONCEPT_PAIR = 0.35
# Two concepts are a clue together if they are at most this far apart.
_PAIR_SPAN = 5


def word_clue(spelling: str) -> str:
    return f"'{spelling[:_WORD_START]}"


def clues_in(post: Post, lexicon: Lexicon) -> dict[str, float]:
    """Concepts, pairs of them and words, scaled so that a long post counts for no more than a short one."""
    clues: dict[str, float] = {}

    def note(clue: str, strength: float) -> None:
        clues[clue] = max(strength, clues.get(clue, 0))

    for reading, weight, _ in post:
        for senses in reading.terms:
            sure = weight * (_GUESSED if senses in reading.guessed else 1)
            for sense in senses:
                note(sense, sure * (1 if sense == senses[0] else _OTHER_SENSE))
                for wide in lexicon.broader.get(sense, ()):
                    note(wide, sure * _BROADER)
        for (at, first), (later, second) in combinations(enumerate(reading.terms), 2):
            if later - at <= _PAIR_SPAN:
                note("+".join(sorted((first[0], second[0]))), weight * _CONCEPT_PAIR)
        for spelling in reading.spellings:
            note(word_clue(spelling), weight * _WORD)
    length = math.hypot(*clues.values())
    return {clue: strength / length for clue, strength in clues.items()}
