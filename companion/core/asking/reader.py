"""Reads a question into clauses of tagged words."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from companion.core.asking.lexicon import VERB_MARKS, Entry, Lexicon
from companion.core.asking.question import Clause, Question, Word, tags_of
from companion.core.names import fold
from companion.core.spelling.endings import SEPARABLE_PREFIXES, is_ending

_WORD = r"w/o\b|->|→|\+(?=[0-9])|[a-z]+(?:'[a-z]{1,2}\b)?|[0-9]{1,9}(?:'?s\b|th\b|nd\b|rd\b|st\b)?"
_SIGNS = {"->": "onto", "→": "onto", "+": "extra"}
# No clause ends inside "3, 2 and 1", though one does in "wave 3, 2 zombies".
_LISTING = r"(?<=[0-9]),\s{0,3}[0-9]\s{0,3}(?:[,.?!-]|$|(?:and|or|es|meg|dice|kock[a-z]*)\b)"
_STOP = rf"(?P<sentence>[.?!]+|\n\s*\n)|(?P<clause>(?!{_LISTING})[,;:()–—]|\s-+\s)"
# The Hungarian "may" shows on a verb even if its stem is not known.
_POTENTIAL = re.compile(
    "(?<=..)h[ae]?t(?:ja|juk)$|(?<=..)h[ae]t(?:ja|i|[oe][km]|[oe]tt|sz|unk|juk|n[ae][km]?)?$"
)
# Mending is slow, so a long text gets it only within so many characters of either end, where it asks.
_MENDED_REACH = 200
_MODAL = re.compile("tud|lehet|szabad|kell")
_CLITICS = {"s": {"owner"}, "m": {"i_am"}}
_TELLING_LENGTH = 4
# In a set phrase such as "stop Adam", these still count by themselves.
_STILL_READ = ("$name", "$thing", "$act")
_WISH_REACH = 4
_PREFIX_REACH = (-1, 2, 3, 1, -2, 4)


def read(lexicon: Lexicon, typed: str, names: Mapping[str, str], *, also: str = "name") -> Question:
    """`names` gives the tag for each name that only this table uses. Each of them `also` gets that tag."""
    typed = unicodedata.normalize("NFC", typed)
    # Letter by letter, so that a place in one is the same place in the other.
    folded = "".join("\n" if char == "\n" else fold(char)[:1] or " " for char in typed.replace("’", "'"))
    own = {
        name: lexicon.widened(also) | lexicon.widened(tag)
        for spelled, tag in names.items()
        if (name := fold(spelled))
    }
    unusual = [rf"(?<!\w){re.escape(name)}[a-z]*" for name in own if not (name.isascii() and name.isalpha())]
    tokens = list(re.finditer("|".join([*unusual, _WORD, _STOP]), folded))
    lang = _language(lexicon, [token[0] for token in tokens if not token.lastgroup], typed)
    reading = _Reading(lexicon, typed, lang, own)
    clauses, run, sentence, first = [], [], 0, 0
    for token in [*tokens, None]:
        if token and not token.lastgroup:
            run.append(Word(_SIGNS.get(token[0], token[0]), token.span()))
            continue
        clauses += [Clause(words, sentence, asks=False) for words in _clauses(reading.tagged(run))]
        run = []
        if token and token.lastgroup == "sentence" and clauses[first:]:
            for clause in clauses[first:]:
                clause.asks = "?" in token[0]
            sentence, first = sentence + 1, len(clauses)
    for clause, then in pairwise(clauses):
        # In „anélkül, hogy ...” it is the second clause that is done without.
        if clause.words[-1].has("without", "instead") and then.words[0].has("purpose"):
            then.words.insert(0, clause.words.pop())
        elif (
            clause.words[-1].text == "ugy" and then.words[1:] and then.words[1].has("not")
        ):  # „úgy, hogy nem”
            then.words[1].tags.add("without")
    clauses = [clause for clause in clauses if clause.words]
    _close_around_an_aside(clauses)
    for clause in clauses:
        for word, following in pairwise(clause.words):
            word.after, following.before = following, word
        for word in filter(_is_a_noun_made_verb, clause.words):
            word.tags |= {"use", "act"}
    talk = list(_small_talk(clauses))
    said = [clause for clause in clauses if clause not in talk]
    return Question(typed, lang, said, talk) if said else Question(typed, lang, clauses, [])


def _close_around_an_aside(clauses: list[Clause]) -> None:
    """In "can Jennie, who has fired, shoot again?" the first part belongs to the third."""
    for begun, aside, rest in zip(clauses, clauses[1:], clauses[2:], strict=False):
        hangs = begun.opener.has("inverts") and begun.words[-1].has("name", "subject")
        if hangs and begun.sentence == rest.sentence and rest.words[0].has("act") and not begun.words[3:]:
            aside.words[0].tags -= {"who", "wh"}
            rest.words = begun.words + rest.words
            clauses.remove(begun)
            return


def _small_talk(clauses: list[Clause]) -> Iterator[Clause]:
    """As "Hi all.", "sorry if this is dumb" and, after the question, "Ruth thinks so." and "Or not?"."""
    asked = False
    for _, grouped in groupby(clauses, lambda clause: clause.sentence):
        sentence = list(grouped)
        words, asks = [word for clause in sentence for word in clause.words], sentence[0].asks
        tags = tags_of(word for word in words if asks or not (asked and word.has("name")))
        is_the_question = (asks and "may" in tags) or (not asked and (asks or sentence[-1] is clauses[-1]))
        # "If not, why not?" and "Or is that not how it works?" only follow the question up.
        follows_up = asked and words[0].has("or", "if") and tags.isdisjoint(("content", "number"))
        says_nothing = tags.isdisjoint(("content", "number", "wh", "i_am", "speaking"))
        if follows_up or (says_nothing and not is_the_question):
            yield from sentence
        else:
            yield from (each for each in sentence if each.fits("if !content|may|number|outside"))
        asked |= asks


def _is_a_noun_made_verb(word: Word) -> bool:
    """As in "can he chainsaw them" and „láncfűrészezhet”."""
    subject = word.before if word.follows("name", "subject") and not word.follows("owner") else None
    after_can = subject is not None and subject.follows("inverts") and subject.follows("may")
    conjugated = word.has("may") or word.text.endswith(("zni", "lni"))
    return word.has("thing") and not word.has("act") and (after_can or conjugated)


def _language(lexicon: Lexicon, spellings: list[str], typed: str) -> str:
    """A short word is in both by chance, and the name of a card is used in both."""

    def familiar(lang: str) -> float:
        found = ((word, entry) for word in spellings for entry in lexicon.as_spelled(word, lang))
        return sum(min(len(word), _TELLING_LENGTH) / (3 if entry.is_a_name else 1) for word, entry in found)

    signs = bool(re.search("[éíöőúüű]", typed)) + any(_POTENTIAL.search(word[2:]) for word in spellings)
    return "en" if familiar("en") >= familiar("hu") + _TELLING_LENGTH * signs else "hu"


class _Reading:
    def __init__(self, lexicon: Lexicon, typed: str, lang: str, nicknames: dict[str, frozenset[str]]) -> None:
        self._lexicon = lexicon
        self._typed = typed
        self._lang = lang
        self._nicknames = nicknames

    def tagged(self, words: list[Word]) -> list[Word]:
        if self._lang == "hu":
            words = self._with_prefixes_rejoined(self._with_endings_joined(words))
        words = [part for word in words for part in self._looked_up(word)]
        # „Ki” is a prefix, and not "who", after most words and where someone else is the subject.
        has_subject = any(
            word.has("name") and following.has("article", "1", "now", "left")
            for word, following in pairwise(words)
        )
        for earlier, word in zip([None, *words], words, strict=False):
            opens = earlier is None or earlier.has("joint", "aside", "if", "name")
            if word.text == "ki" and (has_subject or not opens):
                word.tags = set()
        return self._with_phrases_joined(words)

    def _with_endings_joined(self, words: list[Word]) -> list[Word]:
        """Hungarian puts a hyphen before some endings: "Jennie-nek", "2-es"."""
        joined: list[Word] = []
        for word in words:
            gap = self._typed[joined[-1].span[1] : word.span[0]] if joined else " "
            if gap in ("-", "") and is_ending(word.text, "hu"):
                joined[-1].span = joined[-1].span[0], word.span[1]
                joined[-1].tags |= {"whether"} if word.text == "e" else self._lexicon.marks(word.text, "hu")
            else:
                joined.append(word)
        return joined

    def _with_prefixes_rejoined(self, words: list[Word]) -> list[Word]:
        """Hungarian parts a verb from its prefix: "adhatja oda" and "oda tudja adni" are both "odaad"."""
        for place, prefix in enumerate(words):
            # A prefix that opens a question is followed by "can" or "must".
            asks_who = (
                place == 0 and prefix.text == "ki" and not any(_MODAL.match(w.text) for w in words[1:2])
            )
            means_more = self._typed[slice(*prefix.span)].lower() == "még"
            if asks_who or means_more or prefix.text not in SEPARABLE_PREFIXES:
                continue
            for verb in (words[place + step] for step in _PREFIX_REACH if 0 <= place + step < len(words)):
                if self._takes_prefix(verb.text, prefix.text):
                    verb.text, prefix.text = prefix.text + verb.text, ""
                    break
        return [word for word in words if word.text]

    def _takes_prefix(self, verb: str, prefix: str) -> bool:
        """Whether the vocabulary has the two as one word."""
        stem, _ = self._lexicon.split(prefix + verb, "hu", self._lexicon.stems["hu"]) or ("", set())
        alone = self._lexicon.as_spelled(verb, "hu")
        shortest = len(prefix) + (len(alone[0].stem) if alone else 0)
        return stem.startswith(prefix) and len(stem) >= max(shortest, len(prefix) + 2)

    def _looked_up(self, word: Word) -> Iterator[Word]:
        spelling, _, clitic = word.text.partition("'")
        if clitic == "t":
            spelling += clitic
        marks = word.tags | _CLITICS.get(clitic, set())
        if self._lang == "hu" and (potential := _POTENTIAL.search(spelling)):
            marks |= {"may"} | self._lexicon.marks(potential[0], "hu") - {"object", "owned"}
        if nickname := self._as_nickname(word, spelling):
            yield Word(spelling, word.span, spelling, nickname | marks)
        elif digits := re.fullmatch(r"([0-9]+)(s?)", spelling):
            plural = {"plural", "sized"} if digits[2] or clitic else set()
            yield Word(digits[1], word.span, digits[1], {"number", str(int(digits[1]))} | plural | marks)
        elif entries := self._entries(word, spelling):
            yield from (Word(spelling, word.span, entry.stem, {*entry.tags, *marks}) for entry in entries)
        else:
            yield Word(spelling, word.span, spelling, {"unknown"} | marks)

    def _entries(self, word: Word, spelling: str) -> tuple[Entry, ...]:
        near_an_end = min(word.span[0], len(self._typed) - word.span[1]) < _MENDED_REACH
        return (self._lexicon.find if near_an_end else self._lexicon.as_spelled)(spelling, self._lang)

    def _as_nickname(self, word: Word, spelling: str) -> set[str] | None:
        """Someone called Max or Will is meant only with a capital, as the word has its own meaning."""
        found = self._lexicon.split(spelling, self._lang, self._nicknames)
        if not found or not spelling.startswith(found[0]):
            return None
        usual = self._lexicon.as_spelled(spelling, self._lang)
        is_a_word = usual and "name" not in usual[0].tags and len(usual[0].stem) >= len(found[0])
        if is_a_word and (spelling != found[0] or not self._typed[word.span[0]].isupper()):
            return None
        return {*self._nicknames[found[0]], *found[1] - VERB_MARKS}

    def _with_phrases_joined(self, words: list[Word]) -> list[Word]:
        phrases, joined, start = self._lexicon.phrases[self._lang], [], 0
        while start < len(words):
            word, kept = words[start], []
            begun = {**phrases.get(word.stem, {}), **phrases.get(word.text, {})}
            fitting = [parts for parts in begun if _spell(words[start : start + len(parts)], parts)]
            if parts := max(fitting, key=lambda each: (len(each), each[0] == word.text), default=()):
                last = words[start + len(parts) - 1]
                marks = tags_of(words[start : start + len(parts)]) & self._lexicon.ending_tags
                marks -= {"may"} if "can" in parts[1:] else set()  # "gas can"
                span = word.span[0], last.span[1]
                tags = {*begun[parts], *marks} if begun[parts] else set()  # „nem tudom” asks no leave
                word = Word(" ".join(parts), span, " ".join(parts), tags)
                kept = [words[start + at] for at, part in enumerate(parts) if part in _STILL_READ]
                word.span = span[0], kept[0].span[0] if kept else span[1]
            joined += [word, *kept]
            start += len(parts) or 1
        return joined


def _spell(words: list[Word], parts: tuple[str, ...]) -> bool:
    return len(words) == len(parts) and all(map(_is_part, words, parts))


def _is_part(word: Word, part: str) -> bool:
    if word.has("unknown"):  # it is met only in phrases, and may have an ending
        return word.text.startswith(part) and is_ending(word.text.removeprefix(part), "hu")
    return part in (word.stem, word.text) or (part[0] == "$" and word.has(part[1:]))


def _clauses(words: list[Word]) -> Iterator[list[Word]]:
    for place, word in enumerate(words[1:], 1):
        # These follow their noun, and the two are set apart as in English.
        noun = words[place - 1]
        if word.text == "helyett" and noun.has("limb", "thing", "act", "bite"):
            word.tags = {"instead", "joint", "postposition"}
        apart = word.has("instead", "without") or noun.has("noun" if word.text == "utan" else "bite", "act")
        if word.has("postposition") and apart and not noun.has("may") and words[2:]:
            start = place - 1 - (place > 1 and noun.has("end", "help") and words[place - 2].has("noun"))
            yield from _clauses(words[:start] + words[place + 1 :])
            yield [word, *words[start:place]]
            return
    start = 0
    for place in range(1, len(words)):
        if _starts_a_clause(words[start:place], words[place], words[place + 1 :]):
            yield words[start:place]
            start = place
    if words:
        yield words[start:]


def _turns_to_a_wish(begun: list[Word], word: Word, rest: list[Word]) -> bool:
    """As in "he took a bite and wants to run", where the first act is only told."""
    joins = word.has("and") and any(each.has("wish", "now") for each in rest[:_WISH_REACH])
    resumes = word.has("he", "she", "i") and any(each.has("wish") for each in rest[:1])
    if not (joins or resumes):
        return False
    said = tags_of(begun)
    told = not said.isdisjoint(("act", "bite")) and said.isdisjoint(("wish", "may", "wh", "and"))
    return told and any(each.has("act") for each in rest)


def _turns_to_another(begun: list[Word], word: Word, rest: list[Word]) -> bool:
    """As in „Ruth végzett Ádám futhat?”, where the name before the verb is its subject."""
    if not (word.has("name") and rest and {"may", "act"} <= rest[0].tags):
        return False
    said = tags_of(begun)
    told = any(
        each.has("done", "have", "facing") or (each.is_verb and not each.has("thing")) for each in begun
    )
    return told and "name" in said and said.isdisjoint(("may", "wh"))


def _starts_a_clause(begun: list[Word], word: Word, rest: list[Word]) -> bool:
    """As "but" and "if" do, and "can he" or "how many" with no comma before them."""
    offers_another = word.has("or") and rest[2:] and rest[0].has("inverts", "must")
    if offers_another or _turns_to_a_wish(begun, word, rest) or _turns_to_another(begun, word, rest):
        return True
    if not word.has("joint", "if", "inverts", "wh", "may") or all(w.has("joint", "aside") for w in begun):
        return False
    said = tags_of(begun)
    inverted = word.has("inverts") and any(each.has("subject", "dummy", "name") for each in rest[:1])
    asks = word.has("wh") and "name" in said and len(begun) > 2 and len(rest) > 1
    # Hungarian has no such word order: "üres a puskája újratöltheti" turns at the second verb.
    stated = any(each.has("have", "facing") or {"act", "past"} <= each.tags for each in begun)
    turns = {"may", "act"} <= word.tags and stated and said.isdisjoint(("may", "wh"))
    return word.has("joint", "if") or (inverted and "wh" not in said) or asks or turns
