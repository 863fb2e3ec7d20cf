"""Fits the models of `companion.core.weights`: softmax over each example's candidates, by AdaGrad."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from companion.core.weights import Contender


class Example(NamedTuple):
    candidates: Sequence[Contender[Any]]
    right: Collection[Any]
    """The values of the candidates that would be right."""
    weight: float = 1.0


class _Packed(NamedTuple):
    """An example as arrays. Its scores are `uses @ (strengths @ weights[rows, columns]).ravel()`."""

    rows: np.ndarray
    columns: np.ndarray
    strengths: np.ndarray
    owners: np.ndarray
    cells: np.ndarray
    right: np.ndarray
    weight: float


def _pack(example: Example, features: dict[str, int], labels: dict[str, int]) -> _Packed:
    groups: dict[int, tuple[int, Any]] = {}
    columns: dict[int, int] = {}
    terms = []
    for owner, candidate in enumerate(example.candidates):
        for group, names in candidate.evidence:
            place = groups.setdefault(id(group), (len(groups), group))[0]
            for name in names:
                terms.append(
                    (owner, place, columns.setdefault(labels.setdefault(name, len(labels)), len(columns)))
                )
    rows: dict[int, int] = {}
    entries = [
        (place, rows.setdefault(features.setdefault(feature, len(features)), len(rows)), strength)
        for place, group in groups.values()
        for feature, strength in group.items()
    ]
    strengths = np.zeros((len(groups), len(rows)), np.float32)
    for place, row, strength in entries:
        strengths[place, row] = strength
    owners, places, local = np.array(terms, np.int32).T
    right = np.array([candidate.value in example.right for candidate in example.candidates])
    cells = places * len(columns) + local
    return _Packed(np.array([*rows]), np.array([*columns]), strengths, owners, cells, right, example.weight)


def _descend(
    packed: list[_Packed], free: np.ndarray, *, epochs: int, rate: float, dropout: float
) -> np.ndarray:
    """Hiding some features at each step keeps the model from trusting any one of them."""
    chance = np.random.default_rng(0)
    weights, squares = np.zeros(free.size, np.float32), np.full(free.size, 0.1, np.float32)
    pace = free.ravel().astype(np.float32) * rate
    total = np.zeros_like(weights)
    for epoch in range(epochs):
        for at in chance.permutation(len(packed)):
            each = packed[at]
            where = each.rows[:, None] * free.shape[1] + each.columns
            strengths = (
                each.strengths * (chance.random(len(each.rows), np.float32) >= dropout) / (1 - dropout)
            )
            local = weights[where]
            table = strengths @ local
            scores = np.bincount(each.owners, table.ravel()[each.cells], len(each.right))
            odds = np.exp(np.maximum(scores - scores.max(), -60))
            error = odds / odds.sum() - odds * each.right / odds[each.right].sum()
            if error.max() < 0.002:
                continue
            spread = np.bincount(each.cells, error[each.owners] * each.weight, table.size)
            slope = strengths.T @ spread.reshape(table.shape).astype(np.float32)
            squares[where] = summed = squares[where] + slope * slope
            weights[where] = local - pace[where] * slope / np.sqrt(summed)
        total += weights * (epoch > 0)
    return total.reshape(free.shape) / (epochs - 1)


def fit(
    examples: Iterable[Example],
    path: Path,
    *,
    size: int,
    epochs: int = 4,
    rate: float = 0.3,
    dropout: float = 0.15,
) -> None:
    """Fits twice: the second time with only the `size` weights that came out largest."""
    features: dict[str, int] = {}
    labels: dict[str, int] = {}
    packed = [each for example in examples if (each := _pack(example, features, labels)).right.any()]
    seen = Counter(row for each in packed for row in each.rows.tolist())
    common = np.array([seen[row] > 1 for row in range(len(features))])
    free = np.repeat(common[:, None], len(labels), axis=1)
    strength = np.abs(_descend(packed, free, epochs=2, rate=rate, dropout=dropout))
    free &= strength > np.sort(strength[strength > 0.01])[-size:][0]
    weights = _descend(packed, free, epochs=epochs, rate=rate, dropout=dropout)
    write(path, list(features), list(labels), weights)


def write(
    path: Path, features: Sequence[str], labels: Sequence[str], weights: np.ndarray, known: Iterable[str] = ()
) -> None:
    """Each of the `known` gets a line with no weights."""
    rounded = np.rint(100 * weights).astype(int)
    lines = [
        f"{feature}\t{' '.join(f'{label} {row[label]}' for label in np.flatnonzero(row))}"
        for feature, row in zip(features, rounded, strict=True)
        if row.any()
    ]
    lines += [f"{feature}\t" for feature in known]
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["\t".join(labels), *sorted(lines), ""]), encoding="utf-8", newline="\n")
    print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)
