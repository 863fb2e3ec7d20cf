"""How a round is played on the model: what is owed, then the fights, then each player's other cards."""

from collections.abc import Callable, Iterator
from operator import attrgetter, itemgetter

from companion.virus.coach.fighting import BITE, best_battle
from companion.virus.coach.judgement import DEATH, Judgement, Policy
from companion.virus.coach.pieces import CALM, Piece
from companion.virus.coach.playout import Camp, Deed, Playout

Choice = tuple[float, tuple[Deed, ...]]
"""How much a policy likes it, and what it does. With no deeds, the player has finished."""
FINISH: Choice = (0.0, ())
SCORE = itemgetter(0)
MOST_DECISIONS = 100
"""In a round. Own cards that cost nothing could go round for ever."""


def calm_deeds(game: Playout, side: Camp) -> Iterator[tuple[Deed, int]]:
    """All that a player can do outside a fight, each with the cards that it takes from the hand."""
    seat, hand, held = side.seat, side.hand, len(side.hand)
    for card in side.ready:
        usable = card.kind and not card.reacts and (card.clears or not card.fights)
        if usable and (how := side.payment(card)) is not None:
            yield from ((deed, int(how == "card")) for deed in effects(game, side, "use", card, how))
        if held and card.reloadable:
            yield Deed("load", seat, card), 1
        if card.kind == "ammo":
            yield from _reloads(side, card, 0)
    for card in side.sideways:
        yield from _preparations(side, card, 0)
    if not held:
        return
    for card in dict.fromkeys(hand):
        if card.event:
            if (card.clears or not card.fights) and not side.is_hindered(card):
                yield from ((deed, 1) for deed in effects(game, side, "play", card, ""))
        elif card.usable:
            yield Deed("play", seat, card), 1
            yield from _preparations(side, card, 1)
    for card in side.scouted:
        if card.retrieve <= held and card.usable:
            yield Deed("retrieve", seat, card), card.retrieve
    if side.area:
        yield Deed("scout", seat), 1


def _preparations(side: Camp, card: Piece, from_hand: int) -> Iterator[tuple[Deed, int]]:
    if card.kind == "ammo":
        yield from _reloads(side, card, from_hand)
    price = from_hand + side.price(card) + (card.paid_with is not None)
    if card.usable and (card.paid_with is None or side.hand.count(card.paid_with) > (card.paid_with is card)):
        most = len(side.hand) - price
        for ammo in range(most + 1) if card.any_ammo else (card.ammo,) * (card.ammo <= most):
            yield Deed("prepare", side.seat, card, ammo=ammo), price + ammo


def _reloads(side: Camp, ammo: Piece, cards: int) -> Iterator[tuple[Deed, int]]:
    for weapon in side.standing("weapon"):
        if "ammo" in weapon.pay:
            yield Deed("load", side.seat, weapon, cards=(ammo,)), cards


def effects(game: Playout, side: Camp, verb: str, card: Piece, how: str) -> Iterator[Deed]:
    """The ways to carry out a card's effect that strike no attacker."""
    seat, kind = side.seat, card.kind
    if card.clears:
        for target in game.sides:
            if target.mob is CALM and (cleared := _cleared(target, card, side.strength(card))):
                yield Deed(verb, seat, card, target.seat, cards=cleared, how=how)
    elif kind == "heal":
        for target in game.sides:
            for slots in [tuple(target.wounds)] if card.amount > 1 else [(slot,) for slot in target.wounds]:
                yield from [Deed(verb, seat, card, target.seat, slots=slots, how=how)] * bool(slots)
    elif kind == "retrieve":
        yield from (Deed(verb, seat, card, seat, cards=(it,), how=how) for it in side.scouted if it.usable)
    elif kind == "scout" and side.area:
        yield Deed(verb, seat, card, seat, how=how)
    elif kind in ("save", "prepare"):
        cards = game.can_save(side) if kind == "save" else _fuelled(side, card)
        if others := tuple(it for it in cards if it is not card):
            yield Deed(verb, seat, card, seat, cards=others, how=how)


def _cleared(target: Camp, card: Piece, amount: int) -> tuple[Piece, ...]:
    """The biggest zombie cards in a discard pile that fit into the amount."""
    found = []
    for zombie in sorted([it for it in target.discard if it.size], key=attrgetter("size"), reverse=True):
        if zombie.size <= amount or (card.blow and card.blow.extent == "all"):
            found.append(zombie)
            amount -= zombie.size
    return tuple(found)


def _fuelled(side: Camp, card: Piece) -> tuple[Piece, ...]:
    """As many as the limits allow, of those that need no ammo."""
    found: list[Piece] = []
    for other in sorted(side.sideways, key=attrgetter("prepare"), reverse=True):
        fits = not other.group or sum(it.group == other.group for it in found) < side.room(other.group)
        if other in card.acts_on and other.usable and fits and not (other.ammo or other.any_ammo):
            found.append(other)
    return tuple(found)


