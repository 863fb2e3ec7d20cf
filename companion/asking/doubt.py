"""Whether a verdict can be given: a fitted model weighs how well each reading accounts for the question."""

from collections.abc import Iterator, Sequence
from math import log

from companion.asking.features import key, model, tags
from companion.asking.plan import Reading
from companion.asking.question import Inquiry
from companion.asking.words import Word
from companion.core.text import DEFAULT_LANGUAGE
from companion.core.weights import Contender, Features, present

_MOST_AGAINST = 0.15
"""The share of the readings' chance that may give the opposite verdict."""
_LEAST_CHANCE = 0.3
_AGAIN = ("again", "time", "2", "3", "4", "both", "all")
_LEAST_TRUST = 0.9
_SHORT, _LEAST_TRUST_IF_SHORT = 12, 0.6
"""In so few words, what the model doubts is mostly an unusual question that has been read rightly."""


def is_sure(question: Inquiry, readings: Sequence[Reading]) -> bool:
    """Of the first reading's verdict."""
    best, whole = readings[0], sum(each.chance for each in readings)
    against = sum(each.chance for each in readings if each.refused != best.refused)
    if best.left_over or against > _MOST_AGAINST * whole or whole < _LEAST_CHANCE:
        return False
    if best.refused and _repeats(best) and not question.has(*_AGAIN, "then", "other"):
        return False  # one move that was said in two ways, as in "rev it up and mow them down"
    weighed = model("doubt").weigh(contenders(question, readings))
    trust = sum(chance for chance, refused in weighed if refused == best.refused)
    return trust >= (_LEAST_TRUST if len(question.words) > _SHORT else _LEAST_TRUST_IF_SHORT)


def contenders(question: Inquiry, readings: Sequence[Reading]) -> list[Contender[bool | None]]:
    """Whether each reading is refused, and None for "it is none of these"."""
    whole = sum(each.chance for each in readings)
    found: list[Contender[bool | None]] = [Contender(None, [({"chance": max(-3, log(whole))}, ["none"])])]
    for each in readings:
        labels = ["any", "no" if each.refused else "yes"]
        found.append(Contender(each.refused, [(_fit(question, each, whole), labels)]))
    return found


def _fit(question: Inquiry, reading: Reading, whole: float) -> Features:
    found = ["always", *_of_the_moves(question, reading), *_of_the_words(question, reading)]
    return {"chance": log(reading.chance / whole), **present(found)}


def _repeats(reading: Reading) -> bool:
    *earlier, last = reading.played
    return last.move.line.split()[:3] in (each.move.line.split()[:3] for each in earlier if not each.implied)


def _few(count: int) -> int:
    return max(-2, min(3, count))


def _of_the_moves(question: Inquiry, reading: Reading) -> Iterator[str]:
    """A misreading tends to have more or fewer moves than the question has verbs, or one move twice."""
    asked, last = [each.move for each in reading.played if not each.implied], reading.played[-1]
    steps = [step for step in question.steps if step.role != "told"]
    verbs = [word for step in steps for word in step.having("act") if not word.has("describes", "denied")]
    rule = next(iter(last.verdict.rules), "") if reading.refused else last.verdict.kind.value
    rule = "card" if ".card." in rule else rule
    yield from (f"rule {rule}", f"ends {last.move.verb}", f"ends {last.move.verb} {rule}")
    done = len(asked) + len(reading.supposed)
    counts = {
        "moves": len(asked),
        "steps": len(steps),
        "supposed": len(reading.supposed),
        "more steps": len(steps) - done,
        "more verbs": len(verbs) - done,
        "left over": len(reading.left_over),
        "unknown": len(question.having("unknown")),
    }
    yield from (f"{what} {_few(count)}" for what, count in counts.items())
    yield from (f"ends implied {last.implied}", f"length {len(question.words).bit_length()}")
    if _repeats(reading):
        again = question.has(*_AGAIN)
        yield from (f"repeats {again}", f"repeats {again} {_few(len(steps))}")
    elif question.has("again", "time"):
        yield "repeats not"
    named = {word.name for word in question.words}
    unnamed = (move for move in asked if not named.issuperset(getattr(move, "cards", ())))
    yield from (f"unnamed {move.verb} {question.has('card_name')}" for move in unnamed)


def _of_the_words(question: Inquiry, reading: Reading) -> Iterator[str]:
    shown = " ".join([reading.understood.render(DEFAULT_LANGUAGE), *reading.lines])
    verbs = {each.move.verb for each in reading.played if not each.implied}
    for step in question.steps:
        role = {"either": "asked", "done": "supposed"}.get(step.role, step.role)
        for word in step.words:
            zone = "denied" if word.has("denied") else role
            yield from (f"{zone} {each}" for each in (f"'{key(word)}", *tags(word)))
            if _is_missing(word, shown):
                yield from (f"missing {key(word)}", f"missing {zone} {key(word)}")
                yield from (f"missing {zone} {key(word)} after {tag}" for tag in tags(word.lead)[:2])
            if word.text in reading.left_over or word.name in reading.left_over:
                yield from (f"left over {tag}" for tag in tags(word))
            if zone in ("asked", "supposed") and word.has("content"):
                yield from (f"{tag} {verb}" for tag in tags(word) for verb in verbs)


def _is_missing(word: Word, shown: str) -> bool:
    """A name or a number that the reading does not have."""
    meant = word.name or (str(word.number) if word.number and word.number > 1 else "")
    return bool(meant) and meant not in shown
