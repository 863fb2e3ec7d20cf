"""The numbers in a step: how often, how many zombies, which zombie card, and how many cards are offered."""

from typing import NamedTuple

from companion.asking.question import Passage
from companion.asking.words import Word

EVERY = -1
"""As in "all of them"."""


class Amounts(NamedTuple):
    times: int = 1
    zombies: int = 0
    size: int = 0
    """Of the zombie card that is aimed at."""
    cards: int | None = None
    """Any cards, or ammo: "with two cards", "for free"."""
    copies: int = 0
    """Of a named card, or of people or wounds: "two Runs"."""


def _counted(word: Word) -> Word | None:
    """What a number counts: the first noun after it, within a few words."""
    later = word.after
    for _ in range(4):
        if later is None or later.has(
            "time", "card_name", "zombie", "card", "ammo", "person", "wound", "bite"
        ):
            return later
        if later.has("number", "with", "to", "toward", "and", "round", "instrument") or (
            later.has("act") and not later.has("describes", "facing", "may")
        ):
            return None
        later = later.after
    return None


def amounts_in(step: Passage) -> Amounts:
    found: dict[str, int] = {}
    for word in step.having("number", "all", "remainder"):
        number = word.number if word.number is not None else 2 if word.has("both") else EVERY
        noun, lead = word if word.has("time") else _counted(word), word.lead
        if (
            word.has("denied", "ordinal")
            or word.text.startswith("heted")
            or (word.has("all") and word.precedes("number"))
            or word.precedes("name")
            or (word.has("both") and word.follows("name", "subject") and not word.follows("owner"))
        ):
            continue
        if noun and noun.has("time"):
            found["times"] = max(1, number)
        elif word.has("sized") or (
            noun and noun.has("zombie") and noun.precedes("card") and _is_one_card(word)
        ):
            found["size"] = number
        elif noun and noun.has("card_name", "person", "wound", "bite") and not noun.has("instrument"):
            found["copies"] = number
        elif noun and noun.has("card", "ammo"):
            found["cards"] = number
        elif not noun or noun.has("zombie"):
            describes = lead and lead.has("toward") and not word.has("all") and not word.follows("all")
            if not describes or word.precedes("of"):
                found["zombies"] = number
            elif word.follows("article") and word.has("digits") and not noun:
                found["size"] = number
    if step.fits("free !may|hand") or any(word.has("free") and word.text[:3] != "fre" for word in step.words):
        found["cards"] = 0
    return Amounts(**found)


def _is_one_card(number: Word) -> bool:
    """ "A 3 zombie card" is one card; "3 zombie cards" are three."""
    card = number.after and number.after.after
    return bool(card and not card.has("owner")) and (
        number.follows("article") or not card or card.stem == "card"
    )
