"""What the fitted models see of a question. No name is a feature, so an owner's own cards need no refit."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from companion.asking.question import Inquiry, PlanStep
from companion.asking.words import Word
from companion.core.weights import Contender, Features, LinearModel, present, weights_in

FITTED = Path(__file__).parent / "fitted"

_BROAD = frozenset({"content", "noun", "aside", "listed", "inverts", "among", "several", "inexact"})
_CLASSES = ("card_name", "name", "number", "episode_name")


def model(name: str) -> LinearModel:
    return weights_in(FITTED / f"{name}.txt")


def key(word: Word | None) -> str:
    """The word in short, with a name or a number as its kind."""
    if word is None:
        return "|"
    return next((kind for kind in _CLASSES if word.has(kind)), word.stem[:7])


def tags(word: Word | None) -> list[str]:
    return sorted(word.tags - _BROAD) if word else []


def _meaning(word: Word) -> list[str]:
    return [tag for tag in tags(word) if tag not in ("act", "thing", "denied", "subject", "whose")]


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


def of_step(step: PlanStep) -> Features:
    """For telling which move it is. The words around it count more if its own name no act."""
    own = [word for zone, word in step.zones() if zone == "own"]
    verbs = [word for word in own if word.has("act") and not word.has("describes")]
    found = ["always", *_of_words(own, "own")]
    found += [f"verb {tag}" for word in verbs[:1] for tag in tags(word)]
    found += [f"may-verb {tag}" for word in verbs if word.has("may") for tag in tags(word)]
    found += [f"both {a} {b}" for word in verbs[:2] for a in _meaning(word)[:2] for b in _nouns(own, word)]
    found += ["no verb"] * (not verbs)
    for zone, word in step.zones():
        if zone != "own" and word.has("content"):
            found += [f"{zone}{'' if verbs else '!'} {tag}" for tag in tags(word)]
    return present(found)


def _nouns(words: list[Word], verb: Word) -> set[str]:
    others = (word for word in words if word is not verb and word.has("content", "name", "back", "again"))
    return {tag for word in others for tag in _meaning(word)}


def of_mentions(step: PlanStep, meant: Iterable[Word]) -> list[str]:
    """Where and how something is mentioned: its endings, its neighbours, and its place among its kind."""
    meant, found = list(meant), []
    for zone, word in step.zones():
        if word in meant:
            kind = key(word)
            peers = [each for place, each in step.zones() if place == zone and key(each) == kind]
            order = "only" if len(peers) == 1 else "first" if word is peers[0] else "further"
            found += [zone, f"{zone} {order}", f"{zone} last" * (word is peers[-1])]
            found += [f"{zone} is {tag}" for tag in tags(word)]
            for side, other in (("after", word.before), ("before", word.after)):
                found += [f"{zone} {side} {each}" for each in (f"'{key(other)}", *tags(other))]
            if zone == "own":
                found += [f"{zone} two after {each}" for each in tags(word.before and word.before.before)]
                found += [f"{zone} two before {each}" for each in tags(word.after and word.after.after)]
    return [feature for feature in found if feature] or ["unmentioned"]
