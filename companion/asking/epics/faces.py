"""Which dice a step speaks of, and what they are to become."""

from typing import NamedTuple

from companion.asking.clauses import Passage
from companion.asking.words import Word
from companion.epics.dice import FACES, Dice, holds, without


class DiceMeant(NamedTuple):
    faces: Dice = ()
    aim: int | None = None
    number: int | None = None
    """Of dice whose faces are not said."""
    times: int = 1
    by: int = 1
    lives: int | None = None
    """How many the player offers to spend."""
    singled_out: bool = False
    """As in "only one of the fours"."""
    unread: tuple[str, ...] = ()
    """Numbers that fit nowhere, or contradict the faces."""


def _next(word: Word, *skipped: str) -> Word | None:
    later = word.after
    while later and (later.has("article", "whose", *skipped) or not later.tags):
        later = later.after
    return later


def _is_aim(word: Word) -> bool:
    lead = word.lead
    counted = word.follows("number") and not word.follows("sized", "digits") and word.has("plural", "onto")
    if counted and word.before and word.before.number != 1:  # "the two ones", „a két egyesre”
        return False
    if word.has("becoming") or (word.has("onto") and word.text[-2:] != "en"):
        return (
            word.follows("number", "dice", "article") and _has_face_before(word)
        ) or not _is_ability_target(word)
    if _has_face_before(word, "from"):
        return True
    if lead and lead.has("to", "into", "inside") and not lead.has("may", "wish", "number"):
        return not lead.follows("keep", "reroll", "flip")
    # "Make the fives sixes", "make it a six", „a kettesből hatost”
    if word.follows("indefinite") and lead and lead.has("dice", "it", "number") and _makes(lead):
        return True
    shown = lead and (
        lead.has("number", "dice", "it")
        and not lead.stop
        and not lead.has("just_one")
        and not word.has("listed")
    )
    return bool(
        lead
        and shown
        and (lead.has("from") or (lead.follows("article", "both", "whose", "change") and _makes(lead)))
    )


def _has_face_before(word: Word, *tags: str) -> bool:
    earlier = word.before
    while earlier and not (earlier.has("number") and (not tags or earlier.has(*tags))):
        earlier = earlier.before
    return earlier is not None and earlier.has("sized", "digits", "from")


def _is_ability_target(word: Word) -> bool:
    """„A képességét az egyesre” names the die, and not what it becomes."""
    return word.follows("article") and word.before is not None and word.before.text in ("a", "az")


def _makes(word: Word | None) -> bool:
    while word and not word.has("act"):
        word = word.before
    return bool(word and word.has("change") and word.stem in ("make", "set", "turn"))


def _is_count(word: Word, lang: str) -> bool:
    later = _next(word, "of", "low", "high", "add", "again", "among")
    if (
        word.has("sized")
        or not word.has("number")
        or (word.text.startswith(("the ", "a ")) and not word.precedes("plural", "dice"))
    ):
        return word.has("all", "several") and not word.has("number")
    if word.has("both") or (later and later.has("sized") and not _is_aim(later) and not word.stop):
        return not word.has("digits") or not word.precedes("digits") or word.precedes("plural")
    counted = word.precedes("of", "low", "high") or word.follows("all") or bool(later and later.has("dice"))
    return counted or (
        not word.has("digits")
        and (
            lang == "hu"
            or (not word.follows("article", "and", "whose", "number", "showing", "new") and word.stop != ",")
        )
    )


def _is_misheard(word: Word) -> int | None:
    """Dictation writes "keep to sixes" and "reroll for dice"."""
    heard = {"to": 2, "too": 2, "for": 4}.get(word.text)
    return (
        heard if word.follows("keep", "reroll", "flip", "roll") and word.precedes("plural", "dice") else None
    )


def _counts_lives(word: Word | None) -> bool:
    later = word and _next(word, "again", "of")
    return bool(word and later and later.has("life") and not word.has("sized"))


def dice_meant(passage: Passage, lying: Dice, lang: str) -> DiceMeant:
    faces: list[int] = []
    staying: list[int] = []
    found: dict[str, int] = {}
    unread: list[str] = []
    count, total, inverse = None, None, False
    for word in passage.words:
        inverse |= word.has("besides") and lang == "en"
        number = word.count if word.count is not None else _is_misheard(word)
        if word.has("denied", "among") or (
            number is None
            and (not word.has("all") or (word.precedes("number") and _counts_lives(word.after)))
        ):
            continue
        if (
            word.has("time")
            or word.precedes("time")
            or (word.has("several") and not word.precedes("noun", "of"))
        ):
            found["times"] = max(found.get("times", 1), number or 1)
        elif _counts_lives(word):
            found["lives"] = number or 1
        elif word.follows("by") or (word.has("instrument") and not word.has("sized")):
            found["by"] = number or 1
        elif word.text in ("ones", "one") and (
            word.follows("low", "high", "other", "dummy")
            or (word.follows("number") and not word.follows("digits") and lying.count(1) < 2)
        ):
            continue
        elif _is_misheard(word) or (not _is_aim(word) and _is_count(word, lang)):
            unread += [word.text] * (count not in (None, number) and not word.follows("all", "number"))
            count = number if number is not None else count or len(lying)
            if word.precedes("dice") and number and not faces:  # "two dice, the 2 and the 4"
                count, total = None, count
        elif number is not None and _is_aim(word):
            unread += [word.text] * (found.setdefault("aim", number) != number)
        elif number is not None:
            digits = [int(digit) for digit in str(number)]
            every = word.has("plural") or (count == len(lying) and not inverse)
            copies = lying.count(number) or 1 if every and count in (None, len(lying)) else count or 1
            copies = copies if not inverse else lying.count(number)
            found["singled_out"] = int(
                count is not None and count < lying.count(number) and passage.has("only", "just_one", "of")
            )
            (staying if inverse or word.precedes("besides") else faces).extend(digits * copies)
            count = None
    if total and len(set(faces)) == 1:
        faces = faces[:1] * total
    unread += [str(n) for n in (total, count) if faces and n not in (None, len(faces))]
    count = count if total is None else total
    if staying or passage.has("remainder"):
        staying = staying if holds(lying, staying) else []
        faces, count = list(without(lying, staying)), None
    elif count and passage.has("low", "high") and not faces and count <= len(lying):
        faces, count = sorted(lying, reverse=passage.has("high"))[:count], None
    elif passage.has("low", "high") and not faces and not count:
        faces = sorted(lying, reverse=passage.has("high"))[:1]
    faces = faces if set(faces) <= set(FACES) else []
    singled = bool(found.pop("singled_out", 0)) or (
        passage.fits("just_one", "only 1") and len(faces) == 1 and not passage.has("plural")
    )
    number = None if faces else count
    return DiceMeant(tuple(faces), number=number, singled_out=singled, unread=tuple(unread), **found)
