"""A linear model that weighs options by the features of a text. `docs/scripts/fitting.py` writes its file.

The first line of the file lists the labels. Each further line is a feature, a tab, and pairs of a label's
number and its weight in hundredths. The lines are sorted, so a feature is found without parsing the others.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, takewhile
from math import exp
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

Features = Mapping[str, float]


class Contender(NamedTuple, Generic[T]):
    value: T
    evidence: Sequence[tuple[Features, Sequence[str]]]
    """Its score is the sum of what each group of features gives each of the labels beside it."""


class LinearModel:
    def __init__(self, written: str) -> None:
        labels, *self._lines = written.splitlines()
        self.labels = labels.split("\t")

    def _lines_from(self, start: str) -> Iterator[str]:
        onward = (self._lines[at] for at in range(bisect_left(self._lines, start), len(self._lines)))
        return takewhile(lambda line: line.startswith(start), onward)

    def knows(self, feature: str) -> bool:
        return any(self._lines_from(f"{feature}\t"))

    def weightiest(self, start: str) -> str | None:
        """Of the features that begin so, the one that bears on the most labels."""
        lines = islice(self._lines_from(start), 200)
        return max(lines, key=lambda line: line.count(" "), default="").partition("\t")[0] or None

    def scores(self, features: Features) -> dict[str, float]:
        totals = defaultdict[str, float](float)
        for feature, strength in features.items():
            key = f"{feature}\t"
            at = bisect_left(self._lines, key)
            if at < len(self._lines) and self._lines[at].startswith(key):
                numbers = map(int, self._lines[at][len(key) :].split())
                for label, weight in zip(numbers, numbers, strict=True):
                    totals[self.labels[label]] += weight * strength / 100
        return totals

    def weigh(self, candidates: Sequence[Contender[T]]) -> list[tuple[float, T]]:
        """Each candidate with its chance of being the right one, likeliest first."""
        groups = {id(features): features for each in candidates for features, _ in each.evidence}
        scores = {key: self.scores(features) for key, features in groups.items()}
        totals = [
            sum(scores[id(features)][label] for features, labels in each.evidence for label in labels)
            for each in candidates
        ]
        chances = zip(softmax(totals), (each.value for each in candidates), strict=True)
        return sorted(chances, key=lambda pair: -pair[0])


def softmax(scores: Sequence[float]) -> list[float]:
    """Scores as chances that add up to 1."""
    best = max(scores, default=0)
    odds = [exp(score - best) for score in scores]
    whole = sum(odds)
    return [each / whole for each in odds]


@cache
def weights_in(path: Path) -> LinearModel:
    return LinearModel(path.read_text(encoding="utf-8"))


def present(features: Iterable[str]) -> Features:
    return dict.fromkeys(features, 1.0)
