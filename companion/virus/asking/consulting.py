"""Sorts a question into a move, a fact of the table or the card list, or a matter for the rulebook."""

from functools import cache
from pathlib import Path
from typing import Protocol

from companion.core.asking.cues import Cues
from companion.core.asking.finding import Finding
from companion.core.asking.focus import Focus, inquiry, permission, shorthand
from companion.core.asking.lexicon import Lexicon, read_data
from companion.core.asking.question import Question
from companion.core.asking.reader import read
from companion.virus.asking.people import People
from companion.virus.asking.premises import untold
from companion.virus.cards import Box
from companion.virus.language.moves import Move
from companion.virus.state import State

__all__ = ["consult"]

_HERE = Path(__file__).parent


class _Boxed(Protocol):
    box: Box


@cache
def _lexicon() -> Lexicon:
    return Lexicon(_HERE / "words.toml")


@cache
def _cues() -> dict[str, Cues]:
    return {table: Cues(listed) for table, listed in read_data(_HERE / "cues.toml").items()}


def consult(typed: str, game: _Boxed, state: State | None, speaker: str | None = None) -> Finding:
    box, players = game.box, state.players if state else []
    question = read(_lexicon(), typed, {player.nickname: player.name for player in players})
    nothing = Finding(question.with_plain_names(box.character))
    if not question.words:
        return nothing
    if state and _asks_for_a_way_out(question):
        return nothing._replace(request=Move("survive"), plain=True)
    if (focus := permission(question)) and not focus.has("list"):
        return (state and _move(nothing, focus, box, state, speaker)) or nothing
    if found := _fact(nothing, inquiry(question), box, state, speaker):
        return found
    focus = shorthand(question)
    return (state and focus and _move(nothing, focus, box, state, speaker)) or nothing


def _asks_for_a_way_out(question: Question) -> bool:
    focus = inquiry(question)
    return _cues()["requests"].best(focus.tags) == "survive" and not (focus.is_foreign or focus.is_story())


def _move(nothing: Finding, focus: Focus, box: Box, state: State, speaker: str | None) -> Finding | None:
    from companion.virus.asking.details import Details
    from companion.virus.asking.moves import likeliest

    people, unshown = People(focus, state, speaker), untold(focus, box, state)
    if focus.is_foreign or focus.is_story(unshown) or people.names_a_stranger:
        return nothing
    readings = likeliest(focus, people, box, state, _cues()["cards"], _cues()["bare"])
    if not readings:
        return None
    moves = tuple(tuple(Details(focus, people, box, state, reading).moves()) for reading in readings)
    if not focus.question.has("long_gun"):
        moves = (tuple(move for ways in moves for move in ways),)
    return nothing._replace(moves=moves, plain=not unshown)


def _fact(
    nothing: Finding, focus: Focus, box: Box, state: State | None, speaker: str | None
) -> Finding | None:
    from companion.virus.asking.answers import answer

    unshown = untold(focus, box, state) if state else 0
    if focus.is_foreign or focus.is_story(unshown) or focus.has("happens", "why"):
        return None
    people = People(focus, state, speaker) if state else None
    found = answer(focus, box, state, people, _cues())
    return found and nothing._replace(
        text=found[0], rules=found[1], plain=not unshown and focus.has("name", "who")
    )
