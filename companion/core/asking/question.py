"""A question, once its words have been looked up."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from companion.core.asking.cues import cue_of

# A text with so many unknown words, and hardly any others, is nonsense.
_NONSENSE_WORDS, _NONSENSE_SHARE = 15, 0.75
_LONGEST_NONSENSE_WORD = 7


@dataclass(eq=False)
class Word:
    """A word or a set phrase."""

    text: str
    """Without case or accents."""
    span: tuple[int, int]
    stem: str = ""
    tags: set[str] = field(default_factory=set)
    """What it may mean, and what its ending says. A capitalised tag is a name: "Adam", "Safe House"."""
    before: "Word | None" = field(default=None, repr=False)
    after: "Word | None" = field(default=None, repr=False)
    """Its neighbours in the clause."""

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def follows(self, *tags: str) -> bool:
        return self.before is not None and self.before.has(*tags)

    def precedes(self, *tags: str) -> bool:
        return self.after is not None and self.after.has(*tags)

    def onward(self) -> Iterator["Word"]:
        """The rest of its clause."""
        word = self.after
        while word:
            yield word
            word = word.after

    def backward(self) -> Iterator["Word"]:
        """The words before it in its clause, the nearest first."""
        word = self.before
        while word:
            yield word
            word = word.before

    def comes_with(self, *tags: str) -> bool:
        """As "pistol" comes with "with" in "with her pistol"."""
        words = (
            word for word in self.backward() if not (word.has("article", "whose") or word.text == "another")
        )
        return any(word.has(*tags) for word in islice(words, 1))

    @property
    def is_verb(self) -> bool:
        """As "run" is in "can he run", and not in "his Run"."""
        return self.has("act") and not self.follows("article", "whose") and not self.is_attribute

    @property
    def is_attribute(self) -> bool:
        """As "loaded" is in "her loaded gun", where it names no act."""
        describes = self.has("past", "ready", "load") and self.has("act") and not self.has("thing")
        earlier = (word for word in self.backward() if word.tags and not word.has("past", "unknown"))
        determined = any(
            w.has("article", "indefinite", "whose") or {"name", "owner"} <= w.tags for w in islice(earlier, 1)
        )
        determined |= self.has("past") and any({"act", "may"} <= word.tags for word in self.backward())
        return describes and determined and self.precedes("thing")

    def one_of(self, names: Iterable[str]) -> str | None:
        return next((name for name in names if name in self.tags), None)

    @property
    def number(self) -> int | None:
        return next((int(tag) for tag in self.tags if tag.isdecimal()), None)


def tags_of(words: Iterable[Word]) -> set[str]:
    return {tag for word in words for tag in word.tags}


class Passage:
    """Words that are asked together what they say."""

    words: list[Word]

    @cached_property
    def tags(self) -> set[str]:
        return tags_of(self.words)

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def fits(self, *cues: str) -> bool:
        """Any of them, each written as in cues.toml: "amount left|total !may"."""
        return any(cue_of(terms).fits(self.tags) for terms in cues)


@dataclass(eq=False)
class Clause(Passage):
    words: list[Word]
    sentence: int
    asks: bool
    """Its sentence ends in a question mark."""

    @property
    def opener(self) -> Word:
        """Its first word that is more than "so" or "well"."""
        return next((word for word in self.words if not word.has("joint", "aside")), self.words[0])

    @property
    def strays(self) -> bool:
        """It is about another act than the one asked about: "instead of running", "while Ruth scouts"."""
        return self.has("instead") or self.words[0].has("meanwhile", "or")

    @property
    def echoes(self) -> bool:
        """It puts someone else to a verb that was said before: "Adam wants to do the same", „Ádám igen”."""
        rest = tags_of(word for word in self.words if not word.has("name"))
        return self.fits("name same|agreed|proposes !not|opinion") and "content" not in rest


@dataclass(eq=False)
class Question(Passage):
    typed: str
    lang: str
    clauses: list[Clause]
    small_talk: list[Clause]
    """It is not among the clauses."""

    def __post_init__(self) -> None:
        self.words = [word for clause in self.clauses for word in clause.words]

    def named(self, names: Iterable[str], words: Iterable[Word] | None = None) -> list[str]:
        """Those of the names that it mentions, in its order."""
        known = list(names)
        found = (
            name for word in (self.words if words is None else words) for name in known if word.has(name)
        )
        return list(dict.fromkeys(found))

    def with_plain_names(self, names: Iterable[str]) -> str:
        """As typed, with each nickname, misspelt name or name with an ending put as the name itself.

        The words of nonsense are cut short, as the rule search would puzzle long over each.
        """
        known, text = list(names), self.typed
        words = [*self.words, *(word for clause in self.small_talk for word in clause.words)]
        unknown = sum(word.has("unknown") for word in words)
        is_nonsense = unknown >= max(_NONSENSE_WORDS, _NONSENSE_SHARE * len(words))
        for word in sorted(words, key=lambda word: word.span, reverse=True):
            start, end = word.span
            if is_nonsense and word.has("unknown"):
                text = text[: min(start + _LONGEST_NONSENSE_WORD, end)] + text[end:]
            elif name := word.one_of(known):
                owner = "'s" if self.lang == "en" and word.has("owner") else ""
                text = f"{text[:start]}{name}{owner}{text[end:]}"
        return text
