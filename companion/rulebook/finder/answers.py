"""Chooses the game, which of its rules to show, and when to show none."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from companion.core.errors import InputError
from companion.core.names import fold
from companion.rulebook import book, files, say
from companion.rulebook.finder.index import Index
from companion.rulebook.finder.post import Post, read_post
from companion.rulebook.finder.ranking import Ranking, rank
from companion.rulebook.finder.weights import Weights, weights_file
from companion.rulebook.model import MAX_QUESTION_LENGTH, Entry

MOST_ANSWERS = 3
# A further rule is listed only if its score is this near the best.
RUNNER_UP_GAP = 0.8
# Between two games, the one that is surer of its answer gains this much for each unit.
_DOUBT_SHARE = 0.02
# The preferred game, or else the one listed first, wins a near tie.
_HEAD_START = 0.1

# The search no longer goes by these four; they remain for programs that import them.
LOWEST_ANSWER = 0.36
LOWEST_FROM_OTHER_GAME = 0.6
RUNNER_UP_SHARE = 0.4
OTHER_GAME_SHARE = 0.75


class _Answer(NamedTuple):
    likeness: float
    """How like the game's own questions this one is, be they answered or left open."""
    rules: list[str]
    need: str = ""
    """Names the first rule's advice, if the question calls for it."""


def find(question: str, games: Iterable[str], prefer: str | None, typing: bool) -> list[str]:
    """Rule ids, best first. Raises InputError if the question is past the length limit."""
    return [found.id for found in entries_for(question, games, prefer, typing)]


def entries_for(question: str, games: Iterable[str], prefer: str | None, typing: bool) -> list[Entry]:
    if len(question) > MAX_QUESTION_LENGTH:
        raise InputError(say("too_long", limit=MAX_QUESTION_LENGTH))
    unfinished = typing and question[-1:].isalpha()
    answers = [_answer(question, game, unfinished) for game in _games_meant(question, list(games), prefer)]
    if not answers:
        return []
    _, best = max(enumerate(answers), key=lambda pair: pair[1].likeness - _HEAD_START * pair[0])
    if not best.rules:
        return []
    first, *others = map(book.entry, best.rules)
    return [book.advice_first(first, best.need) if best.need else first, *others]


def _games_meant(question: str, games: list[str], prefer: str | None) -> list[str]:
    folded = fold(question)
    known = {game: contents for game, contents in files.contents().items() if game in games}
    named = [
        game
        for game, contents in known.items()
        if any(re.search(rf"\b{re.escape(name)}", folded) for name in contents.get("names", ()))
    ]
    if len(games) == 1:
        named = games
    elif prefer:
        named.append(prefer)  # a player may well be called Malcolm
    meant = [game for game in known if game in (named or games) and weights_file(game).exists()]
    return sorted(meant, key=lambda game: game != prefer)


def _answer(question: str, game: str, unfinished: bool) -> _Answer:
    index, weights = _finder(game)
    post = read_post(question, index.reader, index.lexicon, unfinished=unfinished)
    ranking = rank(post, index, weights)
    doubt = ranking.doubt(weights)
    if not ranking.scores or doubt > 0:
        return _Answer(ranking.signs["left_open"], [])
    rules = _shown(ranking, game)
    return _Answer(ranking.signs["likeness"] - _DOUBT_SHARE * doubt, rules, _need(post, book.entry(rules[0])))


def _need(post: Post, first: Entry) -> str:
    """A post may say "I forgot" of anything: the sentence that says so must be about this rule by itself."""
    for need, _ in first.advice:
        calling = [sentence for sentence in post if any(need in senses for senses in sentence.reading.terms)]
        if calling and first.id in list(rank(calling, *_finder(first.game)).scores)[:1]:
            return need
    return ""


def _shown(ranking: Ranking, game: str) -> list[str]:
    best = max(ranking.scores.values())
    rules = [rule_id for rule_id, score in ranking.scores.items() if best - score <= RUNNER_UP_GAP]
    for concept, cards in files.contents()[game].get("ambiguous", {}).items():
        if concept in ranking.concepts:
            rules = [rules[0], *cards, *rules]
    return list(dict.fromkeys(rules))[:MOST_ANSWERS]


@cache
def _finder(game: str) -> tuple[Index, Weights]:
    return Index(game), Weights(weights_file(game).read_bytes())
