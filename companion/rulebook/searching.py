"""Finds the rules that answer a question, by a linear model of its words and their letters."""

import re
from collections.abc import Collection, Iterator
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import InputError
from companion.core.names import fold, slips_of
from companion.core.weights import Contender, Features, LinearModel, weights_in
from companion.rulebook import book, files
from companion.rulebook.book import RuleEntry
from companion.rulebook.files import say

MAX_QUESTION_LENGTH = 2000
MOST_RULES = 3
NO_RULE = "none"

_RUNNER_UP_SHARE = 0.1
_LEAST_CHANCE = 0.12
_HEAD_START = 1.6
"""Between games, a rule of the one listed first wins a near tie."""
_TOLD = 0.9
"""The weight of the sentence before the question. It halves with each further one, and is less after it."""
_SHORTEST_BEGINNING = 3
_SHORTEST_MENDED = 5
_MOST_MENDED = 20
_OF_A_CHARACTER = r"start|begin|kezd|charact|karakter"
_SILENCE_SHARE = 0.5
"""A rule is shown if it is at least this likely beside "none": silence helps a player less."""
# The words by which a question calls for an entry's advice, without accents.
_NEEDS = {
    "forgot": r"(forg[oe]t|felejt)(?!\w* (how|what|when|whether|if|hogyan|mikor)\b)|overlook|neglect|mistake|"
    r"accident|noticed|reali[sz]ed|oops|missed|skipped|feledkez|(ki|el)maradt|tevedesbol|veletlen|eszre",
    "sort": r"\bsort|jumble|muddle|mixed|unsorted|separate|valogat|szortir|osszekevered|omleszt|kiborit",
}


class _Found(NamedTuple):
    likeness: float
    """How like the game's own questions this one is."""
    rules: list[str]


def search(
    question: str,
    about: str | None = None,
    *,
    prefer: str | None = None,
    typing: bool = False,
    concepts: Collection[str] = (),
) -> list[RuleEntry]:
    """At most three entries, best first; none if the rules do not answer. The question is in any language.

    `about` searches one game only. `prefer` keeps to that game unless the question names another. With
    `typing`, the last word may be unfinished. If the first entry has advice that the question calls for, that
    is its answer. `concepts` are what a reader with a vocabulary has made of its words.

    Raises InputError if the question is longer than `MAX_QUESTION_LENGTH`.
    """
    if len(question) > MAX_QUESTION_LENGTH:
        raise InputError(say("too_long", limit=MAX_QUESTION_LENGTH))
    games = [about] if about else _games_meant(fold(question), prefer)
    found = [
        _search(question, game, concepts, typing=typing) for game in games if weights_file(game).exists()
    ]
    best = max(
        found,
        key=lambda each: each.likeness * _HEAD_START ** (each is found[0] and bool(each.rules)),
        default=None,
    )
    if not (best and best.rules):
        return []
    first, *others = map(book.entry, best.rules)
    need = _need(question, first)
    return [book.advice_first(first, need) if need else first, *others]


def weights_file(game: str) -> Path:
    return files.FOLDER / "fitted" / f"{game}.txt"


def _games_meant(folded: str, prefer: str | None) -> list[str]:
    named = [
        game
        for game, contents in files.contents().items()
        if any(re.search(rf"\b{re.escape(name)}", folded) for name in contents.get("names", ()))
    ]
    # The preferred game stays in the running: a player may well be called Malcolm.
    return list(dict.fromkeys([prefer, *named] if prefer else named or files.contents()))


def sentences_of(question: str) -> list[tuple[float, list[str]]]:
    """The words of each sentence, with its weight: the less, the further it is from one that asks."""
    parts = [fold(part) for part in re.findall(r"[^.!?\n]+[.!?]*", question)]
    parts = [part for part in parts if re.search(r"[\w@*|]", part)]
    asking = [at for at, part in enumerate(parts) if part.endswith("?")] or range(len(parts))

    def weight(at: int) -> float:
        distance = min(abs(at - other) for other in asking)
        return max(0.1, _TOLD / 2 ** (distance - 1 + 2 * (at > asking[-1]))) if distance else 1.0

    return [
        (weight(at), re.findall(r"\w+|[@*|+\[]|->", part.replace("'", ""))) for at, part in enumerate(parts)
    ]


