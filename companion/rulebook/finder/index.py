"""Scores one game's rules against a question, by the phrasings in which each rule is usually asked for."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from companion.rulebook import files
from companion.rulebook.finder.lexicon import Lexicon, Senses
from companion.rulebook.finder.reader import Reader, split_words

UNANSWERED = "unanswered"
"""Ranked like a rule: its phrasings are kinds of question that the rules leave open."""
OUTSIDE = "outside"
"""The concept of words that no rule is about, such as "price"."""

LIGHT_WEIGHT = 0.5
BROADER_STRENGTH = 0.7
GUESS_STRENGTH = 0.8
UNKNOWN_WEIGHT = 2.5
OUTSIDE_WEIGHT = 9.0
# How much of a score comes from the closest phrasing, the next closest, and all of them pooled.
CLOSEST_SHARE, SECOND_SHARE, POOLED_SHARE = 0.5, 0.12, 0.38
# Explaining the question counts for more than the phrasing having no words to spare.
QUESTION_EXPONENT, PHRASING_EXPONENT = 0.7, 0.45
SATURATION = 0.5


class Match(NamedTuple):
    score: float
    """From 0 to 1: how well the rule fits the question, with the words not understood held against it."""
    rule_id: str


class Index:
    def __init__(self, game: str) -> None:
        self._lexicon = Lexicon(game)
        self.reader = Reader(self._lexicon)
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
        return frozenset(senses[0] for senses in self.reader.read(phrasing.split(), "en").terms)

    def _weigh(self) -> dict[str, float]:
        """The fewer rules a concept occurs in, the more it tells."""
        pairs = {(rule_id, concept) for rule_id, concepts in self._phrasings for concept in concepts}
        rule_count = len({rule_id for rule_id, _ in pairs})
        return {
            concept: math.log(1 + rule_count / rules) * (LIGHT_WEIGHT if concept in self._lexicon.light else 1)
            for concept, rules in Counter(concept for _, concept in pairs).items()
        }

    def matches(self, question: str, *, unfinished: bool = False) -> list[Match]:
        """Every rule that shares more than light concepts with the question, in no order."""
        reading = self.reader.read(split_words(question), unfinished=unfinished)
        doubt = UNKNOWN_WEIGHT * len(reading.unknown)
        size = 0.0
        shared: dict[int, float] = defaultdict(float)
        pooled: dict[str, float] = defaultdict(float)
        anchored: set[str] = set()
        for senses in reading.terms:
            worths = self._worths(senses, GUESS_STRENGTH if senses in reading.guessed else 1)
            if not worths:
                doubt += OUTSIDE_WEIGHT if OUTSIDE in senses else self._unused_weight(senses)
                continue
            size += max(worths.values())
            # In rising order, so that a phrasing that holds two of the senses keeps the better.
            held = {
                number: worth
                for concept, worth in sorted(worths.items(), key=lambda item: item[1])
                for number in self._holders[concept]
            }
            by_rule: dict[str, list[float]] = defaultdict(list)
            for number, worth in held.items():
                shared[number] += worth
                by_rule[self._phrasings[number][0]].append(worth)
            for rule_id, found in by_rule.items():
                pooled[rule_id] += max(found) * len(found) / (len(found) + SATURATION)
            if not self._lexicon.light.issuperset(senses):
                anchored.update(by_rule)
        likenesses: dict[str, list[float]] = defaultdict(lambda: [0.0])
        for number, common in shared.items():
            likeness = (common / size) ** QUESTION_EXPONENT
            likeness *= min(1, common / self._sizes[number]) ** PHRASING_EXPONENT
            likenesses[self._phrasings[number][0]].append(likeness)
        matches = []
        for rule_id in anchored:
            closest, second, *_ = sorted(likenesses[rule_id], reverse=True)
            fit = CLOSEST_SHARE * closest + SECOND_SHARE * second + POOLED_SHARE * pooled[rule_id] / size
            matches.append(Match(fit * size / (size + doubt), rule_id))
        return matches

    def _worths(self, senses: Senses, strength: float) -> dict[str, float]:
        """What the term is worth to a phrasing with each concept: "pistol" is also, more faintly, "weapon"."""
        wider = {wide: BROADER_STRENGTH for sense in senses for wide in self._lexicon.broader.get(sense, ())}
        return {
            concept: strength * share * self._weights[concept]
            for concept, share in (wider | dict.fromkeys(senses, 1.0)).items()
            if concept in self._weights
        }

    def _unused_weight(self, senses: Senses) -> float:
        return 0 if self._lexicon.light.issuperset(senses) else UNKNOWN_WEIGHT
