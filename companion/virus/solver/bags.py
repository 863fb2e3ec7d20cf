"""Bags of effects. A bag is one integer with a signed field for each token, so that two bags are added, or
compared token by token, in one operation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.virus.solver.clock import Clock

Kit = tuple[int, int]
"""The cards that are lost for good in getting a bag, and the bag."""
_FIELD = 10
_HALF = 1 << _FIELD - 1


class Token(NamedTuple):
    kind: str
    """A strike, "shield", "heal" or "calm-heal". Or "light", for ending with no weapon that an arm
    wound would cost; or "no-discard", below zero where a zombie has to be discarded."""
    amount: int = 1
    seat: int | None = None
    """Whose it is, where that matters. A strike is the same in anyone's hands."""
    waits_for: int = 0
    """With a wound here, a count below zero: so many of the bag's strikes need that wound healed first."""


class Bags:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._units: dict[Token, int] = {}
        self._guards = 0
        self._strikes = 0

    def unit(self, token: Token) -> int:
        if token not in self._units:
            unit = self._units[token] = 1 << _FIELD * len(self._units)
            self._guards |= unit * _HALF
            self._strikes |= unit * (_HALF - 1) if token.seat is None else 0
        return self._units[token]

    def strikes(self, bag: int) -> int:
        return (bag + self._guards) & self._strikes

    def holds(self, bag: int, part: int) -> bool:
        return (self._guards + bag - part) & self._guards == self._guards

    def contents(self, bag: int) -> Iterator[tuple[Token, int, int]]:
        """Each token in it, with its unit and its count."""
        for token, unit in tuple(self._units.items()):
            if not bag:
                return
            bag, count = divmod(bag + _HALF, 2 * _HALF)
            if count != _HALF:
                yield token, unit, count - _HALF

    def best(self, kits: Iterable[Kit]) -> list[Kit]:
        """Those that no other kit equals or betters in every way, the cheapest first."""
        ordered = sorted({(lost, -bag) for lost, bag in kits})
        guards = self._guards
        kept: list[Kit] = []
        guarded: list[int] = []
        for lost, minus in ordered:
            for other in guarded:
                if (other + minus) & guards == guards:
                    break
            else:
                self._clock.tick()
                kept.append((lost, -minus))
                guarded.append(guards - minus)
        return kept
