"""Scores one game's rules against a question, by the phrasings in which each rule is usually asked for."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from companion.rulebook.finder.leanings import Leanings
from companion.rulebook.finder.lexicon import Lexicon, Senses, is_foreign
from companion.rulebook.finder.phrasebook import concept_sets, load_phrasebook
from companion.rulebook.finder.reader import Reader, Reading

UNANSWERED = "unanswered"
"""Ranked like a rule: its phrasings are kinds of question that the rules leave open."""

LIGHT_WEIGHT = 0.55
RARITY_EXPONENT = 0.6
# How fully a word is explained by a concept that is not simply its first sense.
OTHER_SENSE_SHARE = 0.9
BROADER_SHARE = 0.5
GUESSED_WEIGHT = 0.8
# What is held against every rule for each word that none of them explains, or that had to be mended.
UNKNOWN_WEIGHT = 2.4
GUESS_DOUBT = 0.5
OUTSIDE_WEIGHT = 7.0
# A question that names a card or a hero is likely to be about the game, whatever else it says.
NAMED_DOUBT_SHARE = 0.65
# How much of a score comes from the closest phrasing, the next closest, and all of them pooled.
CLOSEST_SHARE = 0.49
SECOND_SHARE = 0.18
POOLED_SHARE = 0.33
# Explaining the question counts for more than the phrasing having no words to spare.
QUESTION_EXPONENT = 0.75
PHRASING_EXPONENT = 0.45
# As in BM25: each further phrasing with the same concept adds less.
SATURATION = 0.5
# What is left of a phrasing about a card or a hero when the question does not name it.
UNNAMED_SHARE = 0.6
# Light concepts alone find a rule only if there are several, and they are this like one of its phrasings.
LIGHT_LIKENESS = 0.75
# What one unit of leaning is worth beside the fit.
LEANING_WEIGHT = 0.055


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
        self.lexicon = Lexicon(game, compiled=True)
        self._leanings = Leanings(game)
        self.reader = Reader(self.lexicon)
        book = load_phrasebook(game)
        by_rule = {rule_id: concept_sets(listed) for rule_id, listed in (book.rules | book.named).items()}
        self.phrasings = [(rule_id, concepts) for rule_id, sets in by_rule.items() for concepts in sets]
        self.names = {rule_id: by_rule[rule_id][0] for rule_id in book.named}
        # Weighed before the stock questions go in, or "cost" would seem to be in every rule.
        self._weights = self._weigh()
        for stock in concept_sets(book.asked_of_each_named):
            self.phrasings += [(rule_id, name | stock) for rule_id, name in self.names.items()]
        self._counts = Counter(rule_id for rule_id, _ in self.phrasings)
        self._sizes = [sum(map(self._weights.__getitem__, concepts)) for _, concepts in self.phrasings]
        self._holders = cache(self._holding)

    def _holding(self, concept: str) -> list[int]:
        return [number for number, (_, concepts) in enumerate(self.phrasings) if concept in concepts]

    def _weigh(self) -> dict[str, float]:
        """The fewer rules a concept occurs in, the more it tells."""
        pairs = {(rule_id, concept) for rule_id, concepts in self.phrasings for concept in concepts}
        rule_count = len({rule_id for rule_id, _ in pairs})
        return {
            concept: math.log(1 + rule_count / rules) ** RARITY_EXPONENT
            * (LIGHT_WEIGHT if concept in self.lexicon.light else 1)
            for concept, rules in Counter(concept for _, concept in pairs).items()
        }

    def matches(self, question: str, *, unfinished: bool = False) -> list[Match]:
        """Every rule that shares more than light concepts with the question, or nearly a whole phrasing."""
        return self.matches_of(self.reader.read(question, unfinished=unfinished))

    def matches_of(self, reading: Reading) -> list[Match]:
        doubt = UNKNOWN_WEIGHT * len(reading.unknown) + GUESS_DOUBT * len(reading.guessed)
        if any(name <= set(senses) for senses in reading.terms for name in self.names.values()):
            doubt *= NAMED_DOUBT_SHARE
        terms = []
        for senses in reading.terms:
            term = self._term(senses, guessed=senses in reading.guessed)
            if term.shares:
                terms.append(term)
            elif not term.light:
                surely_outside = is_foreign(senses) and senses not in reading.guessed
                doubt += OUTSIDE_WEIGHT if surely_outside else UNKNOWN_WEIGHT
        size = sum(term.weight for term in terms)
        fits = self._leaned(dict(self._fits(terms, size)), reading.terms)
        return [Match(fit * size / (size + doubt), rule_id) for rule_id, fit in fits.items()]

    def _leaned(self, fits: dict[str, float], terms: list[Senses]) -> dict[str, float]:
        """Leanings change the order but not the best score, so they never make a near miss an answer."""
        best = max(fits.values(), default=0)
        if fits.get(UNANSWERED, 0) == best:
            return fits
        leanings = self._leanings.of(self.evidence(terms))
        leaned = {
            rule_id: fit * math.exp(LEANING_WEIGHT * leanings[rule_id]) for rule_id, fit in fits.items()
        }
        scale = best / max(leaned.values())
        return {rule_id: fit * scale for rule_id, fit in leaned.items()}

    def evidence(self, terms: Iterable[Senses]) -> dict[str, float]:
        """What the leanings go by: every concept that the words may mean, with its best share."""
        shares = [pair for senses in terms for pair in self._term(senses, guessed=False).shares.items()]
        return dict(sorted(shares, key=lambda pair: pair[1]))

    def _term(self, senses: Senses, *, guessed: bool) -> _Term:
        shares = {wide: BROADER_SHARE for sense in senses for wide in self.lexicon.broader.get(sense, ())}
        shares |= dict.fromkeys(senses, OTHER_SENSE_SHARE) | {senses[0]: 1}
        # Rising, so that a phrasing that holds two of the concepts is left with the better.
        shares = {concept: shares[concept] for concept in sorted(shares, key=shares.__getitem__)}
        shares = {concept: share for concept, share in shares.items() if concept in self._weights}
        weight = next((self._weights[concept] * shares[concept] for concept in reversed(shares)), 0)
        return _Term(
            weight * (GUESSED_WEIGHT if guessed else 1), shares, self.lexicon.light.issuperset(senses)
        )

    def _fits(self, terms: list[_Term], size: float) -> Iterator[tuple[str, float]]:
        of_question: dict[int, float] = defaultdict(float)
        of_phrasing: dict[int, float] = defaultdict(float)
        pooled: dict[str, float] = defaultdict(float)
        anchored: set[str] = set()
        for term in terms:
            held = {number: concept for concept in term.shares for number in self._holders(concept)}
            by_rule: dict[str, list[float]] = defaultdict(list)
            for number, concept in held.items():
                share = term.shares[concept]
                of_question[number] += share * term.weight / size
                of_phrasing[number] += share * self._weights[concept] / self._sizes[number]
                by_rule[self.phrasings[number][0]].append(share)
            for rule_id, shares in by_rule.items():
                typical = math.sqrt(len(shares) / self._counts[rule_id])
                often = len(shares) / (len(shares) + SATURATION)
                pooled[rule_id] += max(shares) * term.weight / size * (often + typical) / 2
            if not term.light:
                anchored.update(by_rule)
        likenesses: dict[str, list[float]] = defaultdict(lambda: [0.0])
        asked = {concept for term in terms for concept in term.shares}
        unnamed = {rule_id: name for rule_id, name in self.names.items() if not name <= asked}
        for number, explained in of_question.items():
            rule_id, concepts = self.phrasings[number]
            likeness = explained**QUESTION_EXPONENT * min(1, of_phrasing[number]) ** PHRASING_EXPONENT
            if rule_id in unnamed and unnamed[rule_id] <= concepts:
                likeness *= UNNAMED_SHARE
            likenesses[rule_id].append(likeness)
            if len(terms) > 1 and likeness >= LIGHT_LIKENESS:
                anchored.add(rule_id)
        for rule_id in anchored:
            closest, second, *_ = sorted(likenesses[rule_id], reverse=True)
            yield rule_id, CLOSEST_SHARE * closest + SECOND_SHARE * second + POOLED_SHARE * pooled[rule_id]
