"""A mission's cards and terms, and what each blow does to a horde, worked out once for many games."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from companion.virus.cards import SURVIVOR, Box, Card
from companion.virus.effects import Blow
from companion.virus.goals import counts_towards
from companion.virus.mission import Mission
from companion.virus.solver.horde import Aim, Horde, Zombies, aims, head_count
from companion.virus.solver.roles import is_understood, limited_as

NEVER = 1000


@dataclass(eq=False, slots=True)
class Piece:
    """A player's card as its traits, or a zombie card of some `size`. The default one does nothing."""

    name: str = ""
    size: int = 0
    usable: bool = False
    event: bool = False
    group: str = ""
    """The limit that it comes under."""
    retrieve: int = 0
    prepare: int = 0
    paid_with: "Piece | None" = None
    ammo: int = 0
    any_ammo: bool = False
    reloadable: bool = False
    pay: tuple[str, ...] = ()
    once: bool = False
    on_preparing: bool = False
    reacts: bool = False
    needs_legs: bool = False
    needs_calm: bool = False
    saved_as: int = 0
    cured: bool = False
    vital: bool = False
    """The mission is lost with it."""
    kind: str = ""
    amount: int = 0
    blow: Blow | None = None
    """How it falls on attackers."""
    clears: bool = False
    """Whether it reaches zombies in a discard pile."""
    shields: str = ""
    fights: bool = False
    goals: tuple[int, ...] = ()
    """The goals of cards that it counts towards."""
    acts_on: tuple["Piece", ...] = ()
    """The cards that its effect counts or prepares."""
    answered_by: tuple["Piece", ...] = ()
    helped_by: dict[str, list["Piece"]] = field(default_factory=dict)
    """For each kind of lasting effect, the cards whose effect applies to this one."""


NO_CARD = Piece()


@cache
def zombie_card(size: int) -> Piece:
    return Piece(size=size)


@dataclass(slots=True)
class Terms:
    """What a mission asks of each player and allows them."""

    pieces: dict[str, Piece]
    cured: Piece
    saves: int
    kills: int
    wave: int
    rounds: int
    prepared: tuple[int, ...]
    """How many cards each goal of cards asks for."""
    by_saving: tuple[bool, ...]
    """For each of those, whether its cards must go on to be saved."""
    last_round: int
    losing_wave: int
    losing_wounds: int
    most_saved: int
    save_destroys_weapon: bool
    free_card: bool
    ambushes: bool
    """Whether zombie cards lie in the area decks."""


def terms_of(box: Box, mission: Mission) -> Terms:
    """Goals and failures in words are left out."""
    collecting = [goal for goal in mission.goals if goal.kind == "prepared" or goal.cards]
    pieces = {card.name: _piece(card, mission) for card in box.cards}
    cured = _piece(box.card[SURVIVOR], mission)
    cured.cured = True
    every = [*((pieces[card.name], card) for card in box.cards), (cured, box.card[SURVIVOR])]
    acting = [
        (piece, it)
        for piece, it in every
        if it.effect and (it.reacts_to or it.effect.per or it.traits.groups)
    ]
    for piece, card in every:
        piece.paid_with = pieces.get(card.prepare_with or "")
        piece.goals = tuple(
            n for n, goal in enumerate(collecting) if counts_towards(card, goal) and not piece.event
        )
        for other, printed in acting:
            per, trigger = printed.effect.per if printed.effect else None, printed.reacts_to or ""
            if other.usable and printed.traits.is_lasting and per == card.type:
                piece.helped_by.setdefault(other.kind, []).append(other)
            if other.usable and (card.is_a(trigger) or trigger == piece.kind == "save"):
                piece.answered_by += (other,)
            if (printed.traits.per == "counts" and per == card.type) or (
                printed.traits.groups and printed.can_act_on(card)
            ):
                other.acts_on += (piece,)

    def goal(kind: str) -> int:
        return max((it.count for it in mission.goals if it.kind == kind and not it.cards), default=0)

    def failure(kind: str) -> int:
        return min((it.count for it in mission.failures if it.kind == kind), default=NEVER)

    saving = mission.saving
    return Terms(
        pieces,
        cured,
        saves=goal("saved"),
        kills=goal("kills"),
        wave=goal("wave"),
        rounds=goal("rounds"),
        prepared=tuple(it.count for it in collecting),
        by_saving=tuple(it.kind == "saved" for it in collecting),
        last_round=failure("rounds"),
        losing_wave=failure("wave"),
        losing_wounds=min(3, failure("wounds")),
        most_saved=saving.most_per_safe_house or NEVER,
        save_destroys_weapon=saving.destroys_weapon,
        free_card=saving.free_card,
        ambushes=bool(mission.setup.zombies_in_area),
    )


