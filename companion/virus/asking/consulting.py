"""Sorts a question into a move, a fact of the table or the card list, or a matter for the rulebook."""

from functools import cache
from pathlib import Path
from typing import Any, Protocol

from companion.core.asking.comparing import Fitted
from companion.core.asking.cues import Cues
from companion.core.asking.finding import Finding
from companion.core.asking.focus import Focus, Premises
from companion.core.asking.forms import inquiry, permission, proposal
from companion.core.asking.lexicon import Lexicon, read_data
from companion.core.asking.reader import read
from companion.core.asking.rulings import rule_on
from companion.core.asking.topics import topics
from companion.core.game import Game
from companion.core.names import all_of
from companion.virus.asking.details import Details
from companion.virus.asking.moves import Reading, likeliest
from companion.virus.asking.people import People
from companion.virus.asking.premises import premises
from companion.virus.asking.texts import say
from companion.virus.cards import Box
from companion.virus.language.moves import Move
from companion.virus.state import State

__all__ = ["consult"]

_HERE = Path(__file__).parent


class _Rules(Game[Any], Protocol):
    box: Box


@cache
def _lexicon() -> Lexicon:
    return Lexicon(_HERE / "words.toml")


@cache
def _cues() -> dict[str, Cues]:
    return {table: Cues(listed) for table, listed in read_data(_HERE / "cues.toml").items()}


def consult(typed: str, game: _Rules, state: State | None, speaker: str | None = None) -> Finding:
    players = state.players if state else []
    question = read(_lexicon(), typed, {player.nickname: player.name for player in players})
    nothing = Finding(question.with_plain_names(game.box.character))
    consultation = _Consultation(nothing, game, state, speaker)
    asked, leave = inquiry(question), permission(question)
    if found := consultation.way_out(leave or asked):
        return found
    if leave and not {"you", "list"} <= leave.tags:
        # "Is Adam OK?" asks leave for nothing.
        return (
            consultation.move(leave)
            or (not leave.has("act", "thing") and consultation.fact(asked))
            or nothing
        )
    proposed = proposal(question)
    if proposed and _is_a_deed(proposed) and (found := consultation.move(proposed)):
        return found
    return consultation.who_may(asked) or consultation.fact(asked) or consultation.move(proposed) or nothing


def _is_a_deed(focus: Focus) -> bool:
    """ "Ruth reload shotgun?" is a move, while "Ruth's saves?" and "is her pub ready?" ask what is so."""
    verb = focus.verb
    if focus.has("wish", "proposes", "again") or verb is None:
        return True
    stative = verb.has("ready", "stand", "take", "draw", "facing", "save", "scout", "reshuffle")
    return focus.has("thing", "limb") and not (
        stative and (focus.has("is", "does") or verb is focus.words[-1])
    )


class _Consultation:
    def __init__(self, nothing: Finding, game: _Rules, state: State | None, speaker: str | None) -> None:
        self._nothing = nothing
        self._game = game
        self._state = state
        self._speaker = speaker

    def _premises(self, focus: Focus) -> Premises:
        return premises(focus, self._game.box, self._state) if self._state else Premises()

    def _is_plain(self, focus: Focus) -> bool:
        return not (self._premises(focus).untold or focus.is_story(Premises()))

    def _people(self, focus: Focus | None) -> People | None:
        """None unless the question can be about the open game."""
        if focus is None or self._state is None or focus.is_foreign or focus.is_story(self._premises(focus)):
            return None
        return People(focus, self._state, self._speaker)

    def _readings(self, focus: Focus, people: People, actors: list[str]) -> list[Reading]:
        return likeliest(focus, people, actors, self._game.box, _cues())

    def _ways(self, focus: Focus, people: People, readings: list[Reading]) -> tuple[Move, ...]:
        return tuple(
            move for each in readings for move in Details(focus, people, self._game.box, each).moves()
        )

    def way_out(self, focus: Focus) -> Finding | None:
        asks = any(
            topic.loose <= focus.has("we", "name") for topic in topics(focus, _cues()["requests"], set())
        )
        return (
            self._nothing._replace(request=Move("survive"), plain=True)
            if asks and self._people(focus)
            else None
        )

    def move(self, focus: Focus | None) -> Finding | None:
        people = self._people(focus)
        if focus is None or people is None or people.names_a_stranger:
            return None
        readings = self._readings(focus, people, people.actors())
        # „Puska” is either of two cards, and the answer for one must not pass for the other's.
        apart = [[each] for each in readings] if focus.question.has("long_gun") else [readings]
        moves = tuple(ways for group in apart if (ways := self._ways(focus, people, group)))
        return self._nothing._replace(moves=moves, plain=self._is_plain(focus)) if moves else None

    def who_may(self, focus: Focus) -> Finding | None:
        """As in "who cannot run?"."""
        people = self._people(focus) if focus.has("who") and focus.has("may") else None
        if people is None:
            return None
        able, refusals = [], []
        for player in people.state.players:
            readings = self._readings(focus, people, [player.name])
            if not readings or readings[0].verb in ("heal", "kill", "save", "attack"):
                return None  # the app cannot tell, as it turns on the cards in hand
            ready = {entry.card for entry in player.play_area if entry.prepared}
            readings = [
                each for each in readings if each.verb != "use" or (each.card and each.card.name in ready)
            ]
            ruling = rule_on(self._game, people.state, self._ways(focus, people, readings))
            if ruling and ruling.verdict.kind.allowed:
                able.append(player.label)
            elif ruling:
                refusals.append(say("cannot", who=player.label, why=ruling.verdict.message))
        if focus.has("not"):
            return self._nothing._replace(text=Fitted(refusals or [say("nobody.else")]), plain=True)
        text = say("can", who=all_of(able)) if able else Fitted([say("nobody.else"), *refusals])
        return self._nothing._replace(text=text, plain=True)

    def fact(self, focus: Focus) -> Finding | None:
        from companion.virus.asking.answers import answer

        if not focus.seeks_a_fact or focus.is_foreign or focus.is_story(self._premises(focus)):
            return None
        told = answer(focus, self._game.box, self._people(focus), _cues())
        plain = bool(told and told.plain and self._is_plain(focus))
        return told and self._nothing._replace(text=told.text, rules=told.rules, plain=plain)
