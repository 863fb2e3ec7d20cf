"""Chooses which matches to show, and when to show none."""

from collections.abc import Iterable
from functools import cache

from companion.core.errors import InputError
from companion.core.names import printable
from companion.rulebook import say
from companion.rulebook.finder.index import UNANSWERED, Index, Match
from companion.rulebook.model import GAMES, MAX_QUESTION_LENGTH

MOST_ANSWERS = 3
# Below this score the best match is a near miss, and nothing is shown.
LOWEST_ANSWER = 0.36
# The game that is not preferred gives every stray question a second chance of a match, so it needs more.
LOWEST_FROM_OTHER_GAME = 0.6
# A further rule is listed only if it has this share of the best score.
RUNNER_UP_SHARE = 0.4
OTHER_GAME_SHARE = 0.75


def find(question: str, games: Iterable[str], prefer: str | None, typing: bool) -> list[str]:
    """Rule ids, best first. Raises InputError if the question is past the length limit."""
    if len(question) > MAX_QUESTION_LENGTH:
        raise InputError(say("too_long", limit=MAX_QUESTION_LENGTH))
    line = printable(question)
    unfinished = typing and question[-1:].isalpha()
    matches = {}
    for game in sorted((game for game in games if game in GAMES), key=lambda game: game != prefer):
        matches[game] = _index(game).matches(line, unfinished=unfinished)
        if game == prefer and _has_answer(matches[game], OTHER_GAME_SHARE):
            break  # no other game can come first, so its index need not be built
    ranked = sorted(
        (-score * (1 if prefer in (None, game) else OTHER_GAME_SHARE), rule_id)
        for game, found in matches.items()
        if _has_answer(found, LOWEST_ANSWER if prefer in (None, game) else LOWEST_FROM_OTHER_GAME)
        for score, rule_id in found
    )
    if not ranked or ranked[0][1] == UNANSWERED:
        return []
    close = [rule_id for score, rule_id in ranked if score <= ranked[0][0] * RUNNER_UP_SHARE]
    return [rule_id for rule_id in close if rule_id != UNANSWERED][:MOST_ANSWERS]


def _has_answer(matches: list[Match], lowest: float) -> bool:
    return any(match.score >= lowest for match in matches)


@cache
def _index(game: str) -> Index:
    return Index(game)
