"""Branch and bound over positions."""

from typing import NamedTuple

from companion.virus.language.moves import Move
from companion.virus.solver.bound import Bound
from companion.virus.solver.clock import Clock
from companion.virus.solver.fight import ENDLESS, SHORT, Fight, FightStep, Position, rounded
from companion.virus.solver.horde import head_count


class Line(NamedTuple):
    cost: int
    moves: tuple[Move, ...]
    end: Position

    @property
    def left(self) -> list[int]:
        """The zombies still attacking each player."""
        return [head_count(side.horde) for side in self.end]


class Search:
    """Looks for a line that costs less than `to_beat`. `best` can be read even after a TimeUpError."""

    def __init__(self, fight: Fight, bound: Bound, clock: Clock, to_beat: int = ENDLESS) -> None:
        self._fight, self._bound, self._clock = fight, bound, clock
        self._seen: dict[Position, int] = {}
        self._cost = to_beat
        self.best: Line | None = None

    def run(self, position: Position, enough: int = 0) -> Line | None:
        """The best line, or the first that costs no more than `enough`."""
        least = self._bound(position, enough, self._cost)
        if least < self._cost:
            self._explore(position, (), 0, max(least, enough))
        return self.best

    def rush(self, position: Position) -> Line:
        """Takes the first step each time, which needs no time to speak of."""
        moves: tuple[Move, ...] = ()
        spent = 0
        while _cost_of_stopping(position, spent) >= SHORT and (
            step := next(self._fight.steps(position), None)
        ):
            position, moves, spent = step.after, moves + step.moves, spent + step.cost
        return Line(_cost_of_stopping(position, spent), moves, position)

    def _explore(self, position: Position, moves: tuple[Move, ...], spent: int, floor: int) -> None:
        """`floor` is the least that a line through here can cost in all, or a cost that is good enough."""
        if (cost := _cost_of_stopping(position, spent)) < self._cost:
            self._cost, self.best = cost, Line(cost, moves, position)
        dearer: list[tuple[int, FightStep]] = []
        for step in self._fight.steps(position):
            if self._cost <= floor:
                return
            self._clock.tick()
            total = spent + step.cost
            if total >= self._cost or self._seen.get(step.after, ENDLESS) <= total:
                continue
            least = rounded(total + self._bound(step.after, _less(floor, total), _less(self._cost, total)))
            if floor < least < self._cost:
                dearer.append((least, step))
                continue
            self._seen[step.after] = total
            if least <= floor:
                self._explore(step.after, moves + step.moves, total, floor)
        for least, step in sorted(dearer, key=lambda pair: pair[0]):
            total = spent + step.cost
            if least < self._cost and self._seen.get(step.after, ENDLESS) > total:
                self._seen[step.after] = total
                self._explore(step.after, moves + step.moves, total, least)


def _less(cost: int, spent: int) -> int:
    return cost if cost >= SHORT else cost - spent


def _cost_of_stopping(position: Position, spent: int) -> int:
    if any(side.board.debts for side in position):
        return ENDLESS
    return rounded(spent + sum(head_count(side.horde) for side in position) * SHORT)
