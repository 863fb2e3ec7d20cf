"""Sorts a question into a move, a fact of the table or the card list, or a matter for the rulebook."""

from pathlib import Path
from typing import Any, Protocol

from companion.core.asking.comparing import Fitted
from companion.core.asking.cues import cues_in
from companion.core.asking.finding import Finding
from companion.core.asking.focus import Focus, Premises
from companion.core.asking.forms import inquiry, permission, proposal
from companion.core.asking.lexicon import lexicon_in
from companion.core.asking.reader import read
from companion.core.asking.rulings import rule_on
from companion.core.asking.topics import topics
from companion.core.game import Game
from companion.core.names import all_of
from companion.virus.asking.moves import Moves, is_a_deed
from companion.virus.asking.people import People
from companion.virus.asking.premises import premises, refusal_of
from companion.virus.asking.texts import say
from companion.virus.cards import Box
from companion.virus.language.moves import Move
from companion.virus.state import State

_HERE = Path(__file__).parent


class _Rules(Game[Any], Protocol):
    box: Box


def consult(typed: str, game: _Rules, state: State | None, speaker: str | None = None) -> Finding:
    consultation = Consultation(typed, game.box, state, speaker)
    return consultation.who_may(game) or consultation.finding()


class Consultation:
    def __init__(self, typed: str, box: Box, state: State | None, speaker: str | None) -> None:
        nicknames = {player.nickname: player.name for player in state.players} if state else {}
        self._question = read(lexicon_in(_HERE), typed, nicknames)
        self._nothing = Finding(self._question.with_plain_names(box.character))
        self._cues = cues_in(_HERE)
        self._box = box
        self._state = state
        self._speaker = speaker

    def finding(self) -> Finding:
        asked, leave = inquiry(self._question), permission(self._question)
        if found := self._request(leave or asked):
            return found
        if leave:  # though "is Adam OK?" asks leave for nothing
            return (
                self._move(leave)
                or (not leave.has("act", "thing", "unknown") and self._fact(asked))
                or self._nothing
            )
        proposed = proposal(self._question)
        if proposed and is_a_deed(proposed) and (found := self._move(proposed)):
            return found
        return self._fact(asked) or (proposed and self._move(proposed)) or self._nothing

    def _premises(self, focus: Focus) -> Premises:
        return premises(focus, self._box, self._state) if self._state else Premises()

    def _is_plain(self, focus: Focus, *, is_move: bool = False) -> bool:
        """It is about a player, and says nothing else unless the table bears it out."""
        question, said = focus.question, self._premises(focus)
        alone = not any(clause.has("content") for clause in focus.context)
        borne_out = said.shown and not said.untold and not focus.is_story(Premises())
        own = is_move or (self._speaker and focus.fits("i|my have|left|now !may"))
        return bool((question.has("name", "who") or own) and (alone or borne_out))

    def _people(self, focus: Focus) -> People | None:
        """None unless the question can be about the open game."""
        if self._state is None or focus.is_foreign or focus.is_story(self._premises(focus)):
            return None
        return People(focus, self._state, self._speaker)

    def _request(self, focus: Focus) -> Finding | None:
        """A way to survive, or the moves that are open."""
        found = topics(focus, self._cues["requests"], set(), with_context=False)
        topic = next((each.name for each in found if each.loose <= focus.has("we")), None)
        over = any(clause.fits("die past") for clause in focus.context)
        people = self._people(focus) if topic and not over and not focus.has("unknown") else None
        if people and topic == "survive":
            plain = not any(clause.has("content") for clause in focus.context)
            return self._nothing._replace(request=Move("survive"), text=say("way_out"), plain=plain)
        players = people.asked_about() if people else []
        return self._nothing._replace(request=Move("moves", players[0]), plain=True) if players else None

    def _move(self, focus: Focus) -> Finding | None:
        people, shown = self._people(focus), bool(self._premises(focus).shown)
        if people is None:
            return None
        moves, partial = Moves(focus, people, self._box, self._cues).asked(shown=shown)
        if not moves:
            return None
        refusal = None if moves[1:] else refusal_of(moves[0][0], focus, self._box, people.state)
        plain = self._is_plain(focus, is_move=True)
        return self._nothing._replace(moves=moves, partial=partial, refusal=refusal, plain=plain)

    def _fact(self, focus: Focus) -> Finding | None:
        from companion.virus.asking.answers import answer  # a move does not wait for it

        # What a card costs or does is the same at any table.
        elsewhere = focus.is_story(self._premises(focus)) and not focus.fits("amount it")
        if not focus.seeks_a_fact or focus.is_foreign or elsewhere:
            return None
        told = answer(focus, self._box, self._people(focus), self._cues)
        plain = bool(told and told.of_a_board and self._is_plain(focus))
        return self._nothing._replace(text=told.text, rules=told.rules, plain=plain) if told else None

    def who_may(self, game: Game[Any]) -> Finding | None:
        """As in "who cannot run?"."""
        focus = inquiry(self._question)
        asks_who = any(clause.opener.has("who") for clause in focus.clauses)
        people = self._people(focus) if asks_who and focus.has("may") else None
        if people is None:
            return None
        moves, able, refusals = Moves(focus, people, self._box, self._cues), [], []
        for player in people.state.players:
            if (ways := moves.of(player.name)) is None:
                return None
            ruling = rule_on(game, people.state, ways)
            if ruling and ruling.verdict.kind.allowed:
                able.append(player.label)
            elif ruling:
                refusals.append(say("cannot", who=player.label, why=ruling.verdict.message))
        if focus.has("not"):
            return self._nothing._replace(text=Fitted(refusals or [say("nobody.else")]), plain=True)
        text = say("can", who=all_of(able)) if able else Fitted([say("nobody.else"), *refusals])
        return self._nothing._replace(text=text, plain=True)
