"""Real cards on a real table, played at random by the rules, with no help from the referee.

Each act yields the line that tells it, and whether the app must be told. What must be told is listed in
docs/after-the-virus.md; all else may be left unsaid.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.virus.cards import printed_box
from tests.virus.playing import ALL_ZOMBIE_CARDS

BOX = printed_box()
AGAINST_ATTACKERS = ("kill", "discard", "discard-card", "run-over", "kill-all")


class Act(NamedTuple):
    line: str
    must_tell: bool = False
    touches: "Seat | None" = None
    """The seat whose attackers it changes."""
    returned: tuple[int, ...] = ()
    """That seat's cards that went back to the zombie pile."""
    blows: tuple[str, ...] = ()
    """What it did to that seat's attackers, in lines that name no card."""


@dataclass(eq=False)
class Laid:
    name: str
    prepared: bool = False
    used: bool = False
    ammo: list = field(default_factory=list)

    @property
    def card(self):
        return BOX.card[self.name]


@dataclass(eq=False)
class Zombie:
    size: int
    left: int
    discarded: bool = False


class Seat:
    def __init__(self, name, zombie_cards, rng):
        character = BOX.character[name]
        self.name, self.rng = name, rng
        self.pile = ALL_ZOMBIE_CARDS[zombie_cards:]
        self.draw_pile = self.shuffled([*character.deck, *ALL_ZOMBIE_CARDS[:zombie_cards]])
        own = Counter([*character.deck, character.in_play])
        self.area = self.shuffled((Counter({card.name: card.copies for card in BOX.cards}) - own).elements())
        self.laid = [Laid(character.in_play)]
        self.hand, self.discard, self.scouted, self.attackers, self.wounds = [], [], [], [], []
        self.wave, self.saved, self.shields = 1, 0, 0
        self.attackers_told = False
        self.blows, self.took, self.rest = [], [], 0
        self.ammo_telling = 0.7
        self.lucky = False
        """A third wound is always prevented, so that random play reaches the late game."""

    def shuffled(self, cards):
        cards = list(cards)
        self.rng.shuffle(cards)
        return cards

    def act(self, move, must_tell=False, **more):
        target = more.get("touches", self)
        blows, target.blows = tuple(target.blows), []
        return Act(f"{self.name} {move}", must_tell, blows=blows, **more)

    def destroyed(self, name):
        """The pile that a destroyed card goes to."""
        recycled = BOX.card[name].type == "medical" and any(laid.name == "Lab" for laid in self.prepared())
        return self.discard if recycled else []

    def prepared(self, group=None):
        return [laid for laid in self.laid if laid.prepared and (group is None or laid.card.is_a(group))]

    def take(self, count):
        """Any cards from the hand."""
        return [self.hand.pop(self.rng.randrange(len(self.hand))) for _ in range(count)]

    def leave(self, laid, to):
        self.laid.remove(laid)
        self.discard += laid.ammo
        to.append(laid.name)

    def open_round(self):
        self.shields = 0
        for laid in self.laid:
            laid.used = False
        if len(self.draw_pile) < 5:
            self.wave += 1
            short = len(self.pile) < self.wave
            self.took, self.rest = self.pile[: self.wave], len(self.draw_pile)
            self.discard += self.took
            self.pile = self.pile[self.wave :]
            lost = next((card for card in self.discard if isinstance(card, str)), None) if short else None
            if lost:
                self.discard.remove(lost)
                self.destroyed(lost).append(lost)
            self.draw_pile += self.shuffled(self.discard)
            self.discard = []
            yield self.act(f"reshuffle {self.rng.choice(['', len(self.draw_pile)])}", must_tell=True)
            if lost:
                yield self.act(f"destroy {lost}")
        drawn, self.draw_pile = self.draw_pile[:5], self.draw_pile[5:]
        self.hand = [card for card in drawn if isinstance(card, str)]
        self.attackers = [Zombie(card, card) for card in drawn if isinstance(card, int)]
        yield self.act(f"draw {' '.join(str(zombie.size) for zombie in self.attackers)}")
        yield self.act(f"hand {', '.join(self.hand)}")

    def hit(self, zombie, count, *, discard=False):
        """Returns the card's size if it goes back to the zombie pile."""
        zombie.left -= count
        zombie.discarded |= discard
        if zombie.left:
            return ()
        self.attackers.remove(zombie)
        if zombie.discarded:
            self.discard.append(zombie.size)
            return ()
        self.pile = sorted([*self.pile, zombie.size])
        return (zombie.size,)

    def of_size(self, size):
        return sorted(
            (zombie for zombie in self.attackers if zombie.size == size), key=lambda zombie: zombie.left
        )

    def suffer(self, effect, amount, size):
        """An effect aimed at the attacking cards of one size."""
        returned = ()
        if effect in ("kill", "discard"):
            for zombie in self.of_size(size):
                if count := min(amount, zombie.left):
                    amount -= count
                    self.blows.append(f"{effect} {count} on {size}")
                    returned += self.hit(zombie, count, discard=effect == "discard")
            return returned
        if effect == "kill-all":
            returned = tuple(card for card in self.discard if isinstance(card, int))
            self.discard = [card for card in self.discard if isinstance(card, str)]
            self.pile = sorted([*self.pile, *returned])
            self.blows += [f"return from-discard {card}" for card in returned]
        whole = self.of_size(size)[-1]
        self.blows.append(f"{'discard' if effect == 'discard-card' else 'kill'}-card {size}")
        returned += self.hit(whole, whole.left, discard=effect == "discard-card")
        for zombie in list(self.attackers) if effect != "discard-card" else ():
            self.blows.append(f"{'discard' if effect == 'run-over' else 'kill'}-card {zombie.size}")
            returned += self.hit(zombie, zombie.left, discard=effect == "run-over")
        return returned

    def attacked(self):
        size = self.rng.choice(self.attackers).size
        slot = self.rng.choice([slot for slot in ("leg", "arm") if slot not in self.wounds] or ["brain"])
        if self.shields or (self.lucky and slot == "brain"):
            self.shields, slot = max(0, self.shields - 1), "prevented"
        else:
            self.wounds.append(slot)
        returned = self.hit(self.of_size(size)[0], 1)
        yield self.act(f"attack {slot} on {size}", slot != "prevented", touches=self, returned=returned)
        yield from self.obey_limits()

    def obey_limits(self):
        for group, limit in (("weapon", 1 if "arm" in self.wounds else 2), ("vehicle", 1)):
            while len(cards := self.prepared(group)) > limit and "brain" not in self.wounds:
                self.leave(laid := self.rng.choice(cards), [])
                yield self.act(f"destroy {laid.name}")

    def choices(self, seats):
        """Each is a generator function that makes one legal move."""
        for name in self.hand:
            if BOX.card[name].type != "event":
                yield lambda name=name: self.play(name)
        if self.hand and self.area:
            yield self.scout
        if "Safe House" in self.hand and any(laid.name == "Survivor" for laid in self.prepared()):
            yield self.save
        for name in self.scouted:
            if BOX.card[name].retrieve <= len(self.hand):
                yield lambda name=name: self.retrieve(name)
        for laid in self.laid:
            card = laid.card
            cost = card.prepare + (card.ammo == 1)
            if not laid.prepared and cost <= len(self.hand) and card.prepare_with in (None, *self.hand):
                yield lambda laid=laid: self.prepare(laid)
            if laid.prepared and card.reloadable and self.hand:
                yield lambda laid=laid: self.load(laid)
        for target in seats:
            if target.attackers and "Run" in self.hand and "leg" not in self.wounds:
                yield from [lambda target=target: self.run(target)] * 4
            for laid in self.prepared():
                if self.can_use(laid, target):
                    yield from [lambda laid=laid, target=target: self.use(laid, target)] * 6

    def play(self, name):
        self.hand.remove(name)
        self.laid.append(Laid(name))
        yield self.act(f"play {name}")

    def scout(self):
        self.discard += self.take(1)
        self.scouted.append(self.area.pop())
        yield self.act(f"scout {self.scouted[-1]}")

    def gain(self, name):
        self.discard.append(name) if BOX.card[name].type == "event" else self.laid.append(Laid(name))

    def retrieve(self, name):
        self.discard += self.take(BOX.card[name].retrieve)
        self.scouted.remove(name)
        self.gain(name)
        yield self.act(f"retrieve {name}")

    def prepare(self, laid):
        card = laid.card
        if card.prepare_with:
            self.hand.remove(card.prepare_with)
            self.discard.append(card.prepare_with)
        self.discard += self.take(card.prepare)
        laid.ammo = self.take(self.rng.randint(0, len(self.hand)) if card.ammo == "any" else card.ammo)
        laid.prepared = True
        told = card.ammo == "any" and self.rng.random() < self.ammo_telling
        yield self.act(f"prepare {laid.name}" + f" ammo {len(laid.ammo)}" * told)
        yield from self.obey_limits()

    def load(self, laid):
        laid.ammo += self.take(1)
        yield self.act(f"load {laid.name}", must_tell=True)

    def save(self):
        survivors = [laid for laid in self.prepared() if laid.name == "Survivor"]
        self.hand.remove("Safe House")
        self.discard.append("Safe House")
        for laid in survivors:
            self.leave(laid, self.discard)
        yield self.act(f"play Safe House with Survivor {len(survivors)}")
        for _ in survivors:
            if self.area and self.rng.random() < 0.5:
                self.gain(name := self.area.pop())
                yield self.act(f"reward {name}")
            else:
                self.saved += 1
                yield self.act("save", must_tell=True)

    def run(self, target):
        self.hand.remove("Run")
        self.discard.append("Run")
        size = self.rng.choice(target.attackers).size
        target.suffer("discard-card", 1, size)
        yield self.act(f"play Run at {target.name} on {size}", touches=target)

    def can_use(self, laid, target):
        card = laid.card
        if card.effect is None or laid.used or card.reacts_to or card.effect.per or not card.pay:
            return False
        if (card.pay == ("ammo",) and not laid.ammo) or (card.pay == ("card",) and not self.hand):
            return False
        if card.effect.kind == "heal":
            return bool(target.wounds) and not self.attackers
        if card.effect.kind == "prevent-this-round":
            return target is self and bool(self.attackers)
        if card.effect.kind == "remove":
            return any(size in target.discard for size in range(1, min(4, card.effect.amount) + 1))
        return card.effect.kind in AGAINST_ATTACKERS and bool(target.attackers)

    def use(self, laid, target):
        card, effect = laid.card, laid.card.effect
        laid.used = card.once_per_round
        move = f"use {laid.name} at {target.name}"
        payment = card.pay[0] if card.pay[0] != "ammo" or laid.ammo else card.pay[1]
        if payment == "ammo":
            self.discard.append(laid.ammo.pop())
        elif payment == "card":
            self.discard += self.take(1)
        else:
            self.leave(
                laid, {"discard": self.discard, "area": self.area}.get(payment, self.destroyed(laid.name))
            )
            move += " itself"
        if effect.kind == "heal":
            healed, target.wounds = target.wounds[: effect.amount], target.wounds[effect.amount :]
            yield self.act(f"{move.removesuffix(' itself')} {' '.join(healed)}", must_tell=True)
        elif effect.kind == "prevent-this-round":
            self.shields += effect.amount
            yield self.act(move)
        elif effect.kind == "remove":
            size = min(card for card in target.discard if isinstance(card, int))
            target.discard.remove(size)
            target.pile = sorted([*target.pile, size])
            target.blows.append(f"return from-discard {size}")
            yield self.act(f"{move} on {size}", touches=target, returned=(size,))
        else:
            size = self.rng.choice(target.attackers).size
            returned = target.suffer(effect.kind, effect.amount, size)
            # A number is a maximum, so Sure Aim's extra kill may be left unused.
            aimed = card.type == "shooting" and any(other.name == "Sure Aim" for other in self.prepared())
            amount = f" {effect.amount}" * aimed
            move = move.replace(" at ", f"{amount} at ")
            yield self.act(f"{move} on {size}", touches=target, returned=returned)


def whole_game(seats, rng, rounds):
    """Ends with a death, or after that many rounds."""
    for _ in range(rounds):
        for seat in seats:
            if len(seat.draw_pile) + len(seat.discard) < 6:
                return  # the rules do not cover a deck too small to draw from
        for seat in seats:
            yield from seat.open_round()
        while choices := [choice for seat in seats for choice in seat.choices(seats)]:
            yield from rng.choice(choices)()
        for seat in seats:
            seat.discard += seat.take(len(seat.hand))
            while seat.attackers:
                yield from seat.attacked()
                if "brain" in seat.wounds:
                    return
        yield Act("round", must_tell=True)
