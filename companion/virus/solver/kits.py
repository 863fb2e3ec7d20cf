"""The most that one player's cards can do, before asking whom they are aimed at.

A kit is a bag of effects and the cards lost in getting them. A bag is one integer with a field for each kind
of effect, so that bags are added, and compared field by field, in one operation.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.virus.solver.clock import Clock
from companion.virus.solver.gear import GONE, HAND, READY, Action, Board, Gear, Item
from companion.virus.solver.roles import SHIELDS, is_fuelled, is_plain

__all__ = ["Armoury", "Bags", "Kit", "Token"]

Kit = tuple[int, int]
"""Cards lost, and the bag."""
_FIELD = 10
_PLENTY = 8


class Token(NamedTuple):
    kind: str
    """A strike; "shield"; "heal" or "calm-heal"; or "light", for ending with under two weapons prepared."""
    amount: int = 1
    seat: int | None = None
    """Whose it is, where that matters."""


class Bags:
    def __init__(self) -> None:
        self._units: dict[Token, int] = {}
        self._guards = 0
        self.strikes = 0
        """Masks the tokens that are the same in anyone's hands."""

    def unit(self, token: Token) -> int:
        if token not in self._units:
            unit = self._units[token] = 1 << _FIELD * len(self._units)
            self._guards |= unit << _FIELD - 1
            self.strikes |= (unit << _FIELD) - unit if token.seat is None else 0
        return self._units[token]

    def contents(self, bag: int) -> Iterator[tuple[Token, int, int]]:
        """Each token in it, with its unit and its count."""
        for token, unit in self._units.items():
            if count := bag & (1 << _FIELD) - 1:
                yield token, unit, count
            if not (bag := bag >> _FIELD):
                return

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
                kept.append((lost, -minus))
                guarded.append(guards - minus)
        return kept


class Armoury:
    """Goes through one player's cards in their order on the board, and forgets each as it is passed."""

    def __init__(self, gear: Gear, seat: int, bags: Bags, clock: Clock) -> None:
        self._gear, self._seat, self._bags, self._clock = gear, seat, bags, clock
        self._known: dict[tuple[Board, int, int, bool], list[Kit]] = {}
        self._light = bags.unit(Token("light", seat=seat))
        cards = gear.cards
        self._plain = [is_plain(card) for card in cards]
        self._paying = {gear.index[card.prepare_with] for card in cards if card.prepare_with}

    def kits(self, board: Board, wounds: int) -> list[Kit]:
        items = [item for item in board.items if item.place]
        if not all(self._plain[item.card] for item in items):
            return [(0, self._light + _PLENTY * self._bags.unit(Token("kill-all")))]
        # Weapons and vehicles prepared on the way here are now used before the others, as at the start.
        order = sorted(items, key=lambda item: self._gear.place_in_line(item))
        return self._from(board._replace(items=tuple(order)), 0, wounds, fuelled=False)

    def _from(self, board: Board, index: int, wounds: int, *, fuelled: bool) -> list[Kit]:
        key = (board, index, wounds, fuelled)
        if (kits := self._known.get(key)) is None:
            self._clock.tick()
            kits = self._known[key] = self._bags.best(self._all_from(board, index, wounds, fuelled=fuelled))
        return kits

    def _all_from(self, board: Board, index: int, wounds: int, *, fuelled: bool) -> list[Kit]:
        gear = self._gear
        if board.busy:
            found, actions = [], gear.settlements(board)
        elif index == len(board.items):
            return [(0, self._light if len(gear.standing(board, "weapon")) < 2 else 0)]
        else:
            item = board.items[index]
            found = list(self._from(*self._passed(board, index), wounds, fuelled=fuelled))
            if item.place == GONE:
                return found
            if item.place == READY and gear.kinds[item.card] == "prepare":
                lost = gear.loss_in_using(board, item)
                after = self._from(board.without(index), index, wounds, fuelled=True)
                return found + [(lost + more, bag) for more, bag in after]
            actions = gear.actions_with(board, index, wounds)
            if fuelled and item.place != READY and is_fuelled(gear.cards[item.card]):
                actions = iter([*actions, *self._fuelled(board, index, wounds)])
        for action in actions:
            token = self._token(action)
            after = self._from(action.board, index, wounds, fuelled=fuelled)
            found += [(action.lost + lost, token + bag) for lost, bag in after]
        return found

    def _fuelled(self, board: Board, index: int, wounds: int) -> Iterator[Action]:
        gear = self._gear
        group = gear.groups[board.items[index].card]
        for fetched in gear.fetchings(board, index):
            after = gear.stood_up(fetched.board, index)
            yield Action((), gear.within_limits(after, group, wounds) if group else after)

    def _passed(self, board: Board, index: int) -> tuple[Board, int]:
        """The board once a card is done with, and the index of the next."""
        done, later = board.items[: index + 1], board.items[index + 1 :]
        if not board.held:
            later = tuple(item for item in later if item.place != HAND)
        kept = sorted(trace for item in done if (trace := self._trace(item, later)))
        return board._replace(items=(*kept, *(item for item in later if item.place))), len(kept)

    def _trace(self, item: Item, later: tuple[Item, ...]) -> Item | None:
        """What later cards can still see of one."""
        gear = self._gear
        if item.place == READY:
            if group := gear.groups[item.card]:
                return Item(gear.groups.index(group), READY, used=True)
            return Item(item.card, READY) if gear.place_in_line(item)[0] < 2 else None
        if item.place == HAND and item.card in self._paying:
            name = gear.cards[item.card].name
            return item if any(gear.cards[other.card].prepare_with == name for other in later) else None
        return None

    def _token(self, action: Action) -> int:
        if action.card is None or action.card.effect is None:
            return 0
        kind, unit = action.card.effect.kind, self._bags.unit
        if kind in SHIELDS:
            return unit(Token("shield", seat=self._seat)) * action.amount
        if kind == "heal":
            return unit(Token("calm-heal" if action.card.needs_calm else kind, action.amount, self._seat))
        if kind in ("kill", "remove", "discard"):
            return unit(Token("discard" if kind == "discard" else "kill", action.amount))
        return unit(Token(kind))
