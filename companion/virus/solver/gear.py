"""What one player can do with their cards. It mirrors the referee, with no words or doubts.

Steps that gain nothing by standing apart are one action: fetching a card and preparing it, or loading a
weapon and firing it. Costs are paid with unnamed cards, as at the table: the hand is a count, and any card
named in it can be played while the count lasts.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from companion.virus.cards import SURVIVOR, Card
from companion.virus.effects import BLOWS
from companion.virus.language.moves import Move
from companion.virus.mission import Mission
from companion.virus.solver.player_cards import (
    ARM,
    HAND,
    LEG,
    READY,
    SCOUTED,
    SIDEWAYS,
    CardAction,
    Item,
    PlayerCards,
)
from companion.virus.solver.roles import fights, is_fuelled, kind_of, limited_as, place_in_line
from companion.virus.state import Player


class Gear:
    def __init__(self, player: Player, cards: Sequence[Card], mission: Mission) -> None:
        self.name = player.name
        self.cards = cards
        self.kinds = [kind_of(card) for card in cards]
        self.groups = [limited_as(card) for card in cards]
        self.index = {card.name: index for index, card in enumerate(cards)}
        self.saving, self.vital = mission.saving, mission.vital
        self._tolerated = Counter[str](player.tolerated)
        self._places = [
            (place_in_line(card, prepared=False), place_in_line(card, prepared=True)) for card in cards
        ]

    def place_in_line(self, item: Item) -> tuple[int, int]:
        return self._places[item.card][item.place == READY]

    def actions(self, board: PlayerCards, wounds: int) -> Iterator[CardAction]:
        """What a player who is not busy may do next, using cards before preparing more."""
        items = board.items
        distinct = [index for index, item in enumerate(items) if item.place and item not in items[:index]]
        for index in sorted(distinct, key=lambda index: items[index].place != READY):
            yield from self.actions_with(board, index, wounds)

    def actions_with(self, board: PlayerCards, index: int, wounds: int) -> Iterator[CardAction]:
        item = board.items[index]
        card = self.cards[item.card]
        if card.type == "event":
            if item.place == HAND and board.held and not (card.needs_legs and wounds & LEG):
                move = self._move("play", card)
                yield from self._effects(CardAction((move,), board.without(index, 1)), card, wounds)
        elif item.place != READY:
            yield from self._preparations(board, index, wounds)
        elif not card.reacts_to:
            for paid in self._payments(board, index):
                yield from self._effects(paid, card, wounds)

    def settlements(self, board: PlayerCards) -> Iterator[CardAction]:
        """The ways to deal with the first thing that a busy board waits for."""
        if board.debts:
            settled = board._replace(debts=board.debts[1:])
            for index in self.standing(board, board.debts[0]):
                if self._is_fatal(
                    after := settled.without(index), card := self.cards[board.items[index].card]
                ):
                    continue
                yield CardAction((self._move("destroy", card),), after, self._loss(after, card))
        elif board.reactions:
            settled = board._replace(reactions=board.reactions[1:])
            yield from self._reactions(settled, board.reactions[0])
            yield CardAction((), settled)
        else:
            settled = board._replace(free_retrieves=board.free_retrieves - 1)
            scouted = [(index, item) for index, item in enumerate(board.items) if item.place == SCOUTED]
            for index, item in scouted:
                move = self._move("retrieve", self.cards[item.card])
                yield CardAction((move,), settled.put(index, Item(item.card, SIDEWAYS)))
            if not scouted:
                yield CardAction((), settled)

    def standing(self, board: PlayerCards, group: str) -> list[int]:
        groups = self.groups
        return [i for i, item in enumerate(board.items) if item.place == READY and groups[item.card] == group]

    def limit(self, group: str, wounds: int) -> int:
        return (2 if group == "weapon" and not wounds & ARM else 1) + self._tolerated[group]

    def within_limits(self, board: PlayerCards, group: str, wounds: int) -> PlayerCards:
        over = len(self.standing(board, group)) - self.limit(group, wounds) - board.debts.count(group)
        return board._replace(debts=board.debts + (group,) * over) if over > 0 else board

    def with_cured(self, board: PlayerCards) -> PlayerCards:
        return board._replace(items=(*board.items, Item(self.index[SURVIVOR], READY)))

    def fetchings(self, board: PlayerCards, index: int) -> Iterator[CardAction]:
        """The ways to have a card in the play area."""
        item = board.items[index]
        card, laid = self.cards[item.card], Item(item.card, SIDEWAYS)
        if item.place == HAND:
            if board.held:
                yield CardAction((self._move("play", card),), board.put(index, laid, 1))
        elif item.place == SCOUTED:
            if card.retrieve <= board.held:
                yield CardAction((self._move("retrieve", card),), board.put(index, laid, card.retrieve))
            for raid in self._find(board, "retrieve") if board.held else ():
                if (event := self.cards[board.items[raid].card]).type == "event":
                    yield CardAction(
                        (self._move("play", event, card),), board.without(raid, 1).put(index, laid)
                    )
        else:
            yield CardAction((), board)

    def stood_up(self, board: PlayerCards, index: int, ammo: int = 0, paid: int = 0) -> PlayerCards:
        number = board.items[index].card
        card, board = self.cards[number], board.put(index, Item(number, READY, ammo), paid)
        reactions = [number] if card.also_on_preparing and card.traits.blow else []
        for item in board.items:
            event = self.cards[item.card].reacts_to
            if event and item.place == READY and card.is_a(event):
                reactions.append(item.card)
        return board._replace(reactions=(*board.reactions, *reactions)) if reactions else board

    def loss_in_using(self, board: PlayerCards, item: Item) -> int:
        card = self.cards[item.card]
        return self._loss(board, card) if card.pay[:1] == ("destroy",) else 0

    def _move(self, verb: str, *cards: Card, words: tuple[str, ...] = (), ammo: int | None = None) -> Move:
        return Move(verb, self.name, words, tuple(card.name for card in cards), ammo=ammo)

    def _find(self, board: PlayerCards, kind: str) -> list[int]:
        return [i for i, it in enumerate(board.items) if it.place and self.kinds[it.card] == kind]

    def _lasting(self, board: PlayerCards, kind: str, on: Card) -> int:
        """The amount of the prepared cards whose lasting effect applies to `on`."""
        amount = 0
        for item in board.items:
            if self.kinds[item.card] == kind and item.place == READY:
                effect = self.cards[item.card].effect
                if effect and effect.per == on.type:
                    amount += effect.amount
        return amount

    def _loss(self, board: PlayerCards, destroyed: Card) -> int:
        return 0 if self._lasting(board, "recycle", destroyed) else 1

    def _is_fatal(self, board: PlayerCards, destroyed: Card) -> bool:
        return destroyed.name in self.vital and self._loss(board, destroyed) > 0

    def _preparations(self, start: PlayerCards, index: int, wounds: int) -> Iterator[CardAction]:
        item = start.items[index]
        card, group = self.cards[item.card], self.groups[item.card]
        free = self._lasting(start, "free-preparing", card)
        for moves, board, *_ in self.fetchings(start, index):
            if item.place == HAND and card.copies == 1:
                moves = ()  # the referee takes it from the hand
            if card.prepare_with:
                named = Item(self.index[card.prepare_with], HAND)
                if not board.held or named not in board.items:
                    continue
                board = board.without(board.items.index(named), 1)
            for ammo in range(board.held + 1) if card.ammo == "any" else (card.ammo,):
                if (price := (0 if free else card.prepare) + ammo) <= board.held:
                    move = self._move("prepare", card, ammo=ammo if card.ammo == "any" else None)
                    after = self.stood_up(board, index, ammo, price)
                    yield CardAction(
                        (*moves, move), self.within_limits(after, group, wounds) if group else after
                    )

    def _payments(self, board: PlayerCards, index: int) -> Iterator[CardAction]:
        """The ways to pay for one use of a prepared card."""
        item = board.items[index]
        card = self.cards[item.card]
        if item.used or not (fights(card) or self.kinds[item.card] in ("prepare", "save", "retrieve")):
            return
        use, spent = self._move("use", card), Item(item.card, READY, item.ammo, card.once_per_round)
        usual = card.pay[0] if card.pay else None
        if usual == "ammo" and item.ammo:
            yield CardAction((use,), board.put(index, spent._replace(ammo=item.ammo - 1)))
        elif usual == "ammo" and self.groups[item.card] == "weapon":
            for loaded in self._reloads(board, card):
                yield CardAction((*loaded.moves, use), loaded.board.put(index, spent))
        elif usual is None or (usual == "card" and board.held):
            yield CardAction((use,), board.put(index, spent, usual == "card"))
        itself = next((how for how in card.pay if how not in ("ammo", "card")), None)
        if itself and not (itself == "destroy" and self._is_fatal(board, card)):
            move = use if itself == usual else self._move("use", card, words=("itself",))
            yield CardAction(
                (move,), board.without(index), self._loss(board, card) if itself == "destroy" else 0
            )

    def _reloads(self, board: PlayerCards, weapon: Card) -> Iterator[CardAction]:
        if weapon.reloadable and board.held:
            yield CardAction((self._move("load", weapon),), board._replace(held=board.held - 1))
        for index in self._find(board, "ammo"):
            item = board.items[index]
            load = self._move("load", weapon, self.cards[item.card])
            for moves, after, *_ in self.fetchings(board, index):
                yield CardAction((load,) if item.place == HAND else (*moves, load), after.without(index))

    def _reactions(self, board: PlayerCards, number: int) -> Iterator[CardAction]:
        card = self.cards[number]
        if card.also_on_preparing:
            yield from self._effects(CardAction((Move(self.kinds[number], self.name),), board), card, 0)
            return
        for index, item in enumerate(board.items):
            if item.card == number and item.place == READY:
                for paid in self._payments(board, index):
                    yield from self._effects(paid, card, 0)

    def _effects(self, paid: CardAction, card: Card, wounds: int) -> Iterator[CardAction]:
        effect, board = card.effect, paid.board
        if effect is None:
            return
        if effect.kind == "save":
            yield from self._rescues(paid)
        elif effect.kind == "prepare":
            yield from self._fuellings(paid, wounds)
        elif effect.kind == "retrieve" and card.type != "event":
            if any(item.place == SCOUTED for item in board.items):
                yield paid._replace(board=board._replace(free_retrieves=board.free_retrieves + 1))
        elif fights(card):
            amount = effect.amount
            if card.traits.one_by_one:
                if effect.per:
                    ready = [self.cards[item.card] for item in board.items if item.place == READY]
                    move = paid.moves[-1]
                    left = move.cards and (
                        "itself" in move.words or card.pay[:1] not in ((), ("ammo",), ("card",))
                    )
                    ready += [card] * bool(left)  # it counts itself, though it is paid
                    amount *= sum(other.type == effect.per for other in ready)
                amount += self._lasting(board, "boost", card) if amount else 0
            if amount:
                yield CardAction(paid.moves, board, paid.lost, card, amount)

    def _rescues(self, paid: CardAction) -> Iterator[CardAction]:
        """Saving one sets off a reaction. The others are saved with it where that can cost nothing."""
        board = paid.board
        ready = {item.card: i for i, item in reversed(list(enumerate(board.items))) if item.place == READY}
        reactions = tuple(number for number in ready if self.cards[number].reacts_to == "save")
        debts = ("weapon",) if self.saving.destroys_weapon else ()
        if not reactions or (debts and not self.standing(board, "weapon")):
            return
        *before, move = paid.moves
        effects = [effect for item in board.items if item.place and (effect := self.cards[item.card].effect)]
        wanted = any(effect.kind == "save" or (effect.per and effect.kind in BLOWS) for effect in effects)
        for number, index in ready.items():
            if (card := self.cards[number]).saved_as:
                count = (1,) if wanted or debts or card.pay else ()
                saved = move._replace(cards=(*move.cards, card.name), numbers=count)
                lost = self.loss_in_using(board, board.items[index])
                after = board.without(index)._replace(debts=debts, reactions=reactions)
                yield CardAction((*before, saved), after, paid.lost + lost)

    def _fuellings(self, paid: CardAction, wounds: int) -> Iterator[CardAction]:
        *before, use = paid.moves
        items = paid.board.items
        waiting = [
            i for i, item in enumerate(items) if item.place > READY and is_fuelled(self.cards[item.card])
        ]
        for count in range(1, len(waiting) + 1):
            for chosen in combinations(waiting, count):
                move = use._replace(cards=use.cards + tuple(self.cards[items[i].card].name for i in chosen))
                for moves, board, *_ in self._all_fetched(CardAction(tuple(before), paid.board), chosen):
                    for index in chosen:
                        board = self.stood_up(board, index)
                    for group in ("weapon", "vehicle"):
                        board = self.within_limits(board, group, wounds)
                    yield CardAction((*moves, move), board, paid.lost)

    def _all_fetched(self, so_far: CardAction, indexes: Sequence[int]) -> Iterator[CardAction]:
        if not indexes:
            yield so_far
            return
        for fetched in self.fetchings(so_far.board, indexes[0]):
            yield from self._all_fetched(CardAction(so_far.moves + fetched.moves, fetched.board), indexes[1:])