def _grams(words: list[str]) -> Iterator[tuple[str, float]]:
    for before, word in zip(["", *words], words, strict=False):
        yield f"w {word}", 1
        yield f"p {before[:5]} {word[:5]}", 1
        padded = f"<{word[:24]}>"
        grams = [padded[at : at + size] for size in (3, 4, 5) for at in range(len(padded) - size + 1)]
        yield from ((gram, 0.5) for gram in grams)


def features_of(
    sentences: list[tuple[float, list[str]]], unheard: list[str], concepts: Collection[str]
) -> Features:
    """`unheard` are the words of the asking sentences that no fitted question has."""
    strengths: dict[str, float] = {}
    for weight, words in sentences:
        for gram, strength in _grams(words):
            strengths[gram] = max(strengths.get(gram, 0), weight * strength)
    length = sqrt(sum(strength**2 for strength in strengths.values())) or 1
    share = len(unheard) / max(1, sum(len(words) for weight, words in sentences if weight == 1))
    features = {gram: 3 * strength / length for gram, strength in strengths.items()}
    features |= {f"c {concept}": 1.6 / sqrt(len(concepts) + 2) for concept in concepts}
    return features | {"always": 0.5, "unheard": min(1, len(unheard) / 2), "unheard share": 2 * share}


def _weigh(
    sentences: list[tuple[float, list[str]]], weights: LinearModel, concepts: Collection[str] = ()
) -> tuple[list[tuple[float, str]], float]:
    """The chance of each rule, and the share of the question's words that are known."""
    asked = [word for weight, words in sentences if weight == 1 for word in words]
    unheard = [word for word in asked if not weights.knows(f"s {word[:5]}")]
    features = features_of(sentences, unheard, concepts)
    ranked = weights.weigh([Contender(label, [(features, [label])]) for label in weights.labels])
    return ranked, 1 - len(unheard) / max(1, len(asked))


def _without_names(question: str, game: str) -> str:
    """The game's title says nothing of which rule is meant, and a character's name seldom does."""
    contents = files.contents()[game]
    titles = [name for name in contents.get("names", ()) if not book.has_entry(f"{game}.{name}")]
    people = [] if re.search(_OF_A_CHARACTER, fold(question)) else contents.get("characters", [])
    pattern = rf"\b(in )?({'|'.join(map(re.escape, [*titles, *people]))})\w*"
    return "\n".join(re.sub(pattern, "", fold(line)) for line in question.split("\n")) if titles else question


def _mended(word: str, weights: LinearModel) -> str:
    if len(word) < _SHORTEST_MENDED or weights.knows(f"s {word[:5]}"):
        return word
    return next(
        (each for each in slips_of(word[:24]) if len(each) >= len(word) and weights.knows(f"w {each}")), word
    )


def _search(question: str, game: str, concepts: Collection[str], *, typing: bool) -> _Found:
    weights, sentences = weights_in(weights_file(game)), sentences_of(_without_names(question, game))
    if not sentences:
        return _Found(0, [])
    words = sentences[-1][1]
    if typing and words and question[-1].isalpha() and not weights.knows(f"w {words[-1]}"):
        begun = words.pop()
        if len(begun) >= _SHORTEST_BEGINNING:
            words.append((weights.weightiest(f"w {begun}") or begun).removeprefix("w "))
    asked = next(words for weight, words in reversed(sentences) if weight == 1)
    asked[:_MOST_MENDED] = [_mended(word, weights) for word in asked[:_MOST_MENDED]]
    ranked, known = _weigh(sentences, weights, concepts)
    best, first = max(ranked, key=lambda pair: pair[0] * (_SILENCE_SHARE if pair[1] == NO_RULE else 1))
    if first == NO_RULE or best < _LEAST_CHANCE:
        return _Found(known**3 * (1 + best) / 3, [])
    rules = [rule for chance, rule in ranked if chance >= best * _RUNNER_UP_SHARE and rule != NO_RULE]
    for pattern, cards in files.contents()[game].get("ambiguous", {}).items():
        if re.search(pattern, fold(question)):
            rules = [first, *cards, *rules]
    return _Found(known**3 * (1 + best) / 2, list(dict.fromkeys(rules))[:MOST_RULES])


def _need(question: str, first: RuleEntry) -> str:
    """A post may say "I forgot" of anything: the sentence that says so must be about this rule by itself."""
    weights = weights_in(weights_file(first.game))
    for need, _ in first.advice:
        for _, words in sentences_of(question):
            calls = re.search(_NEEDS[need], " ".join(words))
            if calls and _weigh([(1, words)], weights)[0][0][1] == first.id:
                return need
    return ""
