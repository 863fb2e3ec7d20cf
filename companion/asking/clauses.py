"""Parts a question into clauses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.asking.words import Word

LINKS = ("joint", "if", "and", "or", "then", "after", "but")


@dataclass(eq=False)
class Passage:
    words: list[Word]

    @cached_property
    def tags(self) -> set[str]:
        return {tag for word in self.words for tag in word.tags}

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def fits(self, *patterns: str) -> bool:
        """Any of them. "amount left|total !may" wants amount, one of left and total, and no may."""
        return any(
            all(self.has(*term.lstrip("!").split("|")) != term.startswith("!") for term in pattern.split())
            for pattern in patterns
        )

    def having(self, *tags: str) -> list[Word]:
        return [word for word in self.words if word.has(*tags)]

    def names(self, kind: str = "name") -> list[str]:
        return list(dict.fromkeys(word.name for word in self.having(kind) if word.name))


@dataclass(eq=False)
class Clause(Passage):
    asks: bool = False
    """Its sentence ends in a question mark."""

    @property
    def inverted(self) -> bool:
        """As "can he" and "is it" are."""
        return any(word.has("inverts") for word in self.words[: 1 + _links_before(self.words)])


def _links_before(words: list[Word]) -> int:
    """How many linking words they begin with."""
    return next((n for n, word in enumerate(words) if not word.has(*LINKS, "aside")), len(words))


def _has_verb(words: list[Word]) -> bool:
    return any(
        word.has("act", "have", "wish", "is", "may", "does") and not word.has("inverts") for word in words
    ) or any(word.has("is", "have") and word.follows("noun", "subject") for word in words)


def _breaks_before(word: Word, begun: list[Word]) -> bool:
    if begun[-1].stop:
        return True
    if _links_before(begun) == len(begun):
        return False
    if word.has("inverts") and word.precedes("name", "subject", "dummy") and not word.has("have"):
        return _has_verb(begun) and not word.follows("wh") and not Passage(begun).fits("wh !if")
    return word.has(*LINKS) and not (word.has("postposition") or word.text == "s")


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    begun: list[Word] = []
    for word in words:
        if begun and _breaks_before(word, begun):
            yield begun
            begun = []
        begun.append(word)
    yield from [begun] if begun else []


def _continues(clause: list[Word], run: list[Word]) -> bool:
    """Whether the run only adds to a list: "Adam and Ruth", "the Dog, the Pistol and a Survivor"."""
    listed = run[0].has("and", "or", "then") or clause[-1].stop == ","
    if not listed or clause[-1].stop.strip(",") or Passage(run).has("not", "if", "but") or run[0].has("wh"):
        return False
    if _has_verb(clause) and not _has_verb(run):
        return Passage(run).fits("thing|name|number|limb !inverts|again")
    names = clause[-1].has("thing", "name", "number") and run[0].has("and", "or")
    return names and not _has_verb(clause) and not Passage(run[1:2]).has("inverts")


def clauses_in(words: list[Word]) -> list[Clause]:
    groups: list[list[Word]] = []
    for run in _runs(words):
        if groups and _continues(groups[-1], run):
            groups[-1] += run
        else:
            groups.append(run)
    clauses, asks = [], False
    for group in reversed(groups):
        group[0].before = group[-1].after = None
        if set(group[-1].stop) & set(".?!\n"):
            asks = "?" in group[-1].stop
        clauses.append(Clause(group, asks))
    return clauses[::-1]
