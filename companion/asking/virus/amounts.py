"""The numbers in a step: what each one counts, and whether the moves that were played bear it out."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.asking.clauses import Passage
from companion.asking.plan import Reading
from companion.asking.question import PlanStep
from companion.asking.words import Word
from companion.virus.cards import Box
from companion.virus.state import HAND_SIZE

EVERY = -1
"""As in "all of them"."""

_COUNTABLE = ("time", "card_name", "zombie", "card", "ammo", "person", "wound", "bite", "group")


class Amounts(NamedTuple):
    times: int = 1
    zombies: int = 0
    size: int = 0
    """Of the zombie card that is aimed at."""
    cards: int | None = None
    """Any cards, or ammo: "with two cards", "for free"."""
    copies: int = 0
    """Of a named card, or of people: "two Runs"."""
    wounds: int = 0


class _Count(NamedTuple):
    word: Word
    number: int
    unit: str
    """A field of `Amounts`, or "told" for zombies that are only described, as in "at the two zombies"."""
    card: str = ""


def _counted(word: Word) -> Word | None:
    """What a number counts: the first noun after it, within a few words."""
    later = word.after
    for _ in range(4):
        if later is None or later.has(*_COUNTABLE):
            return later
        if not later.has("among") and (
            later.has("number", "with", "to", "toward", "and", "round", "instrument")
            or (later.has("act") and not later.has("describes", "facing", "may"))
        ):
            return None
        later = later.after
    return None


def _unit(word: Word, noun: Word | None) -> str:
    if (noun and noun.has("time")) or (word.has("several") and not word.precedes("noun", "of", *_COUNTABLE)):
        return "times"
    if word.has("sized") or (noun and noun.has("zombie") and noun.precedes("card") and _is_one_card(word)):
        return "size"
    if noun is word.after and noun and noun.text == "card" and (word.number or 0) > 1:  # "the 4 card"
        return "size" if word.lead and not word.lead.has("cost", "discard", "with") else "cards"
    if noun and noun.has("card_name", "person"):
        return "copies"
    if noun and not noun.has("zombie"):
        return "wounds" if noun.has("wound", "bite") else "cards"
    aimed = word.led_by("toward") and word.follows("article", "whose")
    if not aimed or word.has("all") or word.precedes("of"):
        return "zombies"
    return "size" if word.follows("article") and word.has("digits") and not noun else "told"


def _counts(step: Passage) -> Iterator[_Count]:
    for word in step.having("number", "all", "remainder", "several"):
        if not (
            word.has("denied", "ordinal", "among")
            or word.text.startswith("heted")
            or (word.has("all") and word.precedes("number"))
            or (word.has("several") and word.follows("number"))
            or (word.precedes("name") and not word.has("object"))
            or (
                word.has("both")
                and word.follows("name", "subject")
                and not (word.precedes("noun", "bite", "wound") and not word.precedes("event_card"))
            )
        ):
            noun = word if word.has("time") else _counted(word)
            number = EVERY if word.count is None else word.count
            yield _Count(word, number, _unit(word, noun), noun.name if noun else "")


def amounts_in(step: Passage, card: str = "") -> Amounts:
    """With a `card`, the copies of any other are not counted."""
    found = {
        count.unit: max(1, count.number) if count.unit == "times" else count.number
        for count in _counts(step)
        if count.unit != "told" and (not card or count.card in ("", card))
    }
    if step.fits("free !may|hand") or any(word.has("free") and word.text[:3] != "fre" for word in step.words):
        found["cards"] = 0
    return Amounts(**found)


def copies_named(step: Passage, card: str) -> int:
    return max([1, *(count.number for count in _counts(step) if count.card == card)])


def _is_one_card(number: Word) -> bool:
    """ "A 3 zombie card" is one card; "3 zombie cards" are three."""
    card = number.after and number.after.after
    return bool(card and not card.has("owner")) and (
        number.follows("article") or not card or card.stem == "card"
    )


def attackers(trial: Reading, whose: str = "") -> int:
    return sum(
        card.left for each in trial.state.players if whose in ("", each.name) for card in each.attacking
    )


def uncounted(step: PlanStep, before: Reading, after: Reading, box: Box) -> list[str]:
    """The numbers that a yes does not bear out, or that a no rests on though they may mean something else."""
    counts = [count for count in _counts(step) if count.unit != "size"]
    several = [count for count in counts if count.number not in (0, 1)]
    moves = [each.move for each in after.played[len(before.played) :] if not each.implied]
    if after.refused:
        clear = len({count.number for count in counts if not count.word.has("indefinite")} - {EVERY}) < 2
        clear &= step.has("card_name") or not Passage(step.to_come).has("with")  # "all three, using ..."
        return [] if clear or not moves[1:] else [count.word.text for count in several]
    if not moves:
        return []
    done = _done(before, after, box)
    unmet = [
        count
        for count in several
        if 0 < count.number > max(len(moves), done.get(count.unit, 0))
        and not (count.card and count.card not in moves[-1].cards and done["cards"] + done["copies"])
    ]
    # "Two zombies with one shot" is not borne out by two shots.
    single = [count for count in counts if count.number == 1 and several and count.unit != several[0].unit]
    single += [count for count in counts if count.number == 1 and count.word.follows("of")]
    return [count.word.text for count in (*unmet, *single * (len(moves) > 1))]


def _done(before: Reading, after: Reading, box: Box) -> dict[str, int]:
    """How many of each unit the moves in between dealt with."""
    moves = [each.move for each in after.played[len(before.played) :]]
    pairs = list(zip(before.state.players, after.state.players, strict=True))
    used = [box.card[move.cards[0]] for move in moves if move.cards and move.verb in ("use", "play")]
    struck = attackers(before) - attackers(after)
    reach = sum(card.effect.amount for card in used if card.effect)
    cards = sum(abs(new.cards_used - old.cards_used) + new.gone - old.gone for old, new in pairs)
    cards = max([cards, *(move.ammo or 0 for move in moves)])
    stated = sum(sum(move.numbers) for move in moves)
    return {
        "zombies": max(struck or reach, stated, cards * (not used)),
        "told": max(struck, reach, stated),
        "wounds": reach,
        "cards": max(cards, HAND_SIZE * (moves[-1].verb in ("draw", "reshuffle", "round"))),
        "copies": max(stated, sum(new.saved - old.saved for old, new in pairs)),
    }
