"""From a quick line to the best one, with some line in hand at every moment."""

from collections.abc import Iterator
from contextlib import suppress

from companion.virus.solver.bound import Bound
from companion.virus.solver.clock import Clock, TimeUpError
from companion.virus.solver.cost import ENDLESS, SHORT, rounded
from companion.virus.solver.fight import Fight, Position, Side
from companion.virus.solver.player_cards import PlayerCards
from companion.virus.solver.search import Line, Search
from companion.virus.solver.spare_cards import pared_down

_ABSENT = Side(PlayerCards((), 0), (), 0, 0)


class Solver:
    def __init__(self, fight: Fight, clock: Clock) -> None:
        self._fight, self._clock = fight, clock
        self._bound = Bound(fight, clock)
        self.line = self._search().rush(fight.start)
        self.floor = 0
        """No line costs less. It equals the line's cost once the search is complete."""

    def solve(self) -> None:
        """A line in which nobody needs help is the easiest to follow, so help has to beat it."""
        start = self._fight.start
        to_beat = ENDLESS
        with suppress(TimeUpError):
            if len(start) > 1:
                self._keep(alone := self._each_alone())
                to_beat = alone.cost
            self.floor = self._bound(start, too_much=to_beat) if to_beat else 0
            for line in self._improvements(start, self.floor, to_beat):
                self._keep(line)
            self.floor = self.line.cost

    def can_survive(self, position: Position) -> bool:
        """Of another position at the same table. Raises TimeUpError."""
        return self._search(SHORT).run(position, enough=SHORT - 1) is not None

    def _search(self, to_beat: int = ENDLESS) -> Search:
        return Search(self._fight, self._bound, self._clock, to_beat)

    def _keep(self, line: Line) -> None:
        if line.cost <= self.line.cost:
            self.line = line

    def _each_alone(self) -> Line:
        start, lines = self._fight.start, []
        for seat, side in enumerate(start):
            alone = tuple(side if other == seat else _ABSENT for other in range(len(start)))
            floor = self._bound(alone) if side.horde else 0
            lines.append(list(self._improvements(alone, floor, ENDLESS))[-1])
        return Line(
            rounded(sum(line.cost for line in lines)),
            tuple(move for line in lines for move in line.moves),
            tuple(line.end[seat] for seat, line in enumerate(lines)),
        )

    def _improvements(self, position: Position, floor: int, to_beat: int) -> Iterator[Line]:
        """Lines that cost less than `to_beat`, each better or simpler than the one before, up to the best."""
        if floor >= to_beat:
            return
        if floor < SHORT:
            few = pared_down(
                self._fight, position, lambda fewer: self._bound(fewer, floor, floor + 1) <= floor
            )
            if line := self._search(to_beat).run(few, floor):
                yield line
                if (to_beat := line.cost) <= floor:
                    return
        search = self._search(to_beat)
        try:
            search.run(position, floor)
        except TimeUpError:
            yield from filter(None, [search.best])
            raise
        if search.best:
            yield search.best
            if (cost := search.best.cost) < SHORT:
                few = pared_down(self._fight, position, lambda fewer: bool(self._reaching(fewer, cost)))
                yield from filter(None, [self._reaching(few, cost)])

    def _reaching(self, position: Position, cost: int) -> Line | None:
        return self._search(cost + 1).run(position, cost)
