"""The whole table's fight as a small immutable position, and the steps that lead on from one."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from companion.virus.cards import SURVIVOR, Box, Card
from companion.virus.effects import BLOWS
from companion.virus.language.moves import Move
from companion.virus.solver.gear import Gear
from companion.virus.solver.horde import Aim, Horde, aims, head_count, horde_of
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
from companion.virus.solver.roles import bearing, is_understood, limited_as, place_in_line
from companion.virus.state import LIMITED, Player, State

_SLOTS = {LEG: "leg", ARM: "arm"}

# What a line of play costs is one number. Each unit outweighs any amount of those before it.
DISCARDED = 1
"""A zombie on a card that goes to the discard pile, to come round again."""
LOST = 1 << 8
"""A player's card destroyed."""
WOUND = 1 << 16
SHORT = 1 << 24
"""A zombie that nobody can stop or outlive."""
ENDLESS = 1 << 40


def rounded(cost: int) -> int:
    """In a lost game all that counts is by how much."""
    return cost - cost % SHORT if cost >= SHORT else cost


class Side(NamedTuple):
    board: PlayerCards
    horde: Horde
    wounds: int
    shields: int


Position = tuple[Side, ...]


class FightStep(NamedTuple):
    moves: tuple[Move, ...]
    after: Position
    cost: int


