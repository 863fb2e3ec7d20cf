"""Orders one game's rules for a post, and gathers the signs that none of them answers it."""

import math
from typing import NamedTuple

from companion.rulebook.finder.clues import clues_in, word_clue
from companion.rulebook.finder.index import UNANSWERED, Index
from companion.rulebook.finder.lexicon import FOREIGN, is_foreign
from companion.rulebook.finder.post import Post, merged
from companion.rulebook.finder.weights import NO_RULE, Weights

# What a perfect likeness to a rule's phrasings is worth beside the fitted weights: that of the whole post,
# and that of the sentences that ask.
_WHOLE_LIKENESS = 0.3
_ASKED_LIKENESS = 0.3
# The phrasings are short, so they know a short question best: this is added, less and less as it grows.
_SHORT_LIKENESS = 7
_SHORT_LENGTH = 4
# In a long story, a card that is named is more often a prop than the point.
_PROP = 0.2
_STORY_LENGTH = 8


class Ranking(NamedTuple):
    scores: dict[str, float]
    """By rule id, best first. Empty if the post has nothing of the game in it."""
    signs: dict[str, float]
    concepts: frozenset[str]

    def doubt(self, weights: Weights) -> float:
        """Above 0, the best rule is likelier to mislead than to help."""
        return sum(weights.doubt[sign] * strength for sign, strength in self.signs.items())


def rank(post: Post, index: Index, weights: Weights) -> Ranking:
    everything, asking = merged(post), [sentence for sentence in post if sentence.asks]
    whole = {rule_id: score for score, rule_id in index.matches_of(everything)}
    asked = whole
    if len(asking) < len(post):
        asked = {rule_id: score for score, rule_id in index.matches_of(merged(asking))}
    fitted = weights.scores(clues_in(post, index.lexicon))
    unlike_any = fitted.pop(NO_RULE)
    length = len(everything.terms) or 1
    shortness = _SHORT_LIKENESS / (1 + (length / _SHORT_LENGTH) ** 2)
    scores = {
        rule_id: score
        + (_WHOLE_LIKENESS + shortness) * whole.get(rule_id, 0)
        + _ASKED_LIKENESS * asked.get(rule_id, 0)
        - _PROP * min(1, length / _STORY_LENGTH) * (rule_id in index.names)
        for rule_id, score in fitted.items()
    }
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    likeness = max(whole.values(), default=0)
    signs = {
        "always": 1,
        "unlike_any": unlike_any,
        "best": fitted[order[0]],
        "likeness": likeness,
        "asked_likeness": max(asked.values(), default=0),
        "left_open": likeness if whole.get(UNANSWERED) == likeness else 0,
        "length": math.log1p(length),
        **_foreign_signs(asking, "asked", weights),
        **_foreign_signs([sentence for sentence in post if not sentence.asks], "told", weights),
    }
    concepts = frozenset(sense for senses in everything.terms for sense in senses)
    spread = 1 + shortness  # so that a gap between two scores means the same at any length
    return Ranking({rule_id: scores[rule_id] / spread for rule_id in order if whole}, signs, concepts)


def _foreign_signs(sentences: Post, part: str, weights: Weights) -> dict[str, float]:
    """Words from outside the game tell far more in the question itself than in the chatter around it."""
    reading = merged(sentences)
    foreign = {kind for senses in reading.terms if is_foreign(senses) for kind in senses}
    unheard = sum(not weights.knows(word_clue(word)) for word in reading.unknown)
    signs = {kind: float(kind in foreign) for kind in FOREIGN} | {
        "unheard": unheard / (1 + len(reading.terms) + unheard),
        "guessed": len(reading.guessed) / (1 + len(reading.terms)),
        "stranger": float(any(sentence.strangers for sentence in sentences)),
    }
    # The more is told, the likelier it is that some of it is small talk.
    return {f"{part}_{sign}": strength / (len(sentences) or 1) for sign, strength in signs.items()}
