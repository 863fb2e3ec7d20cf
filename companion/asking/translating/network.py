"""Writes a question's plans, symbol by symbol. `docs/scripts/fit_plans.py` fits the same network.

Two LSTM layers read the words in both directions. Two more write, each looking back at the words. A name or
a number is copied from the question, so an owner's own cards need no refit.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from math import tanh
from pathlib import Path
from typing import NamedTuple

from companion.asking.notation import name_in
from companion.asking.translating.inputs import SeenWord
from companion.asking.translating.layers import (
    ZERO,
    Linear,
    Memory,
    Vector,
    dot_products,
    lstm_step,
    mean,
)
from companion.core.weights import softmax

START, END, COPIED = "<start>", "<end>", "<copied>"

_FAINT = 0.001
_MOST_SYMBOLS_TRIED = 150


class _Draft(NamedTuple):
    """A plan that is being written. The likeliest sorts first."""

    minus_chance: float
    symbols: tuple[str, ...]
    lower: Memory
    upper: Memory


class Network:
    def __init__(self, path: Path) -> None:
        """The file is a line of JSON, and then the weights of each part that it lists."""
        with path.open("rb") as file:
            header, weights = json.loads(file.readline()), memoryview(file.read())
        self._features = {feature: at for at, feature in enumerate(header["features"])}
        self._symbols: list[str] = header["symbols"]
        self._sizes: dict[str, int] = header["sizes"]
        self._tables = {name: (weights[start:end], scale) for name, start, end, scale in header["tables"]}
        self._layers = {
            name: Linear(weights[start:end], *rest) for name, start, end, *rest in header["layers"]
        }

    def _embedded(self, table: str, rows: Sequence[int]) -> Vector:
        (weights, scale), size = self._tables[table], self._sizes[table]
        columns = zip(*(weights[row * size : (row + 1) * size] for row in rows), strict=True)
        return [tanh((sum(column) - ZERO * len(rows)) * scale) for column in columns]

    def _blank(self, part: str) -> Memory:
        return [0.0] * self._sizes[part], [0.0] * self._sizes[part]

    def _along(self, layer: str, inputs: list[Vector]) -> list[Vector]:
        outputs, memory = [], self._blank("reader")
        for each in inputs:
            memory = lstm_step(self._layers[layer], each, memory)
            outputs.append(memory[0])
        return outputs

    def _both_ways(self, layer: str, inputs: list[Vector]) -> list[Vector]:
        forth, back = self._along(layer, inputs), self._along(f"{layer} back", inputs[::-1])[::-1]
        return [one + other for one, other in zip(forth, back, strict=True)]

    def _read(self, words: Sequence[SeenWord]) -> list[Vector]:
        known = ([self._features[each] for each in word.features if each in self._features] for word in words)
        lower = self._both_ways("read", [self._embedded("words", rows) for rows in known])
        return [mean(pair) for pair in zip(lower, self._both_ways("reread", lower), strict=True)]

    def _continued(
        self, draft: _Draft, words: Sequence[SeenWord], read: list[Vector], columns: Sequence[Sequence[float]]
    ) -> Iterator[_Draft]:
        layers, last = self._layers, draft.symbols[-1]
        mentions = [vector for word, vector in zip(words, read, strict=True) if word.symbol == last]
        kind = COPIED if (mentions and name_in(last)) or last not in self._symbols else last
        written = self._embedded("symbols", [self._symbols.index(kind)])
        lower = lstm_step(layers["write"], written + mean(mentions or [[0.0] * len(columns)]), draft.lower)
        glance = dot_products(columns, softmax(dot_products(read, layers["glance"](lower[0]))))
        upper = lstm_step(layers["rewrite"], lower[0] + glance, draft.upper)
        pointing = dot_products(read, layers["point"](upper[0]))
        look = dot_products(columns, softmax(pointing))
        *scores, copying = layers["choose"](map(tanh, layers["mix"](upper[0] + glance + look)))
        copies = [(word.symbol, score + copying) for word, score in zip(words, pointing, strict=True)]
        options = [*zip(self._symbols, scores, strict=True), *(each for each in copies if each[0])]
        chances = defaultdict[str, float](float)
        for (symbol, _), chance in zip(options, softmax([score for _, score in options]), strict=True):
            chances[symbol] += chance
        for symbol, chance in chances.items():
            if -draft.minus_chance * chance > _FAINT:
                yield _Draft(draft.minus_chance * chance, (*draft.symbols, symbol), lower, upper)

    def translations(self, words: Sequence[SeenWord]) -> Iterator[tuple[float, tuple[str, ...]]]:
        """Each with its chance, the likeliest first. The next is worked out only when it is asked for."""
        read, blank = self._read(words), self._blank("writer")
        columns, drafts = list(zip(*read, strict=True)), [_Draft(-1.0, (START,), blank, blank)]
        for _ in range(_MOST_SYMBOLS_TRIED):
            if not drafts:
                return
            draft = heappop(drafts)
            if draft.symbols[-1] == END:
                yield -draft.minus_chance, draft.symbols[1:-1]
            else:
                for longer in self._continued(draft, words, read, columns):
                    heappush(drafts, longer)


network_in = cache(Network)
