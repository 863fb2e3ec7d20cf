"""The cheapest way to share a bag of strikes among the players under attack, with timing left aside."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple, get_args

from companion.virus.effects import BLOWS, Extent
from companion.virus.solver.bags import Bags
from companion.virus.solver.clock import Clock
from companion.virus.solver.fight import DISCARDED, ENDLESS, LOST, SHORT, WOUND
from companion.virus.solver.horde import Horde

_EXTENTS = get_args(Extent)
_Result = tuple[int, int]
"""Zombies left to attack, and zombies sent to the discard pile."""


class Target(NamedTuple):
    horde: Horde
    shields: int
    room: int
    """The wounds that they can take."""
    harmless: int
    """The wounds that they can take and keep both weapons."""
    must_live: bool
    """Somebody counts on their being free of attackers."""
    gains: int = 0
    """Strikes that join the bag for this player and those after them."""

    def price(self, result: _Result) -> int:
        left, discarded = result
        if left > self.room:
            return ENDLESS if self.must_live else (left - self.room) * SHORT
        return left * WOUND + (left > self.harmless) * LOST + discarded * DISCARDED


class Sharing:
    def __init__(self, bags: Bags, clock: Clock) -> None:
        self._bags, self._clock = bags, clock
        self.cheapest = cache(self._cheapest)
        self._shares = cache(self._find_shares)
        self._result = cache(self._find_result)
        self._splits = cache(_splits)

    def at_least(self, bag: int, targets: tuple[Target, ...]) -> int:
        """A quick lower bound: everyone has the whole bag."""
        total = 0
        for target in targets:
            bag += target.gains
            total += target.price(self._result(target.horde, target.shields, bag))
        return total

    def _cheapest(self, bag: int, targets: tuple[Target, ...]) -> int:
        if len(targets) < 2:
            return self.at_least(bag, targets)
        self._clock.tick()
        first, rest = targets[0], targets[1:]
        bag += first.gains
        best, floor = ENDLESS, self.cheapest(bag, rest)
        for result, share in self._shares(first.horde, first.shields, bag):
            price = first.price(result)
            if price + floor >= best:
                break
            best = min(best, price + self.cheapest(bag - share, rest))
        return best

    def _find_shares(self, horde: Horde, shields: int, bag: int) -> list[tuple[_Result, int]]:
        """The parts of the bag in which no strike is wasted on this horde, the best result first."""
        results = {0: self._result(horde, shields, 0)}
        units = []
        for _, unit, count in self._bags.contents(bag):
            units.append(unit)
            for share, result in list(results.items()):
                self._clock.tick()
                for _ in range(count):
                    if result == (0, 0):
                        break
                    share += unit
                    result = results[share] = self._result(horde, shields, share)
        return sorted(
            (result, share)
            for share, result in results.items()
            if all(results.get(share - unit) != result for unit in units)
        )

    def _find_result(self, horde: Horde, shields: int, bag: int) -> _Result:
        total = dict.fromkeys(_EXTENTS, 0)
        discards = 0
        for token, _, count in self._bags.contents(bag):
            fate, extent = BLOWS[token.kind]
            if (fate, extent) == ("discard", "zombies"):
                discards += token.amount * count
            else:
                total[extent] += token.amount * count
        if total["all"]:
            return 0, 0
        horde = horde[min(total["lone"], sum(card.size == 1 for card in horde)) :]
        kills, cards, cars = total["zombies"] + shields, total["card"], total["sweep"]
        splits = self._splits(horde)
        everything = splits[-1][2]
        left = 0 if cars else max(0, sum(everything[cards:]) - kills - discards)
        kills += left  # a zombie that attacks dies
        for discarded, killed, others in splits:
            spare = kills - sum(killed[cars:])
            if spare >= 0 and (cars or sum(others[cards:]) <= discards + spare):
                return left, discarded
        raise AssertionError("the last split always fits")


def _splits(horde: Horde) -> list[tuple[int, list[int], list[int]]]:
    """Each way to part the cards into killed and discarded, by the zombies discarded. Large cards first."""
    alike = Counter(sorted(horde, key=lambda card: -card.left))
    splits = []
    for deaths in product(*(range(copies, -1, -1) for copies in alike.values())):
        dead = Counter(dict(zip(alike, deaths, strict=True)))
        killed, others = list(dead.elements()), list((alike - dead).elements())
        stake = sum(card.at_stake for card in others)
        splits.append((stake, [card.left for card in killed], [card.left for card in others]))
    return sorted(splits, key=lambda split: split[0])
