"""What a post says, as the named quantities that the fitted weights go by."""

import math
from collections.abc import Iterator
from itertools import combinations, product

from companion.rulebook.finder.lexicon import Lexicon
from companion.rulebook.finder.post import Post, Sentence

# A word's first letters stand for it, whatever its ending.
_WORD_START = 5
# How strong each sort of clue is beside a plain concept.
_BROADER = 0.5
_OTHER_SENSE = 0.7
_GUESSED = 0.7
_ONE_OF_A_KIND = 0.45
_WORD = 0.55
_PAIR = 0.4
_PAIR_ACROSS_SENTENCES = 0.3
# Two concepts of a sentence are a clue together if they are at most this far apart.
_PAIR_SPAN = 5
_MOST_COUNTED = 3


def word_clue(spelling: str) -> str:
    return f"'{spelling[:_WORD_START]}"


def clues_in(post: Post, lexicon: Lexicon) -> dict[str, float]:
    """Concepts, pairs of them and words, scaled so that a long post counts for no more than a short one."""
    found = [pair for sentence in post for pair in _within(sentence, lexicon)]
    clues = dict(sorted([*found, *_across(post, lexicon)], key=lambda pair: pair[1]))  # the strongest stays
    length = math.hypot(*clues.values())
    return {clue: strength / length for clue, strength in clues.items()}


def _within(sentence: Sentence, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    reading, weight = sentence.reading, sentence.weight
    for senses in reading.terms:
        sure = weight * (_GUESSED if senses in reading.guessed else 1)
        for sense in senses:
            strength = sure * (1 if sense == senses[0] else _OTHER_SENSE)
            yield sense, strength * (_ONE_OF_A_KIND if sense in lexicon.kinds else 1)
            yield lexicon.kinds.get(sense, sense), strength
            yield from ((wide, sure * _BROADER) for wide in lexicon.broader.get(sense, ()))
    kinds = _kinds(sentence, lexicon)
    for (at, first), (later, second) in combinations(enumerate(kinds), 2):
        if later - at <= _PAIR_SPAN and first != second:
            yield _pair(first, second), weight * _PAIR
    for kind in dict.fromkeys(kinds):
        if (n := kinds.count(kind)) > 1:  # three weapons by name say "three weapons"
            yield f"{kind}*{min(n, _MOST_COUNTED)}", weight
    yield from ((word_clue(spelling), weight * _WORD) for spelling in reading.spellings)


def _across(post: Post, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    """A story names the situation in one sentence, and asks about it in the next."""
    telling = [[kind for kind in _kinds(sentence, lexicon) if kind not in lexicon.light] for sentence in post]
    for at in range(1, len(post)):
        strength = _PAIR_ACROSS_SENTENCES * min(post[at - 1].weight, post[at].weight)
        for first, second in product(telling[at - 1][-_PAIR_SPAN - 1 :], telling[at][: _PAIR_SPAN + 1]):
            if first != second:
                yield _pair(first, second), strength


def _kinds(sentence: Sentence, lexicon: Lexicon) -> list[str]:
    return [lexicon.kinds.get(senses[0], senses[0]) for senses in sentence.reading.terms]


def _pair(first: str, second: str) -> str:
    return "+".join(sorted((first, second)))
