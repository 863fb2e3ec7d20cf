"""Picks what a question is about. The fewer of its words a topic leaves unexplained, the better."""

from collections.abc import Set
from typing import NamedTuple

from companion.core.asking.cues import Cues
from companion.core.asking.focus import Focus
from companion.core.asking.question import Word

# What a topic loses if it needs words from outside the clause that asks: "Ruth shot. How many are left?"
_FROM_CONTEXT = 2.5
_LONGEST_WITH_CONTEXT = 20
# An unknown word after "how many" is the very thing that is asked for, and after "what" it may be.
_COUNTED, _PICKED = 4, 1
_CLEAR = 7
_ANY_TOPIC = ("name", "minor")


class Topic(NamedTuple):
    score: float
    name: str
    loose: int
    """How many of the words that ask have nothing to do with it."""
    weight: int
    """That of its cue."""


def topics(focus: Focus, cues: Cues, marks: Set[str], *, with_context: bool = True) -> list[Topic]:
    """The likeliest first. `marks` are the tags with @ that hold."""
    question, found = focus.question, []
    follows_up = focus.fits("wh|need|list") or all(w.has("name", "and", "proposes") for w in focus.words)
    refers_back = with_context and follows_up and not question.has("opinion")
    is_short = len(question.words) <= _LONGEST_WITH_CONTEXT
    wide = question.tags - _asking_words(focus) if refers_back and is_short else set()
    unknown = (word for word in focus.words if word.has("unknown"))
    strange = sum(_COUNTED * word.comes_with("amount") + _PICKED * word.follows("what") for word in unknown)
    for tags, doubt in ((focus.tags, 0.0), (wide | focus.tags, _FROM_CONTEXT)):
        for cue in cues.fitting(tags | marks):
            loose = sum(_is_loose(word, cues.words_of(cue.meaning)) for word in focus.words)
            loose += min(strange, _PICKED) if cue.weight >= _CLEAR and focus.has("name") else strange
            found.append(Topic(cue.weight - doubt - loose / 2, cue.meaning, loose, cue.weight))
    return sorted(found, key=lambda topic: -topic.score)


def _asking_words(focus: Focus) -> set[str]:
    """What is only said of the context must not count for or against what is asked."""
    return {
        "past",
        "not",
        "may",
        "must",
        "now",
        "left",
        "i",
        "my",
        "we",
        "have",
        "number",
        "amount",
    } - focus.tags


def _is_loose(word: Word, known: Set[str]) -> bool:
    return word.has("content", "unknown") and not word.has(*_ANY_TOPIC) and known.isdisjoint(word.tags)
