"""A clause that lists cards or players becomes one for each."""

from dataclasses import replace
from typing import Literal

from companion.asking.clauses import Passage
from companion.asking.words import Word


def spread(words: list[Word]) -> list[tuple[Literal["either"] | None, list[Word]]]:
    """ "Play the Dog and the Pistol" is "play the Dog" and "play the Pistol"."""
    for at, link in enumerate(words):
        if link.has("listed") and (halves := _halves(words, at)):
            link.tags.discard("listed")
            (_, second), *rest = spread(halves[1])
            return [spread(halves[0])[0], ("either" if link.has("or") else None, second), *rest]
    return [(None, words)]


def _halves(words: list[Word], at: int) -> tuple[list[Word], list[Word]] | None:
    """The clause with only the item before the link at this place, and with only the item after it."""
    both = [word for word in words[:at] if word.has("both") and word.precedes("article")]  # "both the A and"
    words, at = [word for word in words if word not in both], at - len(both)
    rest = words[at + words[at].has("and", "or") :]
    price = Passage(words[max(0, at - 3) : at])
    if words[at].has("and") and price.fits("with|instrument|reason") and Passage(words).has("cost", "get"):
        return None  # one payment, of several cards
    for kind in ("card_name", "name"):
        own = [
            n
            for n in range(at)
            if kind == "name" and words[n].has("whose") and words[n].precedes("zombie", "self")
        ]
        lefts = [n for n in range(max(0, at - 3), at) if words[n].has(kind)] or own
        rights = [n for n in range(at, min(len(words), at + 7)) if words[n].has(kind)]
        if lefts and rights and words[lefts[-1]].name != words[rights[0]].name:
            left = lefts[-1]
            start = left - (left > 0 and words[left - 1].has("number", "both", "article"))
            first, second = [*words[:at], *words[rights[0] + 1 :]], [*words[:start], *rest]
            if words[at].has("and") and (words[left].has("instrument") or words[left].led_by("with")):
                return _sharing(first, second, words[:start])
            is_event = words[rights[0]].has("event_card", "card-does-save", "card-does-retrieve")
            return first, rest if is_event and Passage(words[:start]).has("ready") else second
    if Passage(words[at : at + 2]).has("then"):  # "flip the ones, and then the 2"
        return words[:at], [*(word for word in words[:at] if not word.has("number", "all", "limb")), *rest]
    return None


def _sharing(first: list[Word], second: list[Word], shared: list[Word]) -> tuple[list[Word], list[Word]]:
    """In "kill both with the Dog and the Machete", the first card does its part and the last the rest."""
    counts = [word for word in shared if word.has("all") or (word.count == 2 and not word.has("time"))]
    counts += [word for word in shared if word.has("number") and word.follows("all")]
    rest = [replace(word, tags={"all"}) for word in counts[:1] if word.has("all")]
    return (
        [word for word in first if word not in counts],
        [each for word in second for each in ([word] if word not in counts else rest * (word is counts[0]))],
    )
