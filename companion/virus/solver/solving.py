"""From a quick line to the best one, with some line in hand at every moment."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from companion.virus.solver.bound import Bound
from companion.virus.solver.clock import Clock, TimeUpError
from companion.virus.solver.fight import ENDLESS, SHORT, Fight, Position, Side, rounded
from companion.virus.solver.gear import Gear
from companion.virus.solver.player_cards import READY, SCOUTED, Item, PlayerCards
from companion.virus.solver.roles import CardStage
from companion.virus.solver.search import Line, Search

_ABSENT = Side(PlayerCards((), 0), (), 0, 0)
_Spot = tuple[int, int]
"""A seat, and an index on its board."""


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
            few = _pared_down(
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
                few = _pared_down(self._fight, position, lambda fewer: bool(self._reaching(fewer, cost)))
                yield from filter(None, [self._reaching(few, cost)])

    def _reaching(self, position: Position, cost: int) -> Line | None:
        return self._search(cost + 1).run(position, cost)


def _pared_down(fight: Fight, position: Position, will_do: Callable[[Position], bool]) -> Position:
    """The position without as many cards as `will_do` allows, the dearest going first.

    The search itself takes any step that does no harm.
    """

    def price(spot: _Spot) -> tuple[int, int]:
        board, horde, *_ = position[spot[0]]
        return _price(fight.gear[spot[0]], board.items[spot[1]]) + (not horde), spot[1]

    def without(kept: Position, spots: Sequence[_Spot]) -> Position:
        if will_do(fewer := _set_aside(fight, kept, spots)):
            return fewer
        half = len(spots) // 2
        return without(without(kept, spots[:half]), spots[half:]) if half else kept

    spots = [
        (seat, index)
        for seat, side in enumerate(position)
        for index, item in enumerate(side.board.items)
        if item.place and not _costs_nothing(fight.gear[seat], item)
    ]
    return without(position, sorted(spots, key=price, reverse=True)) if spots else position


def _costs_nothing(gear: Gear, item: Item) -> bool:
    """Whether it works by lying there, whatever the player does."""
    return item.place == READY and (item.used or gear.place_in_line(item)[0] <= CardStage.STANDING)


def _price(gear: Gear, item: Item) -> int:
    """About how many cards it takes to use it, and to have it prepared again."""
    card = gear.cards[item.card]
    price = card.retrieve + 1 if item.place == SCOUTED else 0
    price += card.prepare + 1 if item.place != READY else 0
    return price + (card.prepare + 2 if card.leaves_play else 0)


def _set_aside(fight: Fight, position: Position, spots: Sequence[_Spot]) -> Position:
    sides = list(position)
    for seat, index in spots:
        board = sides[seat].board
        item = board.items[index]
        takes_room = item.place == READY and fight.gear[seat].groups[item.card]
        board = board.put(index, item._replace(used=True)) if takes_room else board.without(index)
        sides[seat] = sides[seat]._replace(board=board)
    return tuple(sides)
