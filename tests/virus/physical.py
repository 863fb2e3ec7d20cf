"""Real cards on a real table, moved by the rulebook with no help from the referee.

`PhysicalTable.carry_out` makes a move that an outside player chose, or raises `AgainstTheRulesError`.
`whole_game` plays at random. Cards act by their data alone, so made-up ones work too. Each act holds the
line that tells it, and whether the app must be told; all else may be left unsaid.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.virus.cards import printed_box
from tests.virus.playing import ALL_ZOMBIE_CARDS, MISSIONS

BOX = printed_box()
ONE_BY_ONE = ("kill", "discard", "remove")
AGAINST_ZOMBIES = (*ONE_BY_ONE, "discard-card", "run-over", "kill-all", "cure")
LASTING = ("boost", "free-preparing", "recycle", "ammo", "by-hand")


class AgainstTheRulesError(Exception):
    pass


class NotInHandError(AgainstTheRulesError):
    pass


def require(holds, otherwise):
    if not holds:
        raise AgainstTheRulesError(otherwise)


class Act(NamedTuple):
    line: str
    must_tell: bool = False
    touches: "Seat | None" = None
    """The seat whose attackers it changes."""
    returned: tuple[int, ...] = ()
    """That seat's cards that went back to the zombie pile."""
    blows: tuple[str, ...] = ()
    """What it did to that seat's attackers, in lines that name no card."""
    freed: "Seat | None" = None
    """The seat whose cured zombie was saved, and so went back to the zombie pile."""


@dataclass(eq=False)
class Laid:
    card: object
    prepared: bool = False
    used: bool = False
    ammo: list = field(default_factory=list)
    cured: bool = False

    @property
    def name(self):
        return self.card.name


@dataclass(eq=False)
class Zombie:
    size: int
    left: int
    discarded: bool = False


class Aim(NamedTuple):
    """The choices that a card's effect leaves to its player."""

    at: "Seat"
    on: tuple[int, ...] = ()
    most: int | None = None
    words: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()


def names(cards):
    return [card for card in cards if isinstance(card, str)]


def zombies(cards):
    return [card for card in cards if isinstance(card, int)]


def spelled(*parts):
    return " ".join(str(part) for part in parts if part not in ("", None))


