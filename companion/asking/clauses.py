"""Parts a question into clauses, and marks what each of them denies."""

from collections.abc import Iterable, Iterator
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
    sentence: int = 0
    asks: bool = False
    """Its sentence ends in a question mark."""

    def opens(self, *tags: str) -> bool:
        """By one of its linking words: "and then", "even if"."""
        return any(word.has(*tags) for word in self.words[: 1 + _links_at(self.words, 0)])

    @property
    def inverted(self) -> bool:
        """As "can he" and "is it" are."""
        return any(word.has("inverts") for word in self.words[: 1 + _links_at(self.words, 0)])

    @property
    def denies(self) -> bool:
        """As "he cannot run" does, and "can't he run?" and „nem futhatna?” do not."""
        nots = [word for word in self.having("not") if not word.has("without")]
        if not nots or self.inverted or self.has("hindrance") or self.fits("may wish|would"):
            return False
        verbs = self.having("may", "wish", "act")
        return not verbs or self.words.index(nots[0]) <= self.words.index(verbs[0])

    @property
    def refers_back(self) -> bool:
        """As "can he do all that?" and "is that allowed?" do."""
        vague = self.fits("dummy|both|all|enough !thing !zombie !limb !dice !again")
        return vague and all(word.has("cost", "doing_it") for word in self.having("act"))

    @property
    def is_past(self) -> bool:
        verbs = [word for word in self.having("act", "is", "have") if not word.follows("article", "whose")]
        return bool(verbs) and verbs[0].has("past") and not self.has("may", "wish")


def _links_at(words: list[Word], at: int) -> int:
    """How many linking words stand in a row from there."""
    rest = words[at:]
    return next((n for n, word in enumerate(rest) if not word.has(*LINKS, "aside")), len(rest))


def has_verb(words: Iterable[Word]) -> bool:
    return any(
        word.has("act", "have", "wish", "is", "may", "does") and not word.has("inverts", "describes")
        for word in words
    ) or any(word.has("is", "have") and word.follows("noun", "subject") for word in words)


def _breaks_before(word: Word, begun: list[Word]) -> bool:
    if begun[-1].stop:
        return True
    if _links_at(begun, 0) == len(begun):
        return False
    if word.has("inverts") and word.precedes("name", "subject", "dummy") and not word.has("have"):
        return has_verb(begun) and not word.follows("wh") and not Passage(begun).fits("wh !if")
    if word.has("then") and Passage(begun).fits("may !act"):  # "can he then run?"
        return False
    if word.text in ("utana", "azutan") and Passage(begun[-2:]).has("may") and not word.follows("and"):
        return False  # „lezárhatjuk utána a kört?”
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
    if has_verb(clause) and not has_verb(run):
        return Passage(run).has("thing", "name", "number", "limb") and not Passage(run).has(
            "inverts", "again"
        )
    names = clause[-1].has("thing", "name", "number") and run[0].has("and", "or")
    return names and not has_verb(clause) and not Passage(run[1:2]).has("inverts")


def clauses_in(words: list[Word]) -> list[Clause]:
    groups: list[list[Word]] = []
    for run in _runs(words):
        if groups and _continues(groups[-1], run):
            run[0].tags |= {"listed"}
            groups[-1] += run
        elif groups and groups[-1][-1].has("without", "instead") and run[0].has("purpose"):
            groups.append([groups[-1].pop(), *run])  # „anélkül, hogy”
        else:
            groups.append(run)
    clauses, sentence = [], 0
    for group in filter(None, groups):
        clauses.append(Clause(group, sentence))
        group[0].before = group[-1].after = None
        if set(group[-1].stop) & set(".?!\n"):
            for clause in clauses:
                clause.asks |= clause.sentence == sentence and "?" in group[-1].stop
            sentence += 1
    return clauses


def mark_denied(clause: Clause) -> None:
    denied = clause.denies or clause.opens("instead", "without")
    for word in clause.words:
        near = [each for each in (word.before, word.before and word.before.before) if each]
        ruled_out = word.has("thing", "ammo") and any(
            each.has("not") and not each.has("may") for each in near
        )
        ruled_out &= not word.has("act", "may") and not Passage(near).has("is", "does")
        replaced = (
            word.precedes("postposition") and word.precedes("without", "behalf") and not word.has("name")
        )
        replaced |= word.has("act", "round") and word.precedes("postposition") and not word.has("may")
        if denied or ruled_out or replaced:
            word.tags.add("denied")
