"""The least that a position can cost. It is nearly always the true cost, so the search seldom turns back."""

from collections import defaultdict
from functools import cache, partial
from itertools import product
from operator import itemgetter

from companion.virus.solver.bags import Bags, Kit, Token
from companion.virus.solver.clock import Clock
from companion.virus.solver.fight import ENDLESS, LOST, Fight, Position, rounded
from companion.virus.solver.healing import Care, Plight
from companion.virus.solver.kits import Armoury
from companion.virus.solver.player_cards import READY, PlayerCards
from companion.virus.solver.sharing import Sharing

_Kits = tuple[Kit, ...]


class Bound:
    """Pools what the players' cards can do and shares it out, leaving the finer timing to the search."""

    def __init__(self, fight: Fight, clock: Clock) -> None:
        self._gear, self._clock = fight.gear, clock
        self._bags = Bags(clock)
        self._cure = self._bags.unit(Token("cure"))
        self._sharing = Sharing(self._bags, clock)
        self._armouries = [Armoury(gear, seat, self._bags, clock) for seat, gear in enumerate(fight.gear)]
        self._survey = cache(self._find_survey)
        self._outfits = cache(self._find_outfits)
        self._pooled = cache(self._pool)
        self._care = cache(partial(Care, self._bags, most_wounds=fight.most_wounds))

    def __call__(self, position: Position, enough: int = 0, too_much: int = ENDLESS) -> int:
        """It looks no further once it is down to `enough`, and never says more than `too_much`."""
        best = self._least(position, enough, too_much, may_lose=False)
        return best if best <= max(enough, LOST) else self._least(position, enough, best, may_lose=True)

    def _least(self, position: Position, enough: int, best: int, *, may_lose: bool) -> int:
        heals, cures, spare_weapons = zip(*(self._survey(side.board) for side in position), strict=True)
        outfits = []
        for seat, (board, horde, wounds, _) in enumerate(position):
            curable = min(sum(cures), sum(card.size == 1 for card in horde))
            outfits.append(self._outfits(seat, board, wounds, curable, any(heals), may_lose))
        for choice in product(*outfits):
            cured, kits = zip(*choice, strict=True)
            if sum(cured) > sum(cures):
                continue
            plights = tuple(
                Plight(horde[count:], wounds, shields, spare)
                for (_, horde, wounds, shields), count, spare in zip(
                    position, cured, spare_weapons, strict=True
                )
            )
            best = self._cheapest(self._pooled(kits), sum(cured) * self._cure, plights, enough, best)
            if best <= enough:
                break
        return best

    def _cheapest(
        self, kits: list[Kit], spent: int, plights: tuple[Plight, ...], enough: int, best: int
    ) -> int:
        bags, sharing = self._bags, self._sharing
        for lost, bag in kits:
            price = lost * LOST
            if price >= best or best <= enough:
                break
            self._clock.tick()
            strikes = bags.strikes(bag)
            if spent and not bags.holds(strikes, spent):
                continue
            care = self._care(bag - strikes, plights)
            strikes -= spent
            if rounded(price + sharing.at_least(strikes, care.at_best)) >= best:
                continue
            floor = max(enough, care.with_discards(price + sharing.cheapest(strikes, care.at_best)))
            strikes -= care.held_back
            for targets in care.ways() if floor < best else ():
                self._clock.tick()
                if rounded(price + sharing.at_least(strikes, targets)) < best:
                    best = min(best, care.with_discards(price + sharing.cheapest(strikes, targets)))
                    if best <= floor:
                        break
        return best

    def _find_survey(self, board: PlayerCards) -> tuple[bool, int, bool]:
        """Whether a player can heal, how many cards they can cure, and whether they have a spare weapon."""
        gear = self._gear[0]
        kinds = [gear.kinds[item.card] for item in board.items if item.place]
        spare = any(item.place > READY and gear.groups[item.card] == "weapon" for item in board.items)
        return "heal" in kinds, kinds.count("cure"), spare

    def _find_outfits(
        self, seat: int, board: PlayerCards, wounds: int, curable: int, healing: bool, may_lose: bool
    ) -> list[tuple[int, _Kits]]:
        """The player's kits as they are, and after each number of cures whose Survivors would change them."""
        outfits: dict[_Kits, int] = {}
        for cured in range(curable + 1):
            kits = self._armouries[seat].kits(board, wounds, healing=healing, may_lose=may_lose)
            outfits.setdefault(tuple(kits), cured)
            board = self._gear[seat].with_cured(board)
        return [(cured, kits) for kits, cured in outfits.items()]

    def _pool(self, kits: tuple[_Kits, ...]) -> list[Kit]:
        if len(kits) == 1:
            return list(kits[0])
        # Only kits that differ in their strikes alone are compared: comparing all takes longer than it saves.
        alike: defaultdict[int, list[Kit]] = defaultdict(list)
        for (lost, bag), (more, other) in product(kits[0], self._pooled(kits[1:])):
            alike[bag + other - self._bags.strikes(bag + other)].append((lost + more, bag + other))
        return sorted((kit for some in alike.values() for kit in self._bags.best(some)), key=itemgetter(0))