class Fight:
    """`left_out` names cards that no line may use."""

    def __init__(self, box: Box, state: State, left_out: Collection[str] = ()) -> None:
        mission = state.mission
        self._box, self._state = box, state
        self._unusable = {*left_out, *mission.banned_cards}
        self._unusable |= {card.name for card in box.cards if not is_understood(card)}
        self.at_hand = _at_hand(box, state)
        self._from_cures = [box.card[SURVIVOR]] * any(card.traits.deals("cure") for card in self.at_hand)
        self._aims = cache(aims)
        self.gear = [Gear(player, box.cards, mission) for player in state.players]
        self.most_wounds = min([2] + [fail.count - 1 for fail in mission.failures if fail.kind == "wounds"])
        """How many a player can carry without losing the game."""
        self.start = tuple(self.side_of(player) for player in state.players)

    def side_of(self, player: Player) -> Side:
        wounds = sum(bit for bit, slot in _SLOTS.items() if slot in player.wounds)
        shields = player.shields + player.shields_this_round
        return Side(self._board_of(player), horde_of(player.attacking), wounds, shields)

    def _board_of(self, player: Player) -> PlayerCards:
        gear, cards = self.gear[0], self._box.cards
        held = player.cards_in_hand or 0
        items = [
            Item(gear.index[it.card], READY if it.prepared else SIDEWAYS, it.ammo, it.used)
            for it in player.play_area
        ]
        items += [Item(gear.index[name], HAND) for name in player.hand or () if held]
        items += [Item(gear.index[name], SCOUTED) for name in player.scouted]
        # An event is played from the hand alone: retrieving one only discards it.
        items = [item for item in items if item.place == HAND or cards[item.card].type != "event"]
        usable = [cards[item.card] for item in items if cards[item.card].name not in self._unusable]
        costly = self._state.mission.saving.destroys_weapon
        matter = bearing([*usable, *self._from_cures], save_costs_weapon=costly)
        matter = (matter | set(player.pending)) - self._unusable
        # A card of no use still takes up room under its limit.
        items = [
            item if cards[item.card].name in matter else item._replace(used=True)
            for item in items
            if cards[item.card].name in matter or (item.place == READY and limited_as(cards[item.card]))
        ]
        items.sort(key=lambda item: place_in_line(cards[item.card], prepared=item.place == READY))
        board = PlayerCards(tuple(items), held)
        owed = {group: player.over_limit(self._box).count(group) for group in LIMITED}
        owed["weapon"] = max(owed["weapon"], player.pending.count("save-cost"))
        return board._replace(
            debts=tuple(group for group, n in owed.items() for _ in gear.standing(board, group)[:n]),
            reactions=tuple(gear.index[name] for name in player.pending if name in matter & set(gear.index)),
            free_retrieves=player.pending.count("retrieve"),
        )

    def steps(self, position: Position) -> Iterator[FightStep]:
        """All that can happen next: one's own fight before helping, and a wound last."""
        seats = range(len(position))
        for seat, side in enumerate(position):
            if side.board.busy:
                for action in self.gear[seat].settlements(side.board):
                    for target in (seat, *seats[:seat], *seats[seat + 1 :]):
                        yield from self._aimed(position, seat, action, target)
                return
        effects = []
        for seat, side in enumerate(position):
            for action in self.gear[seat].actions(side.board, side.wounds):
                yield from self._aimed(position, seat, action, seat)
                effects += [(seat, action)] * bool(action.card)
        for seat, action in effects:
            for other in seats:
                if other != seat:
                    yield from self._aimed(position, seat, action, other)
        for seat in seats:
            yield from self._attacks(position, seat)

    def _aimed(self, position: Position, seat: int, action: CardAction, target: int) -> Iterator[FightStep]:
        card, side, cost = action.card, position[seat], action.lost * LOST
        if any(self._is_hindered(side, move) for move in action.moves):
            return
        if card is None or card.effect is None:
            if target == seat:
                yield FightStep(action.moves, _with(position, seat, side._replace(board=action.board)), cost)
            return
        position = _with(position, seat, side._replace(board=action.board))
        traits, other, (*before, move) = card.traits, position[target], action.moves
        if target != seat:
            move = move._replace(at=(self.gear[target].name,))
        if traits.shields:
            if target == seat and head_count(other.horde) > other.shields:
                shielded = other._replace(shields=other.shields + action.amount)
                yield FightStep(action.moves, _with(position, seat, shielded), cost)
        elif traits.heals:
            for healed in (LEG + ARM, LEG, ARM)[action.amount < 2 :]:
                if other.wounds & healed == healed:
                    words = move.words + tuple(slot for bit, slot in _SLOTS.items() if healed & bit)
                    after = _with(position, target, other._replace(wounds=other.wounds - healed))
                    yield FightStep((*before, move._replace(words=words)), after, cost)
        elif traits.blow:
            board = self.gear[target].with_cured(other.board) if traits.deals("cure") else other.board
            for aim in self._aims(other.horde, traits.blow, action.amount):
                after = _with(position, target, Side(board, aim.after, other.wounds, other.shields))
                aimed = aimed_move(move, card, aim, action.amount, other.horde)
                yield FightStep((*before, aimed), after, cost + aim.discarded * DISCARDED)

    def _is_hindered(self, side: Side, move: Move) -> bool:
        if move.verb not in ("use", "play"):
            return False
        card = self._box.card[move.cards[0]]
        acts = move.verb == "use" or card.type == "event"
        return acts and bool((card.needs_calm and side.horde) or (card.needs_legs and side.wounds & LEG))

    def _attacks(self, position: Position, seat: int) -> Iterator[FightStep]:
        board, horde, wounds, shields = position[seat]
        gear = self.gear[seat]
        for aim in self._aims(horde, BLOWS["kill"], 1):
            move = Move("attack", gear.name, ("prevented",), on=named_sizes(aim, horde))
            if shields:
                yield FightStep(
                    (move,), _with(position, seat, Side(board, aim.after, wounds, shields - 1)), 0
                )
                continue
            for bit, slot in _SLOTS.items():
                if not wounds & bit and wounds.bit_count() < self.most_wounds:
                    hurt = Side(gear.within_limits(board, "weapon", wounds + bit), aim.after, wounds + bit, 0)
                    yield FightStep((move._replace(words=(slot,)),), _with(position, seat, hurt), WOUND)


def _at_hand(box: Box, state: State) -> list[Card]:
    names = {entry.card for player in state.players for entry in player.play_area}
    names |= {name for player in state.players for name in (*(player.hand or ()), *player.scouted)}
    return [card for card in box.cards if card.name in names]


def _with(position: Position, seat: int, side: Side) -> Position:
    return (*position[:seat], side, *position[seat + 1 :])


def named_sizes(aim: Aim, horde: Horde) -> tuple[int, ...]:
    """Where there is one card, it goes without saying."""
    return aim.on if len(horde) > 1 else ()


def aimed_move(move: Move, card: Card, aim: Aim, amount: int, horde: Horde) -> Move:
    within_reach = sum(zombies.left for zombies in horde if zombies.size in aim.on)
    counted = card.traits.one_by_one and (not move.cards or aim.struck < min(amount, within_reach))
    return move._replace(on=named_sizes(aim, horde), numbers=(aim.struck,) if counted else ())
