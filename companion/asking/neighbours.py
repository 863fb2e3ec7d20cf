"""What a word means only by its neighbours."""

from itertools import pairwise

from companion.asking.clauses import LINKS
from companion.asking.words import Word

_OF_A_CARD = frozenset({"card_name", "thing", "noun"})


def _begins(word: Word) -> bool:
    return word.before is None or bool(word.before.stop)


def mark_by_neighbours(words: list[Word]) -> None:
    for word, following in pairwise(words):
        word.after, following.before = following, word
    for word in words:
        if word.text == "ki" and not (_begins(word) or word.follows(*LINKS, "aside")):
            word.tags.clear()  # a prefix, and not "who"
        if word.has("card_name") and word.has("act"):
            _tell_noun_from_verb(word)
        if word.has("past") and not word.has("act", "is", "have", "does") and word.has("object"):
            word.tags -= {"past"}  # the same ending makes a noun an object
        if word.text == "hat" and word.follows("article") and word.precedes("content"):
            word.tags -= {"may", "aside"}  # six, and not „hát”
        elif word.text == "hat" and not word.precedes("zombie", "card", "dice", "ammo", "life"):
            word.tags -= {"number", "6"}


def _tell_noun_from_verb(word: Word) -> None:
    """ "Scout", "Cure" and "Run" are cards, and things to do. To run is to play the card."""
    if word.has("event_card"):
        is_noun = word.follows("article", "whose", "number", "with", "owner") and not _begins(word)
        word.tags -= {"act"} if is_noun else set()
        return
    follows = word.follows("article", "whose", "owner", "act", "with") and not _begins(word)
    if (follows or word.precedes("card")) and not word.has("doing", "past"):
        word.tags &= {*_OF_A_CARD, "content", "owner", "object", "instrument"}
    else:
        word.tags, word.name = word.tags - _OF_A_CARD, ""
