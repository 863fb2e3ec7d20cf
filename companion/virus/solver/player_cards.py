"""One player's cards as they lie, and one thing done with them."""

from typing import NamedTuple

from companion.virus.cards import Card
from companion.virus.language.moves import Move

_GONE, READY, SIDEWAYS, HAND, SCOUTED = range(5)
"""Where a card is. One that is gone has the place 0, which is false."""
LEG, ARM = 1, 2
"""A player's wounds are a sum of these."""


class Item(NamedTuple):
    card: int
    """Its index in `Gear.cards`."""
    place: int
    ammo: int = 0
    used: bool = False
    put_off: bool = False
    """In the bound: a weapon that waits for its player's arm to be healed."""


_NOTHING = Item(0, _GONE)


class PlayerCards(NamedTuple):
    items: tuple[Item, ...]
    """The cards that bear on the fight. Each keeps its index."""
    held: int
    """How many cards are in hand, of any kind."""
    debts: tuple[str, ...] = ()
    """A limited group for each card to be destroyed before anything else."""
    reactions: tuple[int, ...] = ()
    """The cards whose effect may be taken now or never."""
    free_retrieves: int = 0

    @property
    def busy(self) -> bool:
        return bool(self.debts or self.reactions or self.free_retrieves)

    def put(self, index: int, item: Item, paid: int = 0) -> "PlayerCards":
        items = self.items
        return PlayerCards((*items[:index], item, *items[index + 1 :]), self.held - paid, *self[2:])

    def without(self, index: int, paid: int = 0) -> "PlayerCards":
        return self.put(index, _NOTHING, paid)


class CardAction(NamedTuple):
    moves: tuple[Move, ...]
    """If there is an effect, the last one has yet to be aimed."""
    board: PlayerCards
    lost: int = 0
    card: Card | None = None
    """The card whose effect it carries out."""
    amount: int = 0
