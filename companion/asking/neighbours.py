"""What a word means only by its neighbours, and the commas that they imply."""

from collections.abc import Iterator
from itertools import pairwise

from companion.asking.clauses import LINKS
from companion.asking.words import Word


def _begins(word: Word) -> bool:
    return word.before is None or bool(word.before.stop)


def mark_by_neighbours(words: list[Word]) -> None:
    """Adds what a word means only by its neighbours."""
    for word, following in pairwise(words):
        word.after, following.before = following, word
    for word in words:
        if (
            word.text == "meg"
            and word.before
            and (
                word.before.stop
                or (word.follows("thing", "name", "number") and word.follows("object", "sized"))
            )
            and word.precedes("article", "name", "number")
        ):
            word.tags.add("and")
        if word.text == "ki" and word.before and not (word.before.stop or word.follows(*LINKS, "aside")):
            word.tags.clear()  # a prefix, and not "who"
        if (
            word.has("event_card")
            and word.follows(
                "article", "whose", "number", "with", "owner", *["both"] * word.text.endswith("s")
            )
            and not _begins(word)
        ):
            word.tags -= {"act"}
        elif word.has("card_name") and word.has("act") and not word.has("event_card"):
            _tell_noun_from_verb(word)
        subject = (
            word.follows("name", "subject")
            and not word.follows("owner")
            and not (word.before and word.before.stop)
        )
        if (
            subject
            and word.has("card_name")
            and word.precedes("article", "whose", "owner", "it", "both")
            and word.text.isascii()
            and not word.has("object", "instrument", "owned")
            and not word.stop
        ):
            word.tags |= {"act", "noun_verb"}  # "can he chainsaw the zombie?"
        participle = word.has("past") and word.follows("article", "whose", "owner") and word.precedes("noun")
        possible = word.text.endswith(("hato", "heto")) and word.precedes("noun") and not word.stop
        if word.has("act") and (participle or possible or word.has("without")):
            word.tags = word.tags & {"without", "not", "content", "past"} | {"describes"}
        if word.has("past") and not word.has("act", "is", "have", "does") and word.has("object"):
            word.tags -= {"past"}  # the same ending makes a noun an object
        if word.text == "hat" and word.follows("article") and word.precedes("content"):
            word.tags -= {"may", "aside"}  # six, and not „hát”
        elif word.text == "hat" and not word.precedes("zombie", "card", "dice", "ammo", "life"):
            word.tags -= {"number", "6"}
        if word.text in ("4", "four") and word.precedes("him", "her", "me", "them"):
            word.tags = {"for"}
        plural = word.after and word.after.text.endswith("s") and word.precedes("zombie", "person", "ammo")
        if word.text in ("to", "too") and word.follows("act") and plural:
            word.tags = {"number", "2"}  # as dictation writes it
        if word.has("number") and not word.has("sized") and _is_the_whole(word):
            word.tags.add("among")
        if word.text == "own" and word.follows("whose", "owner"):
            word.tags -= {"have"}
        if word.has("enough") and any(each.has("to") for each in _onward(word)):  # "enough cards to run?"
            word.tags.add("may")


def _onward(word: Word) -> Iterator[Word]:
    """The words after it, up to the next stop."""
    while word.after and not word.stop:
        word = word.after
        yield word


def _is_the_whole(number: Word) -> bool:
    """It says how many there are to choose from: "one of the three", „egyet a három zombiból”."""
    lead, noun = (
        (number.before.lead if number.before and number.follows("owner") else number.lead),
        number.after,
    )
    if not number.follows("article", "whose", "owner") or number.number == 1:
        return False
    if lead and lead.has("of") and not (number.has("digits") and not number.precedes("noun", "sized")):
        return lead.follows("number", "any")
    chosen = noun and noun.after and noun.after.text.startswith("egyik")
    return bool(chosen or number.has("from") or (noun and noun.has("from") and noun.has("content")))


def _tell_noun_from_verb(word: Word) -> None:
    """ "Scout" and "Cure" are cards, and things to do."""
    follows = word.follows("article", "whose", "owner", "act", "with") and not _begins(word)
    if (follows or word.precedes("card")) and not word.has("doing", "past"):
        word.tags &= {"card_name", "thing", "noun", "content", "owner", "object", "instrument"}
    else:
        word.tags, word.name = word.tags - {"card_name", "thing", "noun"}, ""


def _is_finite(word: Word, lang: str) -> bool:
    """It is surely the verb of a clause of its own, in the present tense."""
    if not word.has("act") or word.has("describes", "past", "doing", "card_name"):
        return False
    if lang == "en":
        return word.precedes("article", "whose", "it", "owner", "for", "number", "under", "card_name") and (
            word.follows("thing", "it", "zombie", "card", "number") and not word.follows("owner")
        )
    if word.has("inside"):  # „készenlétbe teszi”
        return word.precedes("act") and word.after is not None and _is_finite(word.after, lang)
    inflected = word.has("infinitive", "instrument", "dative", "onto", "from", "reason", "near", "sized")
    return not inflected and (word.has("may") or word.text.endswith(("i", "ja", "za", "sa")))


def punctuate(words: list[Word], lang: str) -> None:
    """Puts in the commas that dictation leaves out: "she buys the gun loads it and fires"."""
    verb, has_object = None, False
    for word in words:
        if verb and has_object and word.before and _is_finite(word, lang) and not word.follows("inside"):
            word.before.stop = word.before.stop or ","
            verb = None
        if word.has(*LINKS) or _begins(word):
            verb, has_object = None, False
        if verb is None and word.has("act") and not word.has("describes", "card_name", "let", "help"):
            verb = word if lang == "en" or _is_finite(word, lang) else None
            has_object &= lang == "hu" and not word.has("inside")
        elif word.has("thing", "it", "zombie", "card"):
            has_object = True
