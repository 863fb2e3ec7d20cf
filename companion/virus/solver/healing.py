"""How the players may stand once a bag's shields and healing are handed out.

Some healing waits until the healer's own attackers are gone. So the players are put in the order in which
they get free: a heal, and each strike that a wound held back, reaches only those who come later.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from companion.virus.solver.bags import Bags, Token
from companion.virus.solver.fight import LOST, rounded
from companion.virus.solver.horde import Horde, head_count
from companion.virus.solver.player_cards import ARM, LEG
from companion.virus.solver.sharing import Target


class Plight(NamedTuple):
    horde: Horde
    wounds: int
    shields: int
    spare_weapon: bool
    """They have one that is not prepared yet."""


_Dose = tuple[int, int, int | None]
"""The patient, the first place in the order that it reaches, and the healer who must get free for it."""


class Care:
    def __init__(self, bags: Bags, bag: int, plights: tuple[Plight, ...], most_wounds: int) -> None:
        """The bag holds no strikes."""
        self._plights, self._most_wounds = plights, most_wounds
        self._attacked = tuple(seat for seat, plight in enumerate(plights) if plight.horde)
        self._shields = [plight.shields for plight in plights]
        self._light: set[int] = set()
        self._least_discarded = 0
        self._heals: list[Token] = []
        self._waiting = Counter[tuple[int, int]]()
        for token, _, count in bags.contents(bag):
            assert token.seat is not None
            if token.waits_for:
                self._waiting[token.seat, token.waits_for] -= count * bags.unit(Token(*token[:2]))
            elif token.kind == "shield":
                self._shields[token.seat] += count
            elif token.kind == "no-discard":
                stakes = (card.at_stake for plight in plights for card in plight.horde)
                self._least_discarded = min(stakes, default=0)
            elif token.kind == "light":
                self._light.add(token.seat)
            else:
                self._heals += [token] * count
        self.held_back = sum(self._waiting.values())
        """The strikes that need a wound healed first."""
        healing = sum(heal.amount for heal in self._heals)
        self.at_best = tuple(self._target(seat, healing, healing) for seat in self._attacked)
        """Better than any of the `ways`, if nothing is held back."""
        self._ways: list[tuple[Target, ...]] = []

    def with_discards(self, cost: int) -> int:
        """A cost, raised to cover a discard that has to be made."""
        return rounded(cost + max(0, self._least_discarded - cost % LOST))

    def ways(self) -> list[tuple[Target, ...]]:
        if not self._ways:
            waits = any(heal.kind == "calm-heal" and heal.seat in self._attacked for heal in self._heals)
            orders = permutations(self._attacked) if waits else [self._attacked]
            found = (
                way for order in orders for doses in self._doses(order) for way in self._stand(order, doses)
            )
            self._ways = list(dict.fromkeys(found))
        return self._ways

    def _doses(self, order: tuple[int, ...]) -> list[tuple[_Dose, ...]]:
        handouts: list[tuple[_Dose, ...]] = [()]
        for heal in self._heals:
            healer = heal.seat if heal.kind == "calm-heal" and heal.seat in order else None
            reach = 0 if healer is None else order.index(healer) + 1
            patients = [
                seat
                for seat, plight in enumerate(self._plights)
                if reach < len(order)
                and (
                    seat in order[reach:]
                    or any(whose == seat for whose, _ in self._waiting)
                    or (plight.spare_weapon and seat in order and seat not in self._light)
                )
            ]
            choices = [((seat, reach, healer),) * heal.amount for seat in patients]
            choices += [()] * (healer is not None or not patients)
            handouts = list(dict.fromkeys(tuple(sorted(a + b)) for a in handouts for b in choices))
        return handouts

    def _stand(self, order: tuple[int, ...], doses: tuple[_Dose, ...]) -> Iterator[tuple[Target, ...]]:
        healers = {healer for _, _, healer in doses}
        reaches = [[reach for to, reach, _ in doses if to == seat] for seat in range(len(self._plights))]
        targets = []
        for place, seat in enumerate(order):
            in_time = sum(reach <= place for reach in reaches[seat])
            in_all = len(reaches[seat]) if self._plights[seat].spare_weapon else in_time
            targets.append(self._target(seat, in_time, in_all, must_live=seat in healers))
        for healed_first in product(*map(self._wounds_in_the_way, range(len(reaches)))):
            gains = [0] * len(order)
            for seat, wounds in enumerate(healed_first):
                for wound, reach in zip(wounds, reaches[seat], strict=False):
                    gains[reach] += self._waiting[seat, wound]
            yield tuple(target._replace(gains=gain) for target, gain in zip(targets, gains, strict=True))

    def _wounds_in_the_way(self, seat: int) -> Iterator[tuple[int, ...]]:
        return permutations(wound for wound in (LEG, ARM) if (seat, wound) in self._waiting)

    def _target(self, seat: int, in_time: int, in_all: int, *, must_live: bool = False) -> Target:
        horde, wounds = self._plights[seat][:2]
        zombies, carried = head_count(horde), wounds.bit_count()
        room = min(zombies, max(0, self._most_wounds - carried + in_time))
        harmless = room if seat in self._light else min(room, max(0, 1 - carried + in_all))
        return Target(horde, self._shields[seat], room, harmless, must_live)