def _owed(game: Playout, side: Camp) -> list[Deed]:
    """The ways to settle the first thing that cannot wait."""
    seat, owed = side.seat, side.owed
    for group in ("weapon", "vehicle"):
        if group in owed and (cards := side.standing(group)):
            return [Deed("destroy", seat, card) for card in dict.fromkeys(cards)]
    for card in side.reactions:
        how = side.payment(card) if card.reacts and not card.fights else None
        if how is not None and (deeds := list(effects(game, side, "use", card, how))):
            return deeds
    if "reward" in owed:
        return [Deed("save", seat), Deed("reward", seat)][: 1 + bool(game.terms.free_card and side.area)]
    if "scout" in owed and side.area:
        return [Deed("scout", seat)]
    return [Deed("retrieve", seat, card) for card in side.scouted if card.usable and "retrieve" in owed]


def fighters(policy: Policy, game: Playout, side: Camp, *, everyone: bool = False) -> list[Judgement]:
    helpers = [other for other in game.sides if other is not side and (everyone or other.mob is CALM)]
    return [policy.judge(game, each) for each in (side, *helpers)]


def wounds(judgement: Judgement) -> list[Choice]:
    side = judgement.side
    hit = min(side.mob.hits(BITE, 1), key=lambda hit: len(hit.after.horde))
    slots = [slot for slot in ("leg", "arm") if slot not in side.wounds] or ["brain"]
    deeds = [Deed("attack", side.seat, at=side.seat, hit=hit, slots=(slot,)) for slot in slots]
    return [(judgement.liking(deed, 0), (deed,)) for deed in deeds]


def choices(policy: Policy, game: Playout, seat: int, among: list[Camp] | None = None) -> list[Choice]:
    """The next decision that cannot wait, `among` these players or all, or else this player's own."""
    attacked = []
    for side in among or game.sides:
        if (side.owed or side.reactions) and (deeds := _owed(game, side)):
            liking = policy.judge(game, side).liking
            return [(liking(deed, 0), (deed,)) for deed in deeds]
        if side.mob is not CALM:
            attacked.append(side)
    if attacked:
        attacked.sort(key=lambda side: side.mob.heads)
        for side in attacked:
            battle = best_battle(fighters(policy, game, side))
            if battle.cost > DEATH / 2 and len(attacked) > 1:
                battle = best_battle(fighters(policy, game, side, everyone=True))
            if battle.deeds:
                return [(-battle.cost, battle.deeds)]
        return wounds(policy.judge(game, attacked[0]))
    side = game.sides[seat]
    if not (possible := list(calm_deeds(game, side))):
        return [FINISH]
    liking = policy.judge(game, side).liking
    return [FINISH, *[(liking(deed, cards), (deed,)) for deed, cards in possible]]


def sort_hand(policy: Policy, side: Camp, deeds: tuple[Deed, ...] = ()) -> None:
    """Puts last the cards to pay with, and first those that the deeds name."""
    hand = side.hand
    if len(hand) > 1:
        hand[:] = sorted(hand, key=lambda card: -policy.keeping(side, card))  # `sort` would hide the hand
        named = [it.card for it in deeds if it.seat == side.seat and it.verb in ("play", "prepare")]
        for place, card in enumerate(card for card in named if card not in side.sideways and card in hand):
            if card in hand[place:]:
                hand.insert(0, hand.pop(hand.index(card, place)))


def carry_out(
    policy: Policy, game: Playout, deeds: tuple[Deed, ...], watch: Callable[[Deed], None] | None = None
) -> None:
    """It stops short where a card has to be destroyed. `watch` sees each deed before it is done."""
    for seat in {deed.seat for deed in deeds if deed.verb not in ("attack", "save", "reward", "destroy")}:
        sort_hand(policy, game.sides[seat], deeds)
    for deed in deeds:
        if watch:
            watch(deed)
        game.do(deed)
        if game.won is not None or deed.card.group in game.sides[deed.seat].owed:
            return


Picker = Callable[[Playout, list[Choice]], tuple[Deed, ...]]


def favourite(_game: Playout, offered: list[Choice]) -> tuple[Deed, ...]:
    return max(offered, key=SCORE, default=FINISH)[1]


def play_round(policy: Policy, game: Playout, pick: Picker) -> None:
    for seat in range(len(game.sides)):
        for _ in range(MOST_DECISIONS):
            if not (deeds := pick(game, choices(policy, game, seat))):
                break
            carry_out(policy, game, deeds)
            if game.won is not None:
                return
    game.end_round()


def play_out(policy: Policy, game: Playout, pick: Picker = favourite) -> bool:
    while game.won is None:
        play_round(policy, game, pick)
    return game.won
