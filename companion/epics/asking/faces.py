"""The dice that a question speaks of."""

from typing import NamedTuple

from companion.core.asking.focus import Focus
from companion.core.asking.question import Clause, Word
from companion.epics.dice import FACES, Dice


class Faces(NamedTuple):
    named: Dice
    how_many: int | None
    """How many dice, where it gives no faces."""
    aim: int | None
    """The face that they are to show."""
    spared: Dice = ()
    """Those that are to stay as they lie."""


def faces_in(focus: Focus, lying: Dice) -> Faces:
    named: list[int] = []
    count = aim = copies = None
    words = focus.question.words if focus.fits("remainder !sized") else _words(focus)
    made_from = any(word.has("number") and word.has("from") for word in words)  # „kettesből hatost”
    spared = [word for word in words if word.number in FACES and _is_spared(word, focus)]
    for word in (word for word in words if word not in spared):
        number = word.number
        if word.has("all") and not word.has("everyone"):
            copies = -1
        if number is None or (word.follows("go", "inside") and word.text == "one") or _is_no_face(word):
            continue
        if _counts_dice(word, lying, listing=bool(named)):
            count = number
        elif word.precedes("number") and not word.text.isdigit() and not word.has("sized"):
            copies = number
        elif number in FACES and (_is_aim(word) or (made_from and not word.has("from"))):
            aim = number
        elif number in FACES:
            several = copies == -1 or (copies is None and word.has("plural", "owner"))
            named += [number] * (max(1, lying.count(number)) if several else copies or 1)
            copies = None
    kept = [word.number for word in spared if not word.precedes("sized")]
    staying = tuple(face for face in lying if face in kept)
    if staying and not (named or count):
        named = [face for face in lying if face not in staying]
    if aim and not named and focus.has("ability") and not focus.has("change"):  # „használja az egyesre”
        return Faces((aim,), count, None)
    return Faces(tuple(named), count, aim, staying)


def _counts_dice(word: Word, lying: Dice, *, listing: bool) -> bool:
    """As in "two dice" and „mind a hatot”, but not in "the 3, 2 and 1 dice"."""
    listed = listing and word.text.isdigit() and word.comes_with("number", "and")
    every = word.comes_with("all") and word.number == len(lying)
    counted = word.precedes("dice", "of", "again", "add", "most", "least") and not listed
    return (every or counted) and not word.has("sized")


def _words(focus: Focus) -> list[Word]:
    """A list of faces goes on past its commas."""
    words = list(focus.words)
    for clause in focus.later:
        if clause.sentence != focus.clauses[-1].sentence or not _lists_faces(clause):
            break
        words += clause.words
    return words


def _is_spared(face: Word, focus: Focus) -> bool:
    """As in "all but the sixes" and "leave the sixes and reroll the 2"."""
    near = face.backward() if focus.question.lang == "en" else face.onward()
    word = next((word for word in near if word.has("act", "besides", "remainder")), None)
    kept = word.has("keep", "switch", "besides", "remainder") if word else focus.has("remainder")
    return kept and any(word.has("reroll") or (word.has("roll") and word.is_verb) for word in focus.words)


def _lists_faces(clause: Clause) -> bool:
    first = next((word for word in clause.words if word.has("number", "act", "name")), None)
    return first is not None and first.has("number") and not first.precedes("life")


def _is_no_face(word: Word) -> bool:
    """As in "for 1 life", "up by one" and "eggyel"."""
    alone = word.text in ("one", "egy", "egyet") and not (
        word.precedes("dice", "number") or word.follows("article")
    )
    return word.precedes("life", "time") or word.follows("by") or word.text == "eggyel" or alone


def _is_aim(word: Word) -> bool:
    """As in "to a 6", "hatosra" and "make the 2 a 6"."""
    second = word.follows("article") and word.follows("indefinite") and word.comes_with("number")
    return second or word.has("onto", "becoming") or word.comes_with("to", "into")
