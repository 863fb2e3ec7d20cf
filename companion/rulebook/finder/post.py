"""Reads a question of any length as sentences, and weighs each by how near it is to what is being asked."""

import re
from itertools import pairwise
from typing import NamedTuple

from companion.core.names import fold, printable
from companion.rulebook.finder.lexicon import Lexicon
from companion.rulebook.finder.reader import Reader, Reading

# What is left of a sentence's weight for each sentence between it and a question.
_FADING_BEFORE = 0.85
_FADING_AFTER = 0.6
_FAINTEST = 0.2
# A sentence without punctuation is cut into pieces of about this many words.
_LONGEST_SENTENCE = 40
_PLAYER = "name"
_SOMEONE_ELSE = "someone_else"
_OTHER_GAME, _THIS_GAME, _USED_TO = ("other_game",), ("this_game",), ("used_to",)
# With nothing but these around it, a character's name is what the question is about.
_ABOUT_A_CHARACTER = frozenset(("start", "setup", "character", "pile", "board", "effect", "difference"))

# A full stop after a number may mark a Hungarian ordinal, so there a capital must follow.
_BREAK = re.compile(r"(?<=[^\s(][!?])\s+|(?<=\D\.)\s+|(?<=\d\.)\s+(?=[A-ZÁÉÍÓÖŐÚÜŰ])|\n\s*\n")
_ASKING = re.compile(
    r"\b(how|what|whats|where|when does|which|can (i|we|you|he|she)"
    r"|(do|does|is|are|should) (i|we|it|that|there)"
    r"|wonder\w*|question|whether|hogyan|hova|hany|mennyi\w*|mikor|melyik|mit|mi (van|lesz|legyen|tortenik)"
    r"|lehet|szabad|kerdes\w*|vajon|ilyenkor|\w+h[ae]t([oe][mk]|ja|i|unk|juk))\b"
)
_FIRST_PERSON = frozenset(("i", "me", "my", "mine", "im", "ive", "en", "nekem", "nalam", "enyem", "rajtam"))
# Someone who only has an opinion takes no part in the situation.
_ONLY_TALKS = frozenset(("says", "say", "said", "thinks", "think", "thought", "insists", "szerint"))
_CAPITALISED = re.compile(r"(?<=[^\W_] )[A-ZÁÉÍÓÖŐÚÜŰ][^\W\d_]+")


class Sentence(NamedTuple):
    reading: Reading
    weight: float
    """1 for a sentence that asks, and less for what is told around it."""
    strangers: int
    """Its capitalised words that the vocabulary lacks, such as the title of another game."""

    @property
    def asks(self) -> bool:
        return self.weight == 1


Post = list[Sentence]


def read_post(text: str, reader: Reader, lexicon: Lexicon, *, unfinished: bool = False) -> Post:
    written = [piece for sentence in _BREAK.split(text) for piece in _pieces(printable(sentence))] or [""]
    readings = reader.read_all(written, unfinished=unfinished)
    told = {senses for reading in readings for senses in reading.terms if senses[0] not in lexicon.light}
    if any(_ABOUT_A_CHARACTER.isdisjoint(senses) for senses in told - {(_PLAYER,)}):
        readings = _without_names(readings, reader)
    post = [
        Sentence(reading, weight, len(set(map(fold, _CAPITALISED.findall(sentence))) & set(reading.unknown)))
        for sentence, reading, weight in zip(written, readings, _weights(written), strict=True)
    ]
    return _without_comparisons(post, reader)


def merged(sentences: Post) -> Reading:
    """The sentences as if they were one."""
    readings = [sentence.reading for sentence in sentences]
    return Reading(
        list(dict.fromkeys(senses for reading in readings for senses in reading.terms)),
        {senses for reading in readings for senses in reading.guessed},
        [word for reading in readings for word in reading.unknown],
    )


def _pieces(sentence: str) -> list[str]:
    words = sentence.split()
    size = len(words) if len(words) <= _LONGEST_SENTENCE else _LONGEST_SENTENCE // 2
    return [" ".join(words[max(0, end - size) : end]) for end in range(len(words), 0, -size or -1)][::-1]


def _weights(sentences: list[str]) -> list[float]:
    asking = [at for at, sentence in enumerate(sentences) if "?" in sentence[-3:]]
    asking = asking or [at for at, sentence in enumerate(sentences) if _ASKING.search(fold(sentence))][-1:]
    asking = asking or [len(sentences) - 1]
    return [
        max(
            _FAINTEST,
            *(_FADING_BEFORE ** (ask - at) if at <= ask else _FADING_AFTER ** (at - ask) for ask in asking),
        )
        for at in range(len(sentences))
    ]


def _without_comparisons(post: Post, reader: Reader) -> Post:
    """Another game is not what is asked about if the player only comes from it, or compares it to this."""
    asks_of_this = any(_THIS_GAME in sentence.reading.terms for sentence in post if sentence.asks)
    kept = []
    for sentence in post:
        reading = sentence.reading
        elsewhere = sentence.strangers or _OTHER_GAME in reading.terms
        if elsewhere and not sentence.asks and (asks_of_this or _USED_TO in reading.terms):
            continue
        if elsewhere and _USED_TO in reading.terms[:1]:
            titles = reader.words_for(_OTHER_GAME[0], reading)
            reading = reading._replace(
                terms=[senses for senses in reading.terms[1:] if senses != _OTHER_GAME],
                spellings=tuple(word for word in reading.spellings if word not in titles),
            )
        kept.append(sentence._replace(reading=reading))
    return kept


def _without_names(readings: list[Reading], reader: Reader) -> list[Reading]:
    """Who is meant never matters to a rule, only whether a second player comes into it."""
    players: set[str] = set()
    nameless = []
    for reading in readings:
        words = reading.spellings
        names = reader.words_for(_PLAYER, reading)
        acting = [word for word, then in pairwise((*words, "")) if then not in _ONLY_TALKS]
        here = {word[:2] if word in names else "" for word in acting if word in names | _FIRST_PERSON}
        players |= here
        terms = [senses for senses in reading.terms if senses != (_PLAYER,)]
        nameless.append(
            reading._replace(
                terms=[*terms, (_SOMEONE_ELSE,)] if here and len(players) > 1 else terms,
                spellings=tuple(word for word in words if word not in names),
            )
        )
    return nameless
