"""A game that can be played to its end in milliseconds.

It only moves cards. It judges nothing, so whatever is shown to a player goes through the referee first.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter

from companion.virus.coach.pieces import CALM, NO_CARD, Hit, Mob, Piece, Terms, joined, zombie_card
from companion.virus.state import HAND_SIZE

_LONGEST_GAME = 40
"""Rounds from now. A game that lasts longer counts as lost."""
_BY_SIZE = attrgetter("size")


@dataclass(slots=True)
class Deed:
    """A move on the model. "react" is the free effect of a card that was just prepared."""

    verb: str
    seat: int
    card: Piece = NO_CARD
    at: int = 0
    hit: Hit | None = None
    cards: tuple[Piece, ...] = ()
    """Those that it saves, retrieves, prepares, loads or clears from a discard pile."""
    ammo: int = 0
    slots: tuple[str, ...] = ()
    how: str = ""
    """How a use is paid for."""


@dataclass(eq=False, slots=True)
class Camp:
    """One player. Costs are paid from the end of the hand, and cards are drawn from the end of a pile."""

    seat: int
    wave: int
    saved: int = 0
    kills: int = 0
    wounds: list[str] = field(default_factory=list)
    mob: Mob = CALM
    hand: list[Piece] = field(default_factory=list)
    draw: list[Piece] = field(default_factory=list)
    discard: list[Piece] = field(default_factory=list)
    pile: list[Piece] = field(default_factory=list)
    """The zombie pile, in any order."""
    area: list[Piece] = field(default_factory=list)
    scouted: list[Piece] = field(default_factory=list)
    sideways: list[Piece] = field(default_factory=list)
    ready: list[Piece] = field(default_factory=list)
    rescued: list[Piece] = field(default_factory=list)
    loaded: dict[Piece, list[Piece]] = field(default_factory=dict)
    used: list[Piece] = field(default_factory=list)
    reactions: list[Piece] = field(default_factory=list)
    owed: list[str] = field(default_factory=list)
    """"reward", "scout", "retrieve", or the group of a prepared card to destroy."""
    shields: int = 0
    lasting_shields: int = 0

    @property
    def deck(self) -> list[Piece]:
        return self.hand + self.draw + self.discard

    def helper(self, kind: str, card: Piece) -> int:
        """The amount of the prepared cards' lasting effect on this one."""
        return sum([other.amount * self.ready.count(other) for other in card.helped_by.get(kind, ())])

    def is_hindered(self, card: Piece) -> bool:
        return (card.needs_legs and "leg" in self.wounds) or (card.needs_calm and self.mob is not CALM)

    def strength(self, card: Piece) -> int:
        amount = card.amount * sum(it in card.acts_on for it in self.ready) if card.acts_on else card.amount
        return amount + self.helper("boost", card) if amount and card.helped_by else amount

    def price(self, card: Piece) -> int:
        """The cards that preparing it takes, besides a named one and ammo."""
        return 0 if card.helped_by and self.helper("free-preparing", card) else card.prepare

    def standing(self, group: str) -> list[Piece]:
        return [card for card in self.ready if card.group == group]

    def room(self, group: str) -> int:
        return (2 if group == "weapon" and "arm" not in self.wounds else 1) - len(self.standing(group))

    def payment(self, card: Piece) -> str | None:
        """The usual way to pay for using a prepared card now, if there is one."""
        if card in self.used or self.is_hindered(card):
            return None
        for how in card.pay:
            if (how != "ammo" or self.loaded.get(card)) and (how != "card" or self.hand):
                return how
        return "" if not card.pay and (card.once or card.reacts) else None

    def pay(self, count: int) -> None:
        for _ in range(count):
            self.discard.append(self.hand.pop())

    def gain(self, card: Piece) -> None:
        (self.discard if card.event else self.sideways).append(card)

    def stand_up(self, card: Piece) -> None:
        self.sideways.remove(card)
        self.ready.append(card)
        if card.on_preparing:
            self.reactions.append(card)
        self.set_off(card)
        if card.group:
            self.check_limit(card.group)

    def set_off(self, card: Piece) -> None:
        for other in card.answered_by:
            if other in self.ready:
                self.reactions.append(other)

    def check_limit(self, group: str) -> None:
        self.owed += [group] * (-self.room(group) - self.owed.count(group))

    def suffer(self, hit: Hit) -> None:
        self.mob = hit.after
        self.pile += hit.to_pile
        self.discard += hit.to_discard


