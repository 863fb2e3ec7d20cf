"""How much each concept speaks for or against each rule, which orders rules that fit about equally."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

FOLDER = Path(__file__).parent / "fitted"


class Leanings:
    def __init__(self, game: str) -> None:
        self._game = game
        lines = (FOLDER / f"{game}.tsv").read_text(encoding="utf-8").splitlines()[1:]
        self._written = {concept: listed for concept, _, listed in (line.partition("\t") for line in lines)}

    def of(self, concepts: Mapping[str, float]) -> defaultdict[str, float]:
        """By rule id. A line is parsed only when a question has its concept."""
        total: defaultdict[str, float] = defaultdict(float)
        for concept, share in concepts.items():
            for written in self._written.get(concept, "").split():
                rule, _, leaning = written.partition("=")
                total[f"{self._game}.{rule}"] += share * float(leaning)
        return total
