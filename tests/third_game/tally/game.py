"""Tally, a game as small as the table allows: score 1 or 2 at a time, and win at exactly 5."""

from typing import NamedTuple

from companion.core.errors import InputError
from companion.core.game import GameState
from companion.core.names import whole_number
from companion.core.text import verbatim
from companion.core.verdict import Hearing, misunderstood

GOAL = 5


class State(GameState):
    score: int = 0
    turns: int = 0


class Move(NamedTuple):
    points: int

    @property
    def line(self):
        return str(self.points)


class Rules:
    id = "tally"
    name = verbatim("Tally")
    state_type = State
    move_type = Move

    def __init__(self, corrections):
        pass

    def at(self, state):
        return self

    def own_rule(self, rule):
        return None

    def speakers(self, state):
        return {}

    def read(self, state, line, speaker=None):
        return Move(whole_number(line, 1, 2))

    def judge(self, state, move, *, force=False, asking=False):
        hearing = Hearing(force=force)

        def carry_out():
            score = state.score + whole_number(move.line, 1, 2)
            if score > GOAL:
                hearing.impossible(verbatim("Too many."))
            hearing.tell(verbatim(f"The score is {score}."))
            return State(score=score, turns=state.turns + 1, outcome="won" if score == GOAL else None)

        return hearing.hold(carry_out)

    def judge_line(self, state, line, *, force=False):
        try:
            return self.judge(state, self.read(state, line), force=force)
        except InputError as error:
            return misunderstood(error)

    def out_of_turn(self, state, seat, move):
        return None

    def describe_move(self, state, move):
        return verbatim(f"score {move.points}")

    def show(self, state):
        return {"game": self.id, **state.model_dump()}

    def title(self, state):
        return verbatim(f"Tally at {state.score}")

    describe = briefing = title

    def independent(self, earlier, later):
        return False

    def note_on_rule(self, rule):
        return None

    def completions(self, state, typed, lang, speaker=None):
        return []