def _dearness(card: Piece) -> tuple[bool, ...]:
    return card.vital, card.kind == "save", bool(card.goals), card.saved_as > 0, card.fights, not card.event


def least_missed(cards: list[Piece]) -> Piece | None:
    return min((card for card in cards if not card.size), key=_dearness, default=None)


class Playout:
    def __init__(self, terms: Terms, sides: list[Camp], round_: int, luck: Callable[[], float]) -> None:
        self.terms, self.sides, self.round, self.luck = terms, sides, round_, luck
        self.last_round = min(terms.last_round, max(round_, terms.rounds) + _LONGEST_GAME)
        self.won: bool | None = None

    def shuffled(self, cards: list[Piece]) -> list[Piece]:
        luck = self.luck
        return sorted(cards, key=lambda _: luck())

    def still_to_prepare(self, side: Camp) -> list[int]:
        """For each goal of cards. Negative where there are cards to spare."""
        missing = list(self.terms.prepared)
        for saved, cards in enumerate((side.ready, side.rescued)) if missing else ():
            for card in cards:
                for goal in card.goals:
                    missing[goal] -= self.terms.by_saving[goal] == saved
        return missing

    def progress(self, side: Camp) -> float:
        """From 0 to 1, which is the goal met."""
        terms = self.terms
        asked = terms.saves + terms.kills + terms.wave + terms.rounds + sum(terms.prepared)
        missing = [terms.saves - side.saved, terms.kills - side.kills, terms.wave - side.wave]
        missing += [terms.rounds - self.round, *self.still_to_prepare(side)]
        return 1 - sum(count for count in missing if count > 0) / asked

    def can_save(self, side: Camp) -> tuple[Piece, ...]:
        """Those whom a Safe House would save now."""
        most = self.terms.most_saved
        if self.terms.save_destroys_weapon:
            most = min(most, len(side.standing("weapon")))
        persons = [card for card in side.ready if card.saved_as]
        return tuple(sorted(persons, key=lambda card: not card.goals)[:most] if persons[most:] else persons)

    def deal(self, side: Camp) -> None:
        if len(side.draw) < HAND_SIZE:
            self._reshuffle(side)
        for card in side.draw[-HAND_SIZE:]:
            if card.size:
                side.mob = joined(side.mob, card.size)
            else:
                side.hand.append(card)
        del side.draw[-HAND_SIZE:]

    def _reshuffle(self, side: Camp) -> None:
        side.wave += 1
        if side.wave >= self.terms.losing_wave:
            self.won = False
        if len(side.pile) < side.wave and (lost := least_missed(side.discard)):
            side.discard.remove(lost)
            self._destroy(side, lost)
        side.pile.sort(key=_BY_SIZE)
        side.draw = self.shuffled(side.discard + side.pile[: side.wave]) + side.draw
        side.discard, side.pile = [], side.pile[side.wave :]

    def end_round(self) -> None:
        """Deals the next one, unless the game is over."""
        if all(self.progress(side) == 1 for side in self.sides):
            self.won = True
        elif self.round >= self.last_round:
            self.won = False
        else:
            self.round += 1
            for side in self.sides:
                side.discard += side.hand
                side.hand, side.used, side.reactions, side.owed, side.shields = [], [], [], [], 0
                self.deal(side)

    def do(self, deed: Deed) -> None:
        side, verb, card = self.sides[deed.seat], deed.verb, deed.card
        if side.reactions:
            if verb == "react" or (verb == "use" and card.reacts):
                side.reactions.remove(card)
            elif verb not in ("destroy", "save", "reward"):
                side.reactions = []
        _VERBS[verb](self, side, deed)

    def _play(self, side: Camp, deed: Deed) -> None:
        side.hand.remove(deed.card)
        if deed.card.event:
            self._take_effect(side, deed)
        side.gain(deed.card)

    def _scout(self, side: Camp, _deed: Deed) -> None:
        side.owed.remove("scout") if "scout" in side.owed else side.pay(1)
        if card := self._turn_up(side):
            side.scouted.append(card)

    @staticmethod
    def _turn_up(side: Camp) -> Piece | None:
        card = side.area.pop()
        if card.size:
            side.mob = joined(side.mob, card.size)
        return None if card.size else card

    def _retrieve(self, side: Camp, deed: Deed) -> None:
        side.owed.remove("retrieve") if "retrieve" in side.owed else side.pay(deed.card.retrieve)
        side.scouted.remove(deed.card)
        side.gain(deed.card)

    def _prepare(self, side: Camp, deed: Deed) -> None:
        card = deed.card
        if card not in side.sideways:
            self._play(side, deed)
        if card.paid_with:
            side.hand.remove(card.paid_with)
            side.discard.append(card.paid_with)
        side.pay(side.price(card))
        if deed.ammo:
            side.loaded.setdefault(card, []).extend(side.hand.pop() for _ in range(deed.ammo))
        side.stand_up(card)

    def _load(self, side: Camp, deed: Deed) -> None:
        for ammo in deed.cards:
            next(cards for cards in (side.ready, side.sideways, side.hand) if ammo in cards).remove(ammo)
        side.loaded.setdefault(deed.card, []).extend(deed.cards or [side.hand.pop()])

    def _use(self, side: Camp, deed: Deed) -> None:
        card = deed.card
        self._take_effect(side, deed)
        if card.once:
            side.used.append(card)
        if deed.how == "ammo":
            side.discard.append(side.loaded[card].pop())
        elif deed.how == "card":
            side.pay(1)
        elif deed.how:
            self._leave(side, card, deed.how)

    def _leave(self, side: Camp, card: Piece, how: str) -> None:
        side.ready.remove(card)
        if card in side.loaded:
            side.discard += side.loaded.pop(card)
        if card.cured:
            side.pile.append(zombie_card(1))
        elif how == "discard":
            side.discard.append(card)
        elif how == "area":
            side.area.insert(int(self.luck() * (len(side.area) + 1)), card)
        else:
            self._destroy(side, card)

    def _destroy(self, side: Camp, card: Piece) -> None:
        if side.helper("recycle", card):
            side.discard.append(card)
        elif card.vital:
            self.won = False

    def _give_up(self, side: Camp, deed: Deed) -> None:
        side.owed.remove(deed.card.group)
        self._leave(side, deed.card, "destroy")

    def _take_effect(self, side: Camp, deed: Deed) -> None:
        card, target = deed.card, self.sides[deed.at]
        if deed.hit:
            target.suffer(deed.hit)
            side.kills += deed.hit.killed
        if card.clears:
            everything = card.blow is not None and card.blow.extent == "all"
            for zombie in [it for it in target.discard if it.size] if everything else deed.cards:
                target.discard.remove(zombie)
                target.pile.append(zombie)
                side.kills += zombie.size * (card.kind != "remove")
        elif card.blow:
            target.ready += [self.terms.cured] * (card.blow.fate == "cure")
        elif card.shields == "this-round":
            side.shields += card.amount
        elif card.shields:
            side.lasting_shields += card.amount
        elif card.kind == "heal":
            target.wounds = [slot for slot in target.wounds if slot not in deed.slots]
        elif card.kind == "save":
            self._save(side, deed)
        elif card.kind == "scout":
            side.owed += ["scout"] * min(card.amount, len(side.area))
        else:
            for other in deed.cards:
                if card.kind == "prepare":
                    side.stand_up(other)
                else:
                    side.scouted.remove(other)
                    side.gain(other)

    def _save(self, side: Camp, deed: Deed) -> None:
        for person in deed.cards:
            self._leave(side, person, person.pay[0] if person.pay else "discard")
            side.rescued.append(person)
            side.owed += ["reward"] * person.saved_as + ["weapon"] * self.terms.save_destroys_weapon
        self.won = None  # to save a vital card is not to lose it
        side.set_off(deed.card)

    def _move_marker(self, side: Camp, _deed: Deed) -> None:
        side.owed.remove("reward")
        side.saved += 1

    def _take_free_card(self, side: Camp, _deed: Deed) -> None:
        side.owed.remove("reward")
        if card := self._turn_up(side):
            side.gain(card)

    def _attack(self, side: Camp, deed: Deed) -> None:
        if deed.hit:
            side.suffer(deed.hit)
        if side.shields:
            side.shields -= 1
        elif side.lasting_shields:
            side.lasting_shields -= 1
        else:
            side.wounds += deed.slots
            side.check_limit("weapon")
            if len(side.wounds) >= self.terms.losing_wounds:
                self.won = False


_VERBS: dict[str, Callable[[Playout, Camp, Deed], None]] = {
    "play": Playout._play,
    "scout": Playout._scout,
    "retrieve": Playout._retrieve,
    "prepare": Playout._prepare,
    "load": Playout._load,
    "use": Playout._use,
    "react": Playout._take_effect,
    "destroy": Playout._give_up,
    "save": Playout._move_marker,
    "reward": Playout._take_free_card,
    "attack": Playout._attack,
}
