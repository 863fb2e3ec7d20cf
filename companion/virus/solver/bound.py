"""The least that a position can cost. It is nearly always the true cost, so the search seldom turns back."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from companion.virus.solver.clock import Clock
from companion.virus.solver.cost import ENDLESS, LOST, rounded
from companion.virus.solver.fight import Fight, Position
from companion.virus.solver.gear import ARM, HAND, LEG, Board
from companion.virus.solver.horde import Horde, head_count
from companion.virus.solver.kits import Armoury, Bags, Kit
from companion.virus.solver.sharing import Sharing, Target

__all__ = ["Bound"]

_Plight = tuple[Horde, int, int]
"""A player's attackers, wounds and shields."""


class Bound:
    """Takes every effect to come at the right moment: the one thing that it leaves to the search."""

    def __init__(self, fight: Fight, clock: Clock) -> None:
        self._fight, self._clock = fight, clock
        self._bags = Bags()
        self._sharing = Sharing(self._bags, clock)
        self._armouries = [Armoury(gear, seat, self._bags, clock) for seat, gear in enumerate(fight.gear)]
        self._kinds = cache(self._find_kinds)
        self._outfits = cache(self._find_outfits)
        self._pooled = cache(self._pool)
        self._targets = cache(self._find_targets)

    def __call__(self, position: Position, enough: int = 0, too_much: int = ENDLESS) -> int:
        """It looks no further once it is down to `enough`, and never says more than `too_much`."""
        kinds = frozenset().union(*(self._kinds(side.board) for side in position))
        plights = tuple((horde, wounds, shields) for _, horde, wounds, shields in position)
        outfits = []
        for seat, (board, horde, wounds, _) in enumerate(position):
            cured = "cure" in kinds and bool(horde) and horde[0].size == 1
            outfits.append(self._outfits(seat, board, wounds, cured, "heal" in kinds))
        best, strikes, sharing = too_much, self._bags.strikes, self._sharing
        for choice in product(*outfits):
            heals_needed = tuple(needed for needed, _ in choice)
            for lost, bag in self._pooled(tuple(kits for _, kits in choice)):
                if lost * LOST >= best:
                    break
                self._clock.tick()
                for targets in self._targets(plights, bag & ~strikes, heals_needed):
                    if rounded(lost * LOST + sharing.at_least(bag & strikes, targets)) < best:
                        best = min(best, rounded(lost * LOST + sharing.cheapest(bag & strikes, targets)))
                        if best <= enough:
                            return best
        return best

    def _find_kinds(self, board: Board) -> frozenset[str]:
        return frozenset(self._fight.gear[0].kinds[item.card] for item in board.items if item.place)

    def _find_outfits(
        self, seat: int, board: Board, wounds: int, cured: bool, healing: bool
    ) -> list[tuple[int, tuple[Kit, ...]]]:
        """The player's kits as they are, and with each set of wounds healed that would change them."""
        gear = self._fight.gear[seat]
        board = gear.with_cured(board) if cured else board
        runs = any(item.place == HAND and gear.cards[item.card].needs_legs for item in board.items)
        weapons = sum(gear.groups[item.card] == "weapon" for item in board.items if item.place)
        hindering = wounds & (LEG * runs + ARM * (weapons > 1))
        outfits: list[tuple[int, tuple[Kit, ...]]] = []
        for healed in (0, LEG, ARM, LEG + ARM) if healing else (0,):
            if healed & hindering == healed:
                kits = tuple(self._armouries[seat].kits(board, hindering - healed))
                if not outfits or kits != outfits[0][1]:
                    outfits.append((healed.bit_count(), kits))
        return outfits

    def _pool(self, kits: tuple[tuple[Kit, ...], ...]) -> list[Kit]:
        if len(kits) == 1:
            return list(kits[0])
        self._clock.tick()
        others = self._pooled(kits[1:])
        return self._bags.best((lost + more, bag + other) for lost, bag in kits[0] for more, other in others)

    def _find_targets(
        self, plights: tuple[_Plight, ...], bag: int, heals_needed: tuple[int, ...]
    ) -> list[tuple[Target, ...]]:
        """How the players stand, for each way to hand out the healing in the bag."""
        seats = range(len(plights))
        shields, light, heals = [plight[2] for plight in plights], set(), []
        for token, _, count in self._bags.contents(bag):
            assert token.seat is not None
            if token.kind == "shield":
                shields[token.seat] += count
            elif token.kind == "light":
                light.add(token.seat)
            else:
                heals += [token] * count

        def targets(patients: tuple[int | None, ...]) -> Iterator[Target | None]:
            given = [(heal, to) for heal, to in zip(heals, patients, strict=True) if to is not None]
            calm = {heal.seat for heal, _ in given if heal.kind == "calm-heal"}
            for seat, (horde, wounds, _) in enumerate(plights):
                own = [heal for heal, to in given if to == seat]
                healed = sum(heal.amount for heal in own)
                # Healing that waits for calm comes too late for the healer's own attackers.
                late = sum(heal.amount for heal in own if heal.kind == "calm-heal" and heal.seat == seat)
                others_attacked = any(plights[other][0] for other in seats if other != seat)
                useful = healed if others_attacked else healed - late
                if useful < heals_needed[seat]:
                    yield None
                if zombies := head_count(horde):
                    room = max(0, self._fight.most_wounds - wounds.bit_count() + healed - late)
                    harmless = zombies if seat in light else 1 - wounds.bit_count() + useful
                    yield Target(horde, shields[seat], min(room, zombies), max(0, harmless), seat in calm)

        choices = [[*seats, None] if heal.kind == "calm-heal" else [*seats] for heal in heals]
        found = {tuple(targets(patients)) for patients in product(*choices)}
        return [tuple(filter(None, each)) for each in found if None not in each]
