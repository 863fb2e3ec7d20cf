"""The cheapest way through one player's attackers, at the prices that a policy sets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from companion.virus.coach.judgement import Judgement
from companion.virus.coach.pieces import CALM, Hit, Mob, Piece
from companion.virus.coach.playout import Camp, Deed
from companion.virus.effects import BLOWS, Blow

BITE = BLOWS["remove"]
"""What attacking does to the zombie."""


@dataclass(slots=True)
class Volley:
    """Deeds of which the last is a blow, yet to be aimed."""

    deeds: tuple[Deed, ...]
    blow: Blow
    amount: int
    cards: int
    cost: float


class Battle(NamedTuple):
    cost: float
    deeds: tuple[Deed, ...]


_Struck = tuple[tuple[Volley, Hit], ...]


def best_battle(fighters: Sequence[Judgement], bias: Mapping[Piece, float] | None = None) -> Battle:
    """The first fighter is attacked, and the others may help. Zombies that are left will wound.

    `bias` is added to the cost of fighting with a card, and a favoured card strikes first.
    """
    target, per_card, per_zombie = fighters[0].side, fighters[0].clog_card, fighters[0].clog_zombie
    reached: dict[Mob, tuple[float, _Struck]] = {target.mob: (0.0, ())}
    for prices in fighters:
        held = len(prices.side.hand)
        ways = {(mob, 0): way for mob, way in reached.items()}
        chains = [
            (bias.get(it[0].deeds[-1].card, 0.0) if bias else 0.0, it) for it in _chains(prices, target) if it
        ]
        if bias and not prices.side.reactions:
            chains.sort(key=itemgetter(0))
        for extra, chain in chains:
            for (mob, cards), (cost, struck) in [way for way in ways.items() if way[0][0] is not CALM]:
                front, paid = [(mob, cost + extra, struck)], cards
                for strike in chain:
                    if (paid := paid + strike.cards) > held:
                        break
                    front = [
                        (
                            hit.after,
                            so_far
                            + strike.cost
                            + per_card * hit.cards_discarded
                            + per_zombie * hit.discarded,
                            (*done, (strike, hit)),
                        )
                        for before, so_far, done in front
                        for hit in before.hits(strike.blow, strike.amount)
                    ]
                    for after, total, done in front:
                        if (known := ways.get((after, paid))) is None or total < known[0]:
                            ways[after, paid] = total, done
        for (mob, cards), (cost, struck) in ways.items():
            total = cost + prices.of_cards(cards) if cards else cost
            if mob not in reached or total < reached[mob][0]:
                reached[mob] = total, struck
    totals = {mob: cost + fighters[0].of_wounds(mob.heads) for mob, (cost, _) in reached.items()}
    end = min(totals, key=totals.__getitem__)
    return Battle(totals[end], _deeds(reached[end][1], fighters))


def _deeds(struck: _Struck, fighters: Sequence[Judgement]) -> tuple[Deed, ...]:
    deeds: list[Deed] = []
    for strike, hit in struck:
        *before, last = strike.deeds
        deeds += [*before, Deed(last.verb, last.seat, last.card, last.at, hit, how=last.how)]
    for deed in deeds:
        if deed.verb == "prepare" and deed.card.any_ammo:
            prices = next(prices for prices in fighters if prices.side.seat == deed.seat)
            shots = sum(it.how == "ammo" and it.card is deed.card and it.seat == deed.seat for it in deeds)
            paid = sum(strike.cards for strike, _ in struck if strike.deeds[0].seat == deed.seat)
            paid += sum(it.ammo for it in deeds if it.card.any_ammo and it.seat == deed.seat)
            deed.ammo = shots + max(0, min(prices.spare_ammo, len(prices.side.hand) - paid))
    return tuple(deeds)


def _chains(prices: Judgement, target: Camp) -> Iterator[list[Volley]]:
    """For each card, the strikes that it can make in turn. A fight may stop after any of them."""
    side, seat, at = prices.side, prices.side.seat, target.seat
    if side.reactions:
        yield _reactions(side, side.reactions, at)
    if side is target and (shields := side.shields + side.lasting_shields):
        yield [Volley((Deed("attack", seat, at=at),), BITE, 1, 0, 0.0)] * shields
    taken = dict.fromkeys(side.ready)  # copies of a card share its ammo, so only one of them fights
    for card in taken:
        if card.fights and not card.reacts and card not in side.used:
            yield _uses(prices, card, at, len(side.loaded.get(card, ())), 0)
    held = len(side.hand)
    for cards, fetching in ((side.sideways, 0), (side.hand, 1), (side.scouted, None)):
        for card in cards:
            if not (card.fights or card.group) or card.paid_with or card.reacts:
                continue
            if not card.event:
                price = side.price(card) + card.ammo + (card.retrieve if fetching is None else fetching)
                if price <= held and card.usable and card not in taken:
                    taken[card] = None
                    yield _from_scratch(prices, card, at, price, scouted=fetching is None)
            elif fetching and card.blow and not side.is_hindered(card):
                play, cost = Deed("play", seat, card, at), prices.of_using(card, "")
                yield [Volley((play,), card.blow, side.strength(card), 1, cost)]


def _reactions(side: Camp, cards: Sequence[Piece], at: int) -> list[Volley]:
    return [
        Volley(
            (Deed("use" if it.reacts else "react", side.seat, it, at),), it.blow, side.strength(it), 0, 0.0
        )
        for it in cards
        if it.blow and not (it.reacts and (it.pay or side.payment(it) is None))
    ]


def _from_scratch(prices: Judgement, card: Piece, at: int, price: int, *, scouted: bool) -> list[Volley]:
    side = prices.side
    answers = [card] * card.on_preparing + [other for other in card.answered_by if other in side.ready]
    chain = _reactions(side, answers, at) if answers else []
    chain += (
        _uses(prices, card, at, card.ammo, (len(side.hand) - price) * card.any_ammo) if card.fights else []
    )
    if chain:
        first = chain[0]
        ready = (Deed("retrieve", side.seat, card),) * scouted + (
            Deed("prepare", side.seat, card, ammo=card.ammo),
        )
        chain[0] = Volley(
            ready + first.deeds,
            first.blow,
            first.amount,
            first.cards + price,
            first.cost + prices.of_fetching(card),
        )
    return chain


def _uses(prices: Judgement, card: Piece, at: int, loaded: int, to_load: int) -> list[Volley]:
    """`to_load` is how much ammo can go under it as it is prepared."""
    side, seat = prices.side, prices.side.seat
    amount, chain = side.strength(card), list[Volley]()
    if not amount or (card.shields and at != seat) or side.is_hindered(card):
        return []
    for how in card.pay or ("",) * card.once:
        use, cost = Deed("use", seat, card, at, how=how), prices.of_using(card, how)
        if card.blow is None:
            attack = Deed("attack", seat, at=at)
            first = Volley((use, attack), BITE, 1, int(how == "card"), cost)
            return [first, *[Volley((attack,), BITE, 1, 0, 0.0)] * (amount - 1)] * (how != "ammo")
        if how == "ammo":
            chain += [Volley((use,), card.blow, amount, 0, cost)] * loaded
            chain += [Volley((use,), card.blow, amount, 1, 0.0)] * to_load
            if card.reloadable:
                chain += [Volley((Deed("load", seat, card), use), card.blow, amount, 1, 0.0)] * len(side.hand)
        elif how == "card":
            chain += [Volley((use,), card.blow, amount, 1, cost)] * len(side.hand)
        else:
            chain.append(Volley((use,), card.blow, amount, 0, cost))
            break
    return chain[:1] if card.once else chain