def _piece(card: Card, mission: Mission) -> Piece:
    piece = Piece(
        card.name,
        usable=card.name not in mission.banned_cards,
        vital=card.name in mission.vital,
        event=card.type == "event",
        group=limited_as(card),
        retrieve=card.retrieve,
        prepare=card.prepare,
        ammo=0 if card.ammo == "any" else card.ammo,
        any_ammo=card.ammo == "any",
        reloadable=card.reloadable and card.is_a("weapon"),
        pay=card.pay,
        once=card.once_per_round,
        reacts=bool(card.reacts_to),
        needs_legs=card.needs_legs,
        needs_calm=card.needs_calm,
    )
    piece.saved_as = card.saved_as * piece.usable
    if card.effect and piece.usable and is_understood(card):
        traits, reach = card.traits, card.effect.reach if card.traits.one_by_one else "attacking"
        piece.kind, piece.amount, piece.shields = card.effect.kind, card.effect.amount, traits.shields or ""
        piece.blow = traits.blow if reach != "discard" else None
        piece.clears = reach != "attacking" or (traits.blow is not None and traits.blow.extent == "all")
        piece.on_preparing = card.also_on_preparing and piece.blow is not None
        piece.fights = bool(piece.blow or piece.shields)
    return piece


@dataclass(eq=False, slots=True)
class Hit:
    aim: Aim
    after: "Mob"
    to_pile: tuple[Piece, ...]
    to_discard: tuple[Piece, ...]
    killed: int
    cards_discarded: int
    """The cards that it dooms to the discard pile, and the zombies on them."""
    discarded: int


class Mob:
    """The solver's horde, which remembers what each blow does to it."""

    def __init__(self, horde: Horde) -> None:
        self.horde, self.heads = horde, head_count(horde)
        self._hits: dict[tuple[Blow, int], list[Hit]] = {}

    def hits(self, blow: Blow, amount: int) -> list[Hit]:
        """The different ways to use all of a blow."""
        found = self._hits.get((blow, amount))
        if found is None:
            ways = aims(self.horde, blow, amount)
            ways = [aim for aim in ways if blow.extent != "zombies" or aim.struck == ways[0].struck]
            found = self._hits[blow, amount] = [self._hit(blow, aim) for aim in ways]
        return found

    def _hit(self, blow: Blow, aim: Aim) -> Hit:
        gone = Counter(card.size for card in self.horde) - Counter(card.size for card in aim.after)
        bound = Counter(card.size for card in self.horde if not card.at_stake)
        dead = gone - (bound - Counter(card.size for card in aim.after if not card.at_stake))
        killed = aim.struck * (blow.fate == "kill")
        if blow.extent == "sweep":
            target = [card for card in self.horde if card.size == aim.on[0]][-1]
            dead, killed = Counter([target.size] * bool(target.at_stake)), target.left
        elif blow.fate == "discard":
            dead.clear()
        elif blow.fate == "cure":
            dead = gone = Counter()
        to_pile, to_discard = (tuple(map(zombie_card, sizes.elements())) for sizes in (dead, gone - dead))
        doomed = len(to_discard) + sum(not card.at_stake for card in aim.after) - bound.total()
        return Hit(aim, mob_of(aim.after), to_pile, to_discard, killed, doomed, aim.discarded)


@cache
def mob_of(horde: Horde) -> Mob:
    return Mob(horde)


@cache
def joined(mob: Mob, size: int) -> Mob:
    return mob_of(tuple(sorted((*mob.horde, Zombies(size, size, size)), key=lambda card: card[:2])))


CALM = mob_of(())
