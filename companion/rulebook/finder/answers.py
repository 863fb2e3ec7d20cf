"""Chooses which matches to show, and when to show none."""

from collections.abc import Iterable
from functools import cache

from companion.core.names import clean_line
from companion.rulebook.finder.index import UNANSWERED, Index, Match

MOST_ANSWERS = 3
# Below this score the best match is a near miss, and nothing is shown.
LOWEST_ANSWER = 0.39
# A further rule is listed only if it has this share of the best score.
RUNNER_UP_SHARE = 0.5
OTHER_GAME_SHARE = 0.85


def find(question: str, games: Iterable[str], prefer: str | None, typing: bool) -> list[str]:
    """Rule ids, best first. Raises InputError if the question is past the length limit."""
    line = clean_line(question)
    unfinished = typing and question[-1:].isalpha()
    matches = {game: _unless_near_miss(_index(game).matches(line, unfinished=unfinished)) for game in games}
    ranked = sorted(
        (-score * (1 if prefer in (None, game) else OTHER_GAME_SHARE), rule_id)
        for game, found in matches.items()
        for score, rule_id in found
    )
    if not ranked or ranked[0][1] == UNANSWERED:
        return []
    close = [rule_id for score, rule_id in ranked if score <= ranked[0][0] * RUNNER_UP_SHARE]
    return [rule_id for rule_id in close if rule_id != UNANSWERED][:MOST_ANSWERS]


def _unless_near_miss(matches: list[Match]) -> list[Match]:
    return matches if any(match.score >= LOWEST_ANSWER for match in matches) else []


@cache
def _index(game: str) -> Index:
    return Index(game)
