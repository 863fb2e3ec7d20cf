"""Sets aside the cards that a line can do without. The search itself takes any step that does no harm."""

from collections.abc import Callable, Sequence

from companion.virus.solver.fight import Fight, Position
from companion.virus.solver.gear import Gear
from companion.virus.solver.player_cards import READY, SCOUTED, Item
from companion.virus.solver.roles import Stage

_Spot = tuple[int, int]
"""A seat, and an index on its board."""


def pared_down(fight: Fight, position: Position, will_do: Callable[[Position], bool]) -> Position:
    """The position without as many cards as `will_do` allows, the dearest going first."""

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
    return item.place == READY and (item.used or gear.place_in_line(item)[0] <= Stage.STANDING)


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