class Seat:
    """One player's cards. In a pile a card is its name, and a zombie card its size.

    `draw_pile` and `pile` have their top first, and `area` has it last. Moves are generators of acts.
    """

    def __init__(self, name, zombie_cards, rng, mission=MISSIONS["free"], box=BOX):
        self.name, self.rng, self.mission, self.box = name, rng, mission, box
        self.hand, self.discard, self.attackers, self.out, self.rescued = [], [], [], [], []
        self.wounds = list(getattr(mission.setup, "wounds", ()))
        self.wave, self.saved, self.kills = mission.wave, 0, 0
        self.shields = self.lasting_shields = 0
        self.owed = Counter()
        """Free scouts and retrieves, rewards, and weapons to destroy for a save."""
        self.reactions = []
        self.to_pay = []
        """The cards that the player would rather pay with. Past them, any card is taken."""
        self.gives_up = lambda cards: cards[0]
        """Picks the card to destroy when the zombie pile runs short."""
        self.attackers_told = False
        self.blows, self.took, self.rest = [], [], 0
        self.ammo_telling = 0.7
        self.names_ammo = False
        self.lucky = False
        """A third wound is always prevented, so that random play reaches the late game."""
        self.lay_out(zombie_cards)

    def lay_out(self, zombie_cards):
        setup, character = self.mission.setup, self.box.character[self.name]
        left = Counter({card.name: card.copies for card in self.box.cards}) - Counter(setup.remove_from_area)

        def taken(wanted):
            found = list((Counter(wanted) & left).elements())
            left.subtract(found)
            return found

        self.laid = [Laid(self.box.card[name], prepared=True) for name in taken(setup.prepared)]
        own = [character.in_play] * (not setup.no_starting_card and character.in_play not in setup.prepared)
        self.laid += [Laid(self.box.card[name]) for name in taken(Counter(own) | Counter(setup.in_play))]
        self.scouted = taken(setup.scouted)
        deck = taken(Counter(character.deck) - Counter(setup.remove_from_deck) + Counter(setup.add_to_deck))
        every_zombie = Counter([*ALL_ZOMBIE_CARDS, *getattr(setup, "extra_zombies", ())])
        pile = sorted((every_zombie - Counter(setup.zombies_in_area)).elements())
        self.pile = pile[zombie_cards:]
        self.draw_pile = self.shuffled([*deck, *pile[:zombie_cards]])
        allowed = [name for name in left.elements() if not self.banned(name)]
        self.area = self.shuffled([*allowed, *setup.zombies_in_area])

    def start_scouted(self):
        """Takes out the cards that the mission lets a player start with."""
        for name in self.mission.setup.may_be_scouted:
            if name in self.area:
                self.area.remove(name)
                self.scouted.append(name)
                yield self.act(f"scout {name}")

    # What lies where

    def shuffled(self, cards):
        cards = list(cards)
        self.rng.shuffle(cards)
        return cards

    def prepared(self, group=None):
        return [laid for laid in self.laid if laid.prepared and (group is None or laid.card.is_a(group))]

    def lying(self, name, *, prepared):
        return next((it for it in self.laid if it.name == name and it.prepared == prepared), None)

    def lasting(self, kind, card):
        """The amount of a prepared card's effect that bears on this one."""
        effects = [laid.card.effect for laid in self.prepared() if laid.card.does(kind)]
        return sum(effect.amount for effect in effects if effect.per == card.type)

    def destroyed(self, name):
        """The pile that a destroyed card goes to."""
        return self.discard if self.lasting("recycle", self.box.card[name]) else self.out

    def cards(self):
        """As the contract lists them."""
        under_weapons = [name for laid in self.laid for name in laid.ammo]
        return {
            "deck": sorted(names([*self.hand, *self.draw_pile, *self.discard, *under_weapons])),
            "draw_pile": sorted(names(self.draw_pile)),
            "area_deck": sorted(names(self.area)),
            "destroyed": sorted(self.out),
        }

    def over_the_limit(self):
        """The group of which a prepared card must be destroyed before all else."""
        if self.owed["weapon"] or len(self.prepared("weapon")) > (1 if "arm" in self.wounds else 2):
            return "weapon"
        return "vehicle" if len(self.prepared("vehicle")) > 1 else None

    def can_use(self, card):
        return not ((card.needs_legs and "leg" in self.wounds) or (card.needs_calm and self.attackers))

    def banned(self, name):
        return name in self.mission.banned_cards

    # Moving cards

    def act(self, move, must_tell=False, **more):
        target = more.get("touches", self)
        blows, target.blows = tuple(target.blows), []
        return Act(f"{self.name} {move}", must_tell, blows=blows, **more)

    def take(self, count):
        """Any cards from the hand."""
        require(count <= len(self.hand), f"{self.name} cannot pay {count}")
        paid = []
        for _ in range(count):
            wished = next((name for name in self.to_pay if name in self.hand), None)
            if wished:
                self.to_pay.remove(wished)
            paid.append(self.take_named(wished or self.rng.choice(self.hand)))
        return paid

    def take_named(self, name):
        if name not in self.hand:
            raise NotInHandError(f"{self.name} holds no {name}")
        self.hand.remove(name)
        return name

    def leave(self, laid, how):
        """Returns the zombie card that goes back to its pile, if this was a cured one."""
        to = {"discard": self.discard, "destroy": self.destroyed(laid.name), "area": self.area}[how]
        self.laid.remove(laid)
        self.discard += laid.ammo
        if laid.cured:
            return self.return_to_pile(1)
        to.insert(self.rng.randint(0, len(to)) if how == "area" else len(to), laid.name)
        return ()

    def return_to_pile(self, *sizes):
        self.pile = sorted([*self.pile, *sizes])
        return sizes

    def gain(self, name):
        card = self.box.card[name]
        self.discard.append(name) if card.type == "event" else self.laid.append(Laid(card))

    def open_round(self):
        self.shields, self.reactions = 0, []
        self.owed.clear()
        for laid in self.laid:
            laid.used = False
        if len(self.draw_pile) < 5:
            yield from self.reshuffle()
        drawn, self.draw_pile = self.draw_pile[:5], self.draw_pile[5:]
        self.hand, self.attackers = names(drawn), [Zombie(size, size) for size in zombies(drawn)]
        yield self.act(f"draw {spelled(*zombies(drawn))}")
        yield self.act(f"hand {', '.join(self.hand)}")

    def reshuffle(self):
        self.wave += 1
        short = len(self.pile) < self.wave
        self.took, self.rest = self.pile[: self.wave], len(self.draw_pile)
        self.discard += self.took
        self.pile = self.pile[self.wave :]
        lost = self.gives_up(names(self.discard)) if short and names(self.discard) else None
        if lost:
            self.discard.remove(lost)
            self.destroyed(lost).append(lost)
        self.draw_pile += self.shuffled(self.discard)
        self.discard = []
        yield self.act(f"reshuffle {self.rng.choice(['', len(self.draw_pile)])}", must_tell=True)
        if lost:
            yield self.act(f"destroy {lost}")

    # What is done to this player's zombies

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
        return self.return_to_pile(zombie.size)

    def aimed_at(self, sizes):
        """One card for each size named, then their equals; of equal cards, the one with the fewest left."""
        rest = sorted((z for z in self.attackers if not sizes or z.size in sizes), key=lambda z: z.left)
        require(rest and not Counter(sizes) - Counter(z.size for z in rest), f"no {sizes} attacks")
        first = [rest.pop([zombie.size for zombie in rest].index(size)) for size in sizes]
        return first + sorted(rest, key=lambda zombie: sizes.index(zombie.size) if sizes else 0)

    def suffer(self, kind, amount, sizes):
        """Returns the cards that went back to the zombie pile, and how many zombies were killed."""
        returned, killed = (), 0
        if kind in ONE_BY_ONE:
            for zombie in self.aimed_at(sizes):
                if count := min(amount, zombie.left):
                    amount -= count
                    killed += count * (kind == "kill")
                    self.blows.append(f"{kind} {count} on {zombie.size}")
                    returned += self.hit(zombie, count, discard=kind == "discard")
            return returned, killed
        if kind == "kill-all":
            require(self.attackers or zombies(self.discard), "there is no zombie to kill")
            killed = sum(returned := self.clear_from_discard(zombies(self.discard)))
            fates = [(zombie, "kill") for zombie in self.attackers]
        else:
            whole = self.aimed_at(sizes)[-1]
            fates = [(whole, "discard" if kind == "discard-card" else "kill")]
            fates += [(z, "discard") for z in self.attackers if kind == "run-over" and z is not whole]
        for zombie, fate in fates:
            killed += zombie.left * (fate == "kill")
            self.blows.append(f"{fate}-card {zombie.size}")
            returned += self.hit(zombie, zombie.left, discard=fate == "discard")
        return returned, killed

    def clear_from_discard(self, sizes):
        require(not Counter(sizes) - Counter(self.discard), f"no {sizes} is in the discard pile")
        for size in sizes:
            self.discard.remove(size)
            self.blows.append(f"return from-discard {size}")
        return self.return_to_pile(*sizes)

    # The seven actions

    def play(self, name, aim=None):
        card = self.box.card[name]
        require(not self.banned(name), f"{name} is banned")
        require(card.type != "event" or self.can_use(card), "a leg is wounded, or zombies are attacking")
        self.take_named(name)
        if card.type != "event":
            self.laid.append(Laid(card))
            yield self.act(f"play {name}")
            return
        yield self.take_effect(f"play {name}", card, aim or Aim(self), lambda: self.discard.append(name))

    def turn_up(self, verb, keep):
        require(self.area, "the area deck is empty")
        top = self.area.pop()
        if isinstance(top, int):
            self.attackers.append(Zombie(top, top))
        else:
            keep(top)
        return self.act(f"{verb} {top}", must_tell=isinstance(top, int))

    def settle(self, owed):
        due = self.owed[owed] > 0
        self.owed[owed] -= due
        return due

    def scout(self):
        self.discard += self.take(0 if self.settle("scout") else 1)
        yield self.turn_up("scout", self.scouted.append)

    def take_scouted(self, name):
        require(name in self.scouted and not self.banned(name), f"{name} cannot be retrieved")
        self.scouted.remove(name)
        self.gain(name)

    def retrieve(self, name):
        self.discard += self.take(0 if self.settle("retrieve") else self.box.card[name].retrieve)
        self.take_scouted(name)
        yield self.act(f"retrieve {name}")

    def cost_of_preparing(self, card):
        return 0 if self.lasting("free-preparing", card) else card.prepare

    def prepare(self, name, ammo=None):
        card = self.box.card[name]
        require(card.type != "event" and not self.banned(name), f"{name} cannot be prepared")
        if not (laid := self.lying(name, prepared=False)):
            self.take_named(name)
            self.laid.append(laid := Laid(card))
        if card.prepare_with:
            self.discard.append(self.take_named(card.prepare_with))
        self.discard += self.take(self.cost_of_preparing(card))
        require(ammo in (None, card.ammo) or card.ammo == "any" or card.reloadable, f"not {name}'s ammo")
        laid.ammo = self.take(ammo if ammo is not None else 0 if card.ammo == "any" else card.ammo)
        self.stand_up(laid)
        told = card.ammo == "any" and self.rng.random() < self.ammo_telling
        named = f" with {', '.join(laid.ammo)}" * bool(self.names_ammo and laid.ammo)
        yield self.act(f"prepare {name}{named}" + f" ammo {len(laid.ammo)}" * told)

    def stand_up(self, laid):
        laid.prepared = True
        self.reactions += [laid] * laid.card.also_on_preparing
        self.reactions += [it for it in self.prepared() if laid.card.is_a(it.card.reacts_to or "")]

    def load(self, name, loaded=None):
        weapon = self.lying(name, prepared=True)
        fits_any = loaded and self.box.card[loaded].does("ammo")
        require(weapon and weapon.card.is_a("weapon"), f"{name} is no prepared weapon")
        require(fits_any or weapon.card.reloadable, f"{name} cannot be reloaded")
        if fits_any and (laid := next((it for it in self.laid if it.name == loaded), None)):
            self.laid.remove(laid)
            weapon.ammo.append(loaded)
        else:
            weapon.ammo += [self.take_named(loaded)] if loaded else self.take(1)
        named = f" with {weapon.ammo[-1]}" * bool(loaded or self.names_ammo)
        yield self.act(f"load {name}{named}", must_tell=True)

    def payment(self, laid, *, itself=False):
        """The first way to pay for one use that is open: None if there is none, and "" if it is free."""
        short = {"ammo": itself or not laid.ammo, "card": itself or not self.hand}
        return next((how for how in laid.card.pay if not short.get(how)), None if laid.card.pay else "")

    def use(self, name, aim):
        card = self.box.card[name]
        if card.type == "event":
            yield from self.play(name, aim)
            return
        laid = next((it for it in self.prepared() if it.name == name and not it.used), None)
        require(laid and card.effect and card.effect.kind not in LASTING, f"{name} cannot be used now")
        require(self.can_use(card), "a leg is wounded, or zombies are attacking")
        if card.reacts_to:
            require(laid in self.reactions, f"nothing set off {name}")
            self.reactions.remove(laid)
        how = self.payment(laid, itself="itself" in aim.words)
        require(how is not None, f"{name} cannot be paid for")

        def pay():
            laid.used = card.once_per_round
            if how == "ammo":
                self.discard.append(laid.ammo.pop())
            elif how == "card":
                self.discard += self.take(1)
            elif how:
                self.leave(laid, how)

        words = [word for word in aim.words if word != "itself"]
        words += ["itself"] * (how not in ("", "ammo", "card") and card.pay[0] != how)
        yield self.take_effect(f"use {name}", card, aim._replace(words=tuple(words)), pay)

    def strike_on_preparing(self, kind, aim):
        """The free effect of a card that was just prepared, which is told as a bare fight."""
        laid = next((it for it in self.reactions if it.card.also_on_preparing and it.card.does(kind)), None)
        require(laid, f"no card lets {self.name} {kind}")
        self.reactions.remove(laid)
        most = min(self.strength(laid.card), sum(z.left for z in aim.at.aimed_at(aim.on)), aim.most or 99)
        yield self.take_effect(kind, laid.card, aim._replace(most=most if kind in ONE_BY_ONE else None))

    def attack(self, slot, sizes=()):
        zombie = self.aimed_at(sizes)[0]
        if self.shields or self.lasting_shields:
            self.lasting_shields -= not self.shields
            self.shields, slot = max(0, self.shields - 1), "prevented"
        elif self.lucky and slot == "brain":
            slot = "prevented"
        else:
            require(slot in ("leg", "arm", "brain") and slot not in self.wounds, f"no free {slot} slot")
            self.wounds.append(slot)
        returned = self.hit(zombie, 1)
        yield self.act(
            f"attack {slot} on {zombie.size}", slot != "prevented", touches=self, returned=returned
        )

    def destroy(self, name):
        laid, group = self.lying(name, prepared=True), self.over_the_limit()
        require(laid and group and laid.card.is_a(group), f"nothing destroys {name}")
        self.settle(group)
        self.leave(laid, "destroy")
        yield self.act(f"destroy {name}")

    def move_marker(self, count=1):
        require(all(self.settle("reward") for _ in range(count)), "nobody was saved")
        self.saved += count
        yield self.act("save" + f" {count}" * (count > 1), must_tell=True)

    def take_free_card(self):
        require(self.mission.saving.free_card and self.settle("reward"), "no free card is due")
        yield self.turn_up("reward", self.gain)

    # Effects

    def strength(self, card):
        amount = card.effect.amount * (len(self.prepared(card.effect.per)) if card.effect.per else 1)
        return amount + self.lasting("boost", card)

    def take_effect(self, move, card, aim, pay=lambda: None):
        kind, target, returned = card.effect.kind, aim.at, ()
        require(target is self or kind in (*AGAINST_ZOMBIES, "heal"), f"{card.name} helps nobody else")
        if kind == "cure":
            target.attackers.remove(target.aimed_at((1,))[0])
            target.laid.append(Laid(self.box.card["Survivor"], prepared=True, cured=True))
        elif kind in AGAINST_ZOMBIES:
            returned = self.strike(card, aim)
        elif kind == "heal":
            healed = [slot for slot in aim.words if slot != "itself"] or list(target.wounds)
            require(0 < len(healed) <= card.effect.amount and {*healed} <= {*target.wounds}, "no such wounds")
            target.wounds = [slot for slot in target.wounds if slot not in healed]
        elif kind == "prevent-this-round":
            self.shields += card.effect.amount
        elif kind == "prevent":
            self.lasting_shields += card.effect.amount
        elif kind == "save":
            returned = self.save(aim)
        elif kind == "retrieve" and aim.cards:
            self.take_scouted(aim.cards[0])
        elif kind in ("scout", "retrieve"):
            require(self.area if kind == "scout" else self.scouted, f"there is nothing to {kind}")
            self.owed[kind] += card.effect.amount
        elif kind == "prepare":
            require(aim.cards, "it needs a card to prepare")
            for name in aim.cards:
                require((laid := self.lying(name, prepared=False)) in self.fuelled(), f"not {name}")
                self.stand_up(laid)
        pay()
        at = spelled("at", target.name) * (kind in (*AGAINST_ZOMBIES, "heal"))
        on = spelled("on", *aim.on) * bool(aim.on)
        line = spelled(", ".join([move, *aim.cards]), *aim.words, aim.most, at, on)
        if kind in AGAINST_ZOMBIES:
            return self.act(line, must_tell=kind == "cure", touches=target, returned=returned)
        return self.act(line, must_tell=kind == "heal" or bool(returned), freed=self if returned else None)

    def strike(self, card, aim):
        effect = card.effect
        amount = min(self.strength(card), aim.most or 99)
        either = effect.reach == "either" and ("from-discard" in aim.words or not aim.at.attackers)
        require(amount, "it strikes no zombie")
        if effect.kind in ONE_BY_ONE and (effect.reach == "discard" or either):
            require(0 < sum(aim.on) <= amount, f"{card.name} cannot clear {aim.on}")
            returned, killed = aim.at.clear_from_discard(aim.on), sum(aim.on) * (effect.kind == "kill")
        else:
            returned, killed = aim.at.suffer(effect.kind, amount, aim.on)
        self.kills += killed
        return returned

    def savable(self):
        return [laid for laid in self.prepared() if laid.card.saved_as and not self.banned(laid.name)]

    def most_saved(self):
        saving = self.mission.saving
        weapons = len(self.prepared("weapon")) if saving.destroys_weapon else 99
        return min(saving.most_per_safe_house or 99, weapons)

    def save(self, aim):
        ready = [laid for laid in self.savable() if not aim.cards or laid.name in aim.cards]
        count = aim.most or min(len(ready), self.mission.saving.most_per_safe_house or 99)
        require(0 < count <= min(len(ready), self.most_saved()), f"{count} cannot be saved")
        returned = ()
        for laid in ready[:count]:
            returned += self.leave(laid, laid.card.pay[0] if laid.card.pay else "discard")
            self.owed["reward"] += laid.card.saved_as
            self.rescued += [laid.name] * (not laid.cured)
        self.owed["weapon"] += count * self.mission.saving.destroys_weapon
        self.reactions += [laid for laid in self.prepared() if laid.card.reacts_to == "save"]
        return returned

    def fuelled(self):
        sideways = [laid for laid in self.laid if not laid.prepared and not self.banned(laid.name)]
        return [laid for laid in sideways if any(map(laid.card.is_a, ("trap", "vehicle", "weapon")))]

    # Playing at random

    def random_aim(self, card, seats):
        """One of the ways to carry out the card's effect now, or None."""
        kind, pick = card.effect.kind if card.effect else "", self.rng.choice
        if kind in AGAINST_ZOMBIES or kind == "heal":
            aims = [aim for seat in seats for aim in self.aims_at(card, seat)]
            return pick(aims) if aims else None
        if kind == "save" and self.savable() and self.most_saved():
            name = pick(self.savable()).name
            count = min(sum(laid.name == name for laid in self.savable()), self.most_saved())
            return Aim(self, most=count, cards=(name,))
        if kind == "retrieve" and (found := [name for name in self.scouted if not self.banned(name)]):
            return Aim(self, cards=(pick(found),))
        if kind == "prepare" and (waiting := self.shuffled(laid.name for laid in self.fuelled())):
            return Aim(self, cards=tuple(waiting[: self.rng.randint(1, len(waiting))]))
        works = (kind == "scout" and self.area) or (kind.startswith("prevent") and self.attackers)
        return Aim(self) if works else None

    def aims_at(self, card, target):
        effect, sizes = card.effect, sorted({zombie.size for zombie in target.attackers})
        if effect.kind == "heal":
            return [Aim(target, words=tuple(target.wounds[: effect.amount]))] * bool(target.wounds)
        if effect.kind == "cure":
            return [Aim(target, (1,))] * (1 in sizes)
        if effect.kind not in ONE_BY_ONE:
            return [Aim(target, (size,)) for size in sizes]
        amount = self.strength(card)
        # A number is a maximum. It is said where it rests on other cards, which the app may not know of.
        most = amount if amount != effect.amount or effect.per else None
        aims = [Aim(target, (size,), most) for size in sizes if amount and effect.reach != "discard"]
        fitting = sorted({size for size in zombies(target.discard) if size <= amount})
        words = ("from-discard",) * (effect.reach == "either")
        return aims + [Aim(target, (size,), None, words) for size in fitting if effect.reach != "attacking"]

    def choices(self, seats):
        """Each is a generator function that makes one legal move, and all that follows from it."""
        moves, cards = [], [self.box.card[name] for name in self.hand if not self.banned(name)]
        for card in cards:
            if card.type != "event":
                moves.append((self.play, card.name))
            elif self.can_use(card) and (aim := self.random_aim(card, seats)):
                moves += [(self.play, card.name, aim)] * (4 if card.effect.kind in AGAINST_ZOMBIES else 1)
        moves += [(self.scout,)] * bool(self.hand and self.area)
        for name in self.scouted:
            if self.box.card[name].retrieve <= len(self.hand) and not self.banned(name):
                moves.append((self.retrieve, name))
        for laid in self.laid:
            if not self.banned(laid.name):
                moves += self.moves_with(laid, seats) if laid.prepared else self.preparations(laid.card)
        return [lambda move=move: self.followed_up(move[0](*move[1:]), seats) for move in moves]

    def preparations(self, card):
        spare = len(self.hand) - self.cost_of_preparing(card) - bool(card.prepare_with)
        ammo = self.rng.randint(0, max(0, spare)) if card.ammo == "any" else card.ammo
        return [(self.prepare, card.name, ammo)] * (ammo <= spare and card.prepare_with in (None, *self.hand))

    def moves_with(self, laid, seats):
        card = laid.card
        moves = [(self.load, card.name)] * bool(card.reloadable and self.hand)
        if "ammo" in card.pay and card.is_a("weapon"):
            at_hand = [*self.hand, *(other.name for other in self.laid)]
            moves += [(self.load, card.name, name) for name in at_hand if self.box.card[name].does("ammo")]
        idle = laid.used or card.reacts_to or not card.pay or not self.can_use(card)
        if not idle and self.payment(laid) is not None and (aim := self.random_aim(card, seats)):
            moves += [(self.use, card.name, aim)] * (1 if card.does("scout") or card.does("prepare") else 6)
        return moves

    def followed_up(self, move, seats):
        self.reactions = []
        yield from move
        while (group := self.over_the_limit()) and "brain" not in self.wounds:
            yield from self.destroy(self.rng.choice(self.prepared(group)).name)
        for laid in list(self.reactions):
            if (aim := self.random_aim(laid.card, seats)) and laid.card.also_on_preparing:
                yield from self.strike_on_preparing(laid.card.effect.kind, aim)
            elif aim and self.payment(laid) is not None and not laid.used and laid in self.laid:
                yield from self.use(laid.name, aim)
        while self.owed["reward"]:
            free = self.area and self.mission.saving.free_card and self.rng.random() < 0.5
            yield from self.take_free_card() if free else self.move_marker()
        while self.owed["scout"] and self.area:
            yield from self.scout()

    def attacked(self):
        slot = self.rng.choice([slot for slot in ("leg", "arm") if slot not in self.wounds] or ["brain"])
        yield from self.followed_up(self.attack(slot, (self.rng.choice(self.attackers).size,)), [self])


