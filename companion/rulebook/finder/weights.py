"""One game's fitted weights, as `docs/scripts/search_fit.py` writes them."""

import json
from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path

from companion.rulebook.finder.leanings import FOLDER

NO_RULE = "none"
"""Scored like a rule: how much a question is like those that the rules do not answer."""
SCALE = 100
"""The file holds whole numbers, this many times the weights."""


def weights_file(game: str) -> Path:
    return FOLDER / f"{game}-weights.txt"


class Weights:
    """The first line is JSON. Each further one is a clue, then pairs of a rule's number and a weight."""

    def __init__(self, written: bytes) -> None:
        self._written = written
        self._places = range(written.index(b"\n") + 1, len(written))
        fitted = json.loads(self._line_at(0))
        self._base: dict[str, float] = fitted["base"]
        self.doubt: dict[str, float] = fitted["doubt"]
        """How much each sign speaks for showing nothing."""

    def knows(self, clue: str) -> bool:
        return self._line(clue) is not None

    def scores(self, clues: Mapping[str, float]) -> dict[str, float]:
        """By rule id. A line is parsed only when a question has its clue."""
        sums = [0.0] * len(self._base)
        for clue, strength in clues.items():
            numbers = list(map(int, (self._line(clue) or b"").split()))
            for rule, weight in zip(numbers[::2], numbers[1::2], strict=True):
                sums[rule] += strength * weight
        return {
            rule: base + total / SCALE for (rule, base), total in zip(self._base.items(), sums, strict=True)
        }

    def _line(self, clue: str) -> bytes | None:
        """The lines are sorted, and are searched where they lie: a list of them would take megabytes."""
        start = f"{clue}\t".encode()
        at = bisect_left(self._places, start, key=self._line_at)
        line = self._line_at(self._places.start + at)
        return line.removeprefix(start) if line.startswith(start) else None

    def _line_at(self, place: int) -> bytes:
        return self._written[self._written.rfind(b"\n", 0, place) + 1 : self._written.find(b"\n", place)]
