"""The most that one player's cards can do, before asking whom they are aimed at."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from companion.virus.effects import BLOWS
from companion.virus.solver.bags import Bags, Kit, Token
from companion.virus.solver.clock import Clock
from companion.virus.solver.gear import Gear
from companion.virus.solver.player_cards import ARM, HAND, LEG, READY, CardAction, Item, PlayerCards
from companion.virus.solver.roles import CardStage, is_fuelled, is_plain, limited_as

_PLENTY = 8


class _Terms(NamedTuple):
    wounds: int
    healing: bool
    """Whether anyone at the table can heal."""
    may_lose: bool
    fuelled: bool = False
    """A card that prepares others for free has been used."""
    fuelled_weapons: int = 0
    arm_healed: bool = False


class Armoury:
    """Goes through one player's cards in their order on the board, and forgets each as it is passed."""

    def __init__(self, gear: Gear, seat: int, bags: Bags, clock: Clock) -> None:
        self._gear, self._seat, self._bags, self._clock = gear, seat, bags, clock
        self._light = bags.unit(Token("light", seat=seat))
        self._plain = [
            is_plain(card) and not (limited_as(card) and card.name in gear.vital) for card in gear.cards
        ]
        self._stand_in = {group: n for n, group in reversed([*enumerate(gear.groups)]) if self._plain[n]}
        self._paying = {gear.index[card.prepare_with] for card in gear.cards if card.prepare_with}
        self._from = cache(self._best_from)

    def kits(self, board: PlayerCards, wounds: int, *, healing: bool, may_lose: bool) -> list[Kit]:
        """Without `may_lose`, only those that lose no card, which are far quicker to find."""
        gear = self._gear
        items = sorted((item for item in board.items if item.place), key=gear.place_in_line)
        if not all(self._plain[item.card] for item in items):  # no bound, so every line is searched
            return [(0, self._light + _PLENTY * self._bags.unit(Token("kill-all")))]
        runs = any(gear.cards[item.card].needs_legs for item in items)
        weapons = sum(gear.groups[item.card] == "weapon" for item in items)
        hindering = wounds & (LEG * runs + ARM * (weapons > 1))
        terms = _Terms(hindering, healing and hindering > 0, may_lose)
        return self._from(board._replace(items=tuple(items)), 0, terms)

    def _best_from(self, board: PlayerCards, index: int, terms: _Terms) -> list[Kit]:
        self._clock.tick()
        gear = self._gear
        if board.busy:
            return self._bags.best(self._after(gear.settlements(board), index, terms))
        if index == len(board.items):
            return [
                (0, self._light if len(gear.standing(board, "weapon")) <= gear.limit("weapon", ARM) else 0)
            ]
        item = board.items[index]
        if item.put_off and not terms.arm_healed:
            return self._from(board, index, terms._replace(wounds=terms.wounds - ARM, arm_healed=True))
        passed = self._from(*self._passed(board, index), terms)
        found = list(self._with_card(board, index, terms)) if item.place else []
        if gear.saving.destroys_weapon and gear.place_in_line(item)[0] == CardStage.LIMITED:
            # The weapon that a save destroys may make room for the next.
            for later, other in enumerate(board.items):
                if other.place and gear.kinds[other.card] == "save":
                    found += self._after(gear.actions_with(board, later, terms.wounds), index, terms)
        return self._bags.best(passed + found) if found else passed

    def _with_card(self, board: PlayerCards, index: int, terms: _Terms) -> Iterator[Kit]:
        gear, item = self._gear, board.items[index]
        card, group = gear.cards[item.card], gear.groups[item.card]
        if item.place == READY and gear.kinds[item.card] == "prepare":
            lost = gear.loss_in_using(board, item)
            if terms.may_lose or not lost:
                for more, bag in self._from(board.without(index), index, terms._replace(fuelled=True)):
                    yield lost + more, bag
            return
        wounds = terms.wounds & ARM if terms.healing else terms.wounds
        yield from self._after(gear.actions_with(board, index, wounds), index, terms)
        if item.place == READY:
            return
        if terms.fuelled and is_fuelled(card):
            yield from self._fuelled(board, index, terms)
        if group == "weapon" and terms.healing and wounds & ARM:
            others = [*board.items[:index], *board.items[index + 1 :]]
            last = sum(
                gear.place_in_line(it)[0] != CardStage.SERVING or not it.place for it in others[index:]
            )
            others.insert(index + last, item._replace(put_off=True))
            yield from self._from(board._replace(items=tuple(others)), index, terms)

    def _fuelled(self, board: PlayerCards, index: int, terms: _Terms) -> Iterator[Kit]:
        """Fuelled weapons stand up together, so those past the limit go unused."""
        gear = self._gear
        group = gear.groups[board.items[index].card]
        counted = terms._replace(fuelled_weapons=terms.fuelled_weapons + (group == "weapon"))
        for fetched in gear.fetchings(board, index):
            after = gear.stood_up(fetched.board, index)
            if counted.fuelled_weapons <= gear.limit("weapon", terms.wounds):
                within = gear.within_limits(after, group, terms.wounds) if group else after
                yield from self._from(within, index, counted)
            if group == "weapon" and after.reactions and terms.may_lose:
                yield from ((lost + 1, bag) for lost, bag in self._from(after.without(index), index, terms))

    def _after(self, actions: Iterator[CardAction], index: int, terms: _Terms) -> Iterator[Kit]:
        for action in actions:
            if action.lost and not terms.may_lose:
                continue
            gained = self._gain(action, terms)
            for lost, bag in self._from(action.board, index, terms):
                yield action.lost + lost, gained + bag

    def _passed(self, board: PlayerCards, index: int) -> tuple[PlayerCards, int]:
        """The board once a card is done with, and the index of the next."""
        out_of_reach = (0,) if board.held else (0, HAND)
        later = [item for item in board.items[index + 1 :] if item.place not in out_of_reach]
        kept = sorted(trace for item in board.items[: index + 1] if (trace := self._trace(item, later)))
        return PlayerCards((*kept, *later), board.held), len(kept)

    def _trace(self, item: Item, later: list[Item]) -> Item | None:
        """What later cards can still see of one."""
        gear = self._gear
        if item.place == READY:
            if group := gear.groups[item.card]:
                return Item(self._stand_in[group], READY, used=True)
            return Item(item.card, READY) if gear.place_in_line(item)[0] <= CardStage.STANDING else None
        if item.place == HAND and item.card in self._paying:
            name = gear.cards[item.card].name
            return item if any(gear.cards[other.card].prepare_with == name for other in later) else None
        return None

    def _gain(self, action: CardAction, terms: _Terms) -> int:
        card, unit, seat = action.card, self._bags.unit, self._seat
        if card is None or card.effect is None:
            return 0
        kind = card.effect.kind
        if card.traits.shields:
            return unit(Token("shield", seat=seat)) * action.amount
        if card.traits.heals:
            return unit(Token("calm-heal" if card.needs_calm else kind, action.amount, seat))
        kind = "kill" if kind == "remove" else kind
        strike = Token(kind, action.amount if card.traits.one_by_one else 1)
        waits_for = LEG if card.needs_legs and terms.wounds & LEG else ARM if terms.arm_healed else 0
        gain = unit(strike) - (unit(strike._replace(seat=seat, waits_for=waits_for)) if waits_for else 0)
        # Any other strike can be left unused. This one may have been made to clear the way for a card.
        made_room = limited_as(card) and not any(
            card is self._gear.cards[it.card] for it in action.board.items if it.place
        )
        discards = BLOWS[kind].fate == "discard"
        return gain - (unit(Token("no-discard", seat=seat)) if discards and made_room else 0)