class PhysicalTable:
    """A mission's seats, its goal and its failures. A goal in words is never met."""

    def __init__(self, characters, mission, rng, box=BOX):
        self.mission, self.box, self.round, self.won = mission, box, 1, False
        zombie_cards = mission.zombies_for(len(characters))
        self.seats = {name: Seat(name, zombie_cards, rng, mission, box) for name in characters}
        longest_first = sorted((card.name for card in box.cards), key=len, reverse=True)
        self._card_name = re.compile("|".join(rf"\b{re.escape(name)}(?!\w)" for name in longest_first))

    def meets(self, seat, goal):
        counted = [laid.card for laid in seat.prepared()]
        if goal.types or goal.cards:
            counted = [card for card in counted if card.name in goal.cards or any(map(card.is_a, goal.types))]
        have = {"saved": seat.saved, "kills": seat.kills, "wave": seat.wave, "rounds": self.round}
        if goal.cards:
            have["saved"] = sum(name in goal.cards for name in seat.rescued)
        return {**have, "prepared": len(counted)}.get(goal.kind, 0) >= goal.count

    def fails(self, seat, failure):
        if failure.kind == "lost":
            return any(seat.out.count(name) > seat.rescued.count(name) for name in failure.cards)
        reached = {"wave": seat.wave, "wounds": len(seat.wounds), "rounds": self.round - 1}
        return reached.get(failure.kind, 0) >= failure.count

    @property
    def outcome(self):
        seats, failures = self.seats.values(), self.mission.failures
        lost = any("brain" in seat.wounds or any(self.fails(seat, it) for it in failures) for seat in seats)
        return "won" if self.won else "lost" if lost else None

    def deal(self):
        acts = [act for seat in self.seats.values() if self.round == 1 for act in seat.start_scouted()]
        return acts + [act for seat in self.seats.values() for act in seat.open_round()]

    def end_round(self):
        """Cards still in hand are discarded."""
        for seat in self.seats.values():
            require(not (seat.attackers or seat.over_the_limit() or seat.owed["reward"]), "not yet")
            seat.discard += seat.take(len(seat.hand))
        self.won = all(self.meets(seat, goal) for seat in self.seats.values() for goal in self.mission.goals)
        self.round += not self.won
        return Act("round", must_tell=True)

    def carry_out(self, line, paying=()):
        """Takes an English line that names its player. The act's line names what was turned up."""
        require(not self.outcome, "the game is over")
        if line == "round":
            return self.end_round()
        name, verb, rest = [*line.split(maxsplit=2), ""][:3]
        seat, cards = self.seats[name], self._card_name.findall(rest)
        clauses = {clause: [] for clause in ("", "ammo", "at", "on")}
        words = clauses[""]
        for word in self._card_name.sub("", rest).replace(",", "").replace("with", "").split():
            if word in clauses:
                words = clauses[word]
            else:
                words.append(int(word) if word.isdigit() else word)
        (number, *_), (ammo, *_) = [*zombies(clauses[""]), None], [*clauses["ammo"], None]
        at = self.seats[clauses["at"][0]] if clauses["at"] else seat
        aim = Aim(at, tuple(clauses["on"]), number, tuple(names(clauses[""])), tuple(cards[1:]))
        require(verb == "destroy" or not seat.over_the_limit(), "a card must be destroyed first")
        answers = verb in ("destroy", "save", "reward", *AGAINST_ZOMBIES)
        if not (answers or (verb == "use" and self.box.card[cards[0]].reacts_to)):
            seat.reactions = []
        seat.to_pay = list(paying)
        moves = {
            "play": lambda: seat.play(cards[0], aim),
            "use": lambda: seat.use(cards[0], aim),
            "scout": seat.scout,
            "retrieve": lambda: seat.retrieve(*cards),
            "prepare": lambda: seat.prepare(cards[0], ammo),
            "load": lambda: seat.load(*cards),
            "attack": lambda: seat.attack(aim.words[0], aim.on),
            "destroy": lambda: seat.destroy(*cards),
            "save": lambda: seat.move_marker(number or 1),
            "reward": seat.take_free_card,
        }
        (act,) = moves[verb]() if verb in moves else seat.strike_on_preparing(verb, aim)
        return act


def whole_game(seats, rng, rounds):
    """Ends with a death, or after that many rounds."""
    for seat in seats:
        yield from seat.start_scouted()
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
