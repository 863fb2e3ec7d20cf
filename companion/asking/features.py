"""What the models of a question's kind and of the rule search see. No name is a feature."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from companion.asking.question import Inquiry
from companion.asking.words import Word
from companion.core.weights import Contender, Features, LinearModel, present, weights_in

FITTED = Path(__file__).parent / "fitted"

_BROAD = frozenset({"content", "noun", "aside", "inverts", "several", "inexact"})
_CLASSES = ("card_name", "name", "number", "episode_name")


def model(name: str) -> LinearModel:
    return weights_in(FITTED / f"{name}.txt")


def key(word: Word | None) -> str:
    """The word in short, with a name or a number as its kind."""
    if word is None:
        return "|"
    return next((kind for kind in _CLASSES if word.has(kind)), word.stem[:7])


def tags(word: Word) -> list[str]:
    return sorted(word.tags - _BROAD)


def _meaning(word: Word) -> list[str]:
    return [tag for tag in tags(word) if tag not in ("act", "thing", "subject", "whose")]


def _of_words(words: list[Word], zone: str) -> Iterator[str]:
    for word in words:
        yield from (f"{zone} {each}" for each in (f"'{key(word)}", *tags(word)))
    for one, other in pairwise([None, *words, None]):
        yield f"{zone} '{key(one)} '{key(other)}"
    marked = [word for word in words if word.tags - {"article", "indefinite", "dummy"}]
    for one, other in pairwise(marked):
        yield from (f"{zone} {a} {b}" for a in _meaning(one)[:3] for b in _meaning(other)[:3])


def kinds(question: Inquiry, game: str, labels: Iterable[str], *, seated: bool) -> list[Contender[str]]:
    """A move, a story, none of the app's business, or one of the game's topics. `seated`: "I" is somebody."""
    said = _of_question(question, game, seated=seated)
    topics = [
        Contender(label, [(said, [label, "state"])]) for label in labels if label.startswith(f"{game}.")
    ]
    return [*(Contender(kind, [(said, [kind])]) for kind in ("move", "story", "none")), *topics]


def _of_question(question: Inquiry, game: str, *, seated: bool) -> Features:
    focus = question.focus.words
    told = [word for word in question.words if word not in focus]
    length = f"length {len(question.words).bit_length()}"
    around = {
        f"told {tag}": 0.5 / (1 + len(told) / 30) for word in told for tag in (f"'{key(word)}", *tags(word))
    }
    scale = min(1, (12 / max(1, len(focus))) ** 0.5)
    own = dict.fromkeys(_of_words(focus, "own"), scale)
    who = "named" if question.has("name") else "mine" if seated and question.has("i", "my") else "nameless"
    forms = [f"{who} {tag}" for tag in ("may", "wh", "past", "if", "act") if question.focus.has(tag)]
    anchors = [
        length,
        who,
        *forms,
        *(f"{length} {form}" for form in forms),
        *(f"{game} {form}" for form in (who, *forms)),
    ]
    return {**around, **own, **present(anchors)}


def concepts(question: Inquiry) -> set[str]:
    """For the rule search: the meanings and the cards of the part that asks, and of all that is told."""

    def meant(words: list[Word]) -> set[str]:
        return {
            each
            for word in words
            for each in (*tags(word), word.name * (word.has("card_name") or not word.has("male", "female")))
            if each
        }

    told = meant([word for word in question.words if word.has("content", "outside")])
    return {*meant(question.focus.words), *(f"told {each}" for each in told)}
