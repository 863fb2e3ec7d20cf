"""Weighs what a question may mean by the tags that occur together in it."""

import tomllib
from collections.abc import Mapping, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Cue(NamedTuple):
    meaning: str
    weight: int
    wanted: tuple[frozenset[str], ...]
    """One tag of each must be there."""
    unwanted: frozenset[str]

    def fits(self, tags: Set[str]) -> bool:
        return self.unwanted.isdisjoint(tags) and not any(choice.isdisjoint(tags) for choice in self.wanted)

    def could_fit(self, tags: Set[str]) -> bool:
        """Whether it may fit once the facts, which begin with @, are added to these tags."""
        said = (choice for choice in self.wanted if not any(tag[0] == "@" for tag in choice))
        return self.unwanted.isdisjoint(tags) and not any(choice.isdisjoint(tags) for choice in said)

    def rests_on(self, tags: Set[str]) -> bool:
        return not all(choice.isdisjoint(tags) for choice in self.wanted)


class Cues:
    """Each meaning has lines such as "5 shoot|hit weapon !ammo": a weight, then tags to be there or not."""

    def __init__(self, listed: Mapping[str, str]) -> None:
        lines = (
            (meaning, line.split(maxsplit=1))
            for meaning, text in listed.items()
            for line in text.strip().splitlines()
        )
        cues = [cue_of(terms, meaning, int(weight)) for meaning, (weight, terms) in lines]
        self.all = [cue for cue in cues if cue.weight]
        self._words: dict[str, set[str]] = {meaning: set() for meaning in listed}
        for cue in cues:
            self._words[cue.meaning].update(*cue.wanted)

    def words_of(self, meaning: str) -> Set[str]:
        """Every tag that any of its lines wants."""
        return self._words[meaning]

    def fitting(self, tags: Set[str]) -> list[Cue]:
        """The weightiest first; among equals, in the order of the file."""
        return sorted((cue for cue in self.all if cue.fits(tags)), key=lambda cue: -cue.weight)


@cache
def cues_in(folder: Path) -> dict[str, Cues]:
    """Each table of the folder's cues.toml."""
    tables = tomllib.loads((folder / "cues.toml").read_text(encoding="utf-8"))
    return {name: Cues(listed) for name, listed in tables.items()}


@cache
def cue_of(terms: str, meaning: str = "", weight: int = 0) -> Cue:
    wanted = (_tags(term) for term in terms.split() if term[0] != "!")
    unwanted = "|".join(term[1:] for term in terms.split() if term[0] == "!")
    return Cue(meaning, weight, tuple(wanted), _tags(unwanted))


@cache
def _tags(term: str) -> frozenset[str]:
    return frozenset(filter(None, term.split("|")))
