"""Whole games dealt by the physical table, entered in full, and played from the record alone."""

import random
from collections import Counter
from itertools import count

from companion.virus.coach.advice import advise
from companion.virus.coach.plain import PlainPolicy
from companion.virus.coach.study import Study
from companion.virus.referee import judge
from companion.virus.solver.plan import survive
from tests.virus.physical import NotInHandError, PhysicalTable, spelled
from tests.virus.playing import Playing

LONGEST, PATIENCE = 40, 2000
_MOVES = {}


def coach(box, state, work=0):
    """Returns a line, and the cards to pay for it with."""
    advice = advise(box, state, state.players[0].name, work=work)
    return advice.move.line, advice.pay_with


def first_thought(box, state, policy=None):
    """The move that `advise` gives first, without the words and the plan."""
    study = Study(box, state, policy=policy)
    (option,) = study.options(1)
    return option.move.line, study.paid_for(option)


def plain():
    """Makes a plain player. It fights by the real `survive`, and keeps the cards that the line needs."""
    moves = []

    def player(box, state):
        attacked = any(each.attacking for each in state.players)
        if attacked and not (moves and judge(box, state, moves[0]).after):
            looks = count()
            moves[:] = survive(box, state, out_of_time=lambda: next(looks) > PATIENCE).moves
        if not (attacked and moves):
            moves.clear()
            return first_thought(box, state, PlainPolicy())
        move, study = moves.pop(0), Study(box, state, policy=PlainPolicy())
        camp = study.position.players[state.players.index(state.player(move.player))].camp
        needed = Counter(name for it in (move, *moves) if it.player == move.player for name in it.cards)
        return move.line, list((Counter(card.name for card in reversed(camp.hand)) - needed).elements())

    return player


class DealtGame:
    def __init__(self, characters, mission, seed):
        self.app = Playing(",".join(characters), mission)
        self.table = PhysicalTable(
            characters, self.app.state.mission, random.Random(seed), self.app.rules.box
        )
        self.history, self.hands_entered_again = [], 0

    def enter(self, line):
        before = self.app.state
        if line not in _MOVES:  # reading takes as long as judging
            _MOVES[line] = self.app.rules.read(before, line)
        move = _MOVES[line]
        verdict = self.app.rules.judge(before, move)
        assert verdict.kind.allowed, "\n".join(
            [*(it.line for _, it in self.history), line, str(verdict.message)]
        )
        self.history.append((before, move))
        self.app.state = verdict.after

    def deal(self):
        for act in self.table.deal():
            name, verb = act.line.split()[:2]
            if self.app.state.outcome or verb == "draw":
                continue
            sizes = spelled(*(zombie.size for zombie in self.table.seats[name].attackers))
            self.enter(
                {"hand": f"{act.line} zombies {sizes}", "reshuffle": f"{name} reshuffle"}.get(verb, act.line)
            )

    def play_round(self, player):
        line = ""
        while line != "round" and not self.table.outcome:
            line, paying = player(self.app.rules.box, self.app.state)
            try:
                act = self.table.carry_out(line, paying)
            except NotInHandError:  # it went on a cost, which the app is not told
                seat = self.table.seats[line.split()[0]]
                self.hands_entered_again += 1
                self.enter(f"{seat.name} hand {', '.join(seat.hand) or 'none'}")
                continue
            self.enter(act.line if line.split()[-1] in ("scout", "reward") else line)

    def play(self, player, at_each_round=lambda game: None):
        """Returns whether it was won."""
        while not self.table.outcome and self.table.round <= LONGEST:
            self.deal()
            if not self.table.outcome:
                at_each_round(self)
            self.play_round(player)
        assert self.app.state.outcome == self.table.outcome
        return self.table.outcome == "won"
