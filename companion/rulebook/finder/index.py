"""Scores one game's rules against a question, by the phrasings in which each rule is usually asked for."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from companion.rulebook import files
from companion.rulebook.finder.lexicon import Lexicon, Senses
from companion.rulebook.finder.reader import Reader

UNANSWERED = "unanswered"
"""Ranked like a rule: its phrasings are kinds of question that the rules leave open."""
OUTSIDE = "outside"
"""The concept of words that no rule is about, such as "expansion"."""

LIGHT_WEIGHT = 0.5
# How fully a word is explained by a concept that is not simply its first sense.
OTHER_SENSE_SHARE = 0.9
BROADER_SHARE = 0.5
GUESSED_WEIGHT = 0.8
# What is held against every rule for each word that none of them explains.
UNKNOWN_WEIGHT = 2.5
OUTSIDE_WEIGHT = 9.0
# How much of a score comes from the closest phrasing, the next closest, and all of them pooled.
CLOSEST_SHARE = 0.55
SECOND_SHARE = 0.12
POOLED_SHARE = 0.33
# Explaining the question counts for more than the phrasing having no words to spare.
QUESTION_EXPONENT = 0.55
PHRASING_EXPONENT = 0.45
# As in BM25: each further phrasing with the same concept adds less.
SATURATION = 0.5


class Match(NamedTuple):
    score: float
    """From 0 to 1: how well the rule fits the question, with the words not understood held against it."""
    rule_id: str


class _Term(NamedTuple):
    weight: float
    shares: dict[str, float]
    """How fully each concept explains the term: "pistol" is also, more faintly, "weapon"."""
    light: bool


class Index:
    def __init__(self, game: str) -> None:
        self._lexicon = Lexicon(game)
        self._reader = Reader(self._lexicon)
        self._phrasings: list[tuple[str, frozenset[str]]] = []
        written = files.read(f"finder/phrasings/{game}")
        names = {}
        for rule_id, phrasings in (written["rules"] | written["named"]).items():
            concept_sets = [self._concepts(phrasing) for phrasing in phrasings.split(";")]
            self._phrasings += [(rule_id, concepts) for concepts in dict.fromkeys(concept_sets)]
            if rule_id in written["named"]:
                names[rule_id] = concept_sets[0]
        # Weighed before the stock questions go in, or "cost" would seem to be in every rule.
        self._weights = self._weigh()
        for stock in map(self._concepts, written["asked_of_each_named"].split(";")):
            self._phrasings += [(rule_id, name | stock) for rule_id, name in names.items()]
        self._sizes = [sum(map(self._weights.__getitem__, concepts)) for _, concepts in self._phrasings]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, (_, concepts) in enumerate(self._phrasings):
            for concept in concepts:
                self._holders[concept].append(number)

    def _concepts(self, phrasing: str) -> frozenset[str]:
        return frozenset(senses[0] for senses in self._reader.read_keywords(phrasing))

    def _weigh(self) -> dict[str, float]:
        """The fewer rules a concept occurs in, the more it tells."""
        pairs = {(rule_id, concept) for rule_id, concepts in self._phrasings for concept in concepts}
        rule_count = len({rule_id for rule_id, _ in pairs})
        return {
            concept: math.log(1 + rule_count / rules)
            * (LIGHT_WEIGHT if concept in self._lexicon.light else 1)
            for concept, rules in Counter(concept for _, concept in pairs).items()
        }

    def matches(self, question: str, *, unfinished: bool = False) -> list[Match]:
        """Every rule that shares more than light concepts with the question, or a whole phrasing."""
        reading = self._reader.read(question, unfinished=unfinished)
        doubt = UNKNOWN_WEIGHT * len(reading.unknown)
        terms = []
        for senses in reading.terms:
            term = self._term(senses, guessed=senses in reading.guessed)
            if term.shares:
                terms.append(term)
            elif not term.light:
                surely_outside = OUTSIDE in senses and senses not in reading.guessed
                doubt += OUTSIDE_WEIGHT if surely_outside else UNKNOWN_WEIGHT
        size = sum(term.weight for term in terms)
        return [Match(fit * size / (size + doubt), rule_id) for rule_id, fit in self._fits(terms, size)]

    def _term(self, senses: Senses, *, guessed: bool) -> _Term:
        shares = {wide: BROADER_SHARE for sense in senses for wide in self._lexicon.broader.get(sense, ())}
        shares |= dict.fromkeys(senses, OTHER_SENSE_SHARE) | {senses[0]: 1}
        # Rising, so that a phrasing that holds two of the concepts is left with the better.
        shares = {concept: shares[concept] for concept in sorted(shares, key=shares.__getitem__)}
        shares = {concept: share for concept, share in shares.items() if concept in self._weights}
        weight = self._weights[next(reversed(shares))] if shares else 0
        return _Term(
            weight * (GUESSED_WEIGHT if guessed else 1), shares, self._lexicon.light.issuperset(senses)
        )

    def _fits(self, terms: list[_Term], size: float) -> Iterator[tuple[str, float]]:
        of_question: dict[int, float] = defaultdict(float)
        of_phrasing: dict[int, float] = defaultdict(float)
        pooled: dict[str, float] = defaultdict(float)
        anchored: set[str] = set()
        for term in terms:
            held = {number: concept for concept in term.shares for number in self._holders[concept]}
            by_rule: dict[str, list[float]] = defaultdict(list)
            for number, concept in held.items():
                share = term.shares[concept]
                of_question[number] += share * term.weight / size
                of_phrasing[number] += share * self._weights[concept] / self._sizes[number]
                by_rule[self._phrasings[number][0]].append(share)
            for rule_id, shares in by_rule.items():
                pooled[rule_id] += max(shares) * term.weight / size * len(shares) / (len(shares) + SATURATION)
            if not term.light:
                anchored.update(by_rule)
        likenesses: dict[str, list[float]] = defaultdict(lambda: [0.0])
        for number, explained in of_question.items():
            rule_id = self._phrasings[number][0]
            likeness = explained**QUESTION_EXPONENT * min(1, of_phrasing[number]) ** PHRASING_EXPONENT
            likenesses[rule_id].append(likeness)
            if len(terms) > 1 and math.isclose(likeness, 1):
                anchored.add(rule_id)
        for rule_id in anchored:
            closest, second, *_ = sorted(likenesses[rule_id], reverse=True)
            yield rule_id, CLOSEST_SHARE * closest + SECOND_SHARE * second + POOLED_SHARE * pooled[rule_id]
