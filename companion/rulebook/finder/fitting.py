"""Fits the leanings, by logistic regression on the phrasings and labelled questions. No search needs it."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.rulebook.finder.index import UNANSWERED, Index
from companion.rulebook.finder.leanings import FOLDER
from companion.rulebook.finder.lexicon import rewrite_lexicon
from companion.rulebook.finder.phrasebook import rewrite_phrasebook

HEADING = "# Written by docs/scripts/search_fit.py. A concept, then its leaning to each rule.\n"
PASSES = 12
STEP = 0.5
# Pulls every leaning towards 0, so that no single question leaves much of a mark.
SHRINKAGE = 0.7
SMALLEST_KEPT = 0.25


class Example(NamedTuple):
    concepts: Mapping[str, float]
    right: frozenset[str]


def refit(game: str, questions: Iterable[tuple[str, frozenset[str]]]) -> None:
    """Rewrites the game's files. Each question comes with its right rules."""
    rewrite_lexicon(game)
    rewrite_phrasebook(game)
    index = Index(game)
    examples = [Example(index.evidence(index.reader.read(text).terms), right) for text, right in questions]
    examples += [
        Example(index.evidence((concept,) for concept in sorted(concepts)), frozenset((rule_id,)))
        for rule_id, concepts in index.phrasings
        if rule_id != UNANSWERED
    ]
    rules = sorted({rule_id for example in examples for rule_id in example.right})
    lines = []
    for concept, row in sorted(_fitted(examples, rules).items()):
        kept = sorted(
            (pair for pair in zip(row, rules, strict=True) if abs(pair[0]) >= SMALLEST_KEPT), reverse=True
        )
        listed = " ".join(f"{rule_id.removeprefix(f'{game}.')}={leaning:.1f}" for leaning, rule_id in kept)
        lines += [f"{concept}\t{listed}\n"] if kept else []
    (FOLDER / f"{game}.tsv").write_text(HEADING + "".join(lines), encoding="utf-8")


def _fitted(examples: Sequence[Example], rules: list[str]) -> dict[str, list[float]]:
    """Stochastic gradient descent with a falling step, in an order that is the same on every run."""
    uses = Counter(concept for example in examples for concept in example.concepts)
    rows = {concept: [0.0] * len(rules) for concept in uses}
    chance = random.Random(0)
    for done in range(PASSES):
        step = STEP * (1 - done / PASSES)
        for concepts, right in chance.sample(examples, len(examples)):
            sums = [0.0] * len(rules)
            for concept, share in concepts.items():
                sums = [total + share * leaning for total, leaning in zip(sums, rows[concept], strict=True)]
            odds = [math.exp(total) for total in sums]
            every = sum(odds)
            errors = [
                odd / every - (rule in right) / len(right) for odd, rule in zip(odds, rules, strict=True)
            ]
            for concept, share in concepts.items():
                kept = 1 - step * SHRINKAGE / uses[concept]
                rows[concept] = [
                    kept * leaning - step * share * error
                    for leaning, error in zip(rows[concept], errors, strict=True)
                ]
    return rows
