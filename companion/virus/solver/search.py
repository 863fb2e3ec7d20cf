"""Branch and bound over positions."""

from typing import NamedTuple

from companion.virus.solver.bound import Bound
from companion.virus.solver.clock import Clock, TimeUpError
from companion.virus.solver.cost import ENDLESS, SHORT, rounded
from companion.virus.solver.fight import Fight, Position, Step, cost_of_stopping

__all__ = ["Outcome", "Search"]


class Outcome(NamedTuple):
    cost: int
    steps: tuple[Step, ...]
    floor: int
    """No line costs less. It equals the cost once the search is complete."""


class Search:
    def __init__(self, fight: Fight, clock: Clock) -> None:
        self._fight, self._clock = fight, clock
        self._bound = Bound(fight, clock)
        self._seen: dict[Position, int] = {}
        self._cost = ENDLESS
        self._steps: tuple[Step, ...] = ()

    def best_line(self) -> Outcome:
        start, floor = self._fight.start, 0
        self._rush(start)
        try:
            floor = self._bound(start, too_much=self._cost)
            self._explore(start, (), 0, floor)
            floor = self._cost
        except TimeUpError:
            pass
        return Outcome(self._cost, self._steps, floor)

    def can_survive(self, position: Position) -> bool:
        """Of another position at the same table. Raises TimeUpError."""
        self._seen, self._cost = {}, SHORT
        if self._bound(position, SHORT - 1, SHORT) < SHORT:
            self._explore(position, (), 0, SHORT - 1)
        return self._cost < SHORT

    def _explore(self, position: Position, line: tuple[Step, ...], spent: int, floor: int) -> None:
        """`floor` is the least that any line through here can cost in all, or a cost that is good enough."""
        self._note(position, line, spent)
        put_off: list[tuple[int, Step]] = []
        for step in self._fight.steps(position):
            if self._cost <= floor:
                return
            self._clock.tick()
            total = spent + step.cost
            if total >= self._cost or self._seen.get(step.after, ENDLESS) <= total:
                continue
            enough = floor if floor >= SHORT else floor - total
            too_much = self._cost if self._cost >= SHORT else self._cost - total
            least = rounded(total + self._bound(step.after, enough, too_much))
            if least <= floor:
                self._seen[step.after] = total
                self._explore(step.after, (*line, step), total, floor)
            elif least < self._cost:
                put_off.append((least, step))
            else:
                self._seen[step.after] = total
        for least, step in sorted(put_off, key=lambda pair: pair[0]):
            total = spent + step.cost
            if self._cost > max(least, floor) and self._seen.get(step.after, ENDLESS) > total:
                self._seen[step.after] = total
                self._explore(step.after, (*line, step), total, least)

    def _note(self, position: Position, line: tuple[Step, ...], spent: int) -> None:
        """Keeps the line if stopping here is the best so far."""
        cost = cost_of_stopping(position, spent)
        if cost < self._cost:
            self._cost, self._steps = cost, line

    def _rush(self, position: Position) -> None:
        """Takes the first step each time, to have some line in hand however soon the time is up."""
        line: tuple[Step, ...] = ()
        spent = 0
        while cost_of_stopping(position, spent) >= SHORT and (
            step := next(self._fight.steps(position), None)
        ):
            position, line, spent = step.after, (*line, step), spent + step.cost
        self._note(position, line, spent)
