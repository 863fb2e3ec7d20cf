"""The zombies attacking one player, and each way that a strike can fall on them."""

from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import NamedTuple

from companion.virus.effects import Blow
from companion.virus.state import Attacker


class Zombies(NamedTuple):
    """One attacking card."""

    size: int
    left: int
    at_stake: int
    """What discarding it would add to the discard pile: its size, or 0 once it is bound to go there."""


Horde = tuple[Zombies, ...]
"""By size, and equal cards in the order in which the referee strikes them: fewest left first."""


class Aim(NamedTuple):
    on: tuple[int, ...]
    """The sizes that the move names."""
    struck: int
    after: Horde
    discarded: int


def horde_of(attacking: Iterable[Attacker]) -> Horde:
    cards = (Zombies(card.size, card.left, 0 if card.discarded else card.size) for card in attacking)
    return tuple(sorted(cards, key=lambda card: card[:2]))


def head_count(horde: Horde) -> int:
    return sum(card.left for card in horde)


def aims(horde: Horde, blow: Blow, amount: int) -> list[Aim]:
    """Each different result of a blow, the most thorough first."""
    found: dict[tuple[Horde, int], Aim] = {}
    for aim in _all_aims(horde, blow, amount) if horde else ():
        found.setdefault((aim.after, aim.discarded), aim)
    return sorted(found.values(), key=lambda aim: (-aim.struck, aim.discarded, len(aim.after)))


def _all_aims(horde: Horde, blow: Blow, amount: int) -> Iterator[Aim]:
    fullest = {card.size: index for index, card in enumerate(horde)}
    if blow.extent == "all":
        yield Aim((), head_count(horde), (), 0)
    elif blow.extent == "lone":
        if 1 in fullest:
            yield Aim((), 1, horde[1:], 0)
    elif blow.extent in ("card", "sweep"):
        for size, index in fullest.items():
            card, rest = horde[index], horde[:index] + horde[index + 1 :]
            if blow.extent == "card":
                yield Aim((size,), card.left, rest, card.at_stake if blow.fate == "discard" else 0)
            else:
                yield Aim((size,), head_count(horde), (), sum(other.at_stake for other in rest))
    else:
        for count in range(min(amount, head_count(horde)), 0, -1):
            for struck in _spreads(horde, count):
                yield _one_by_one(horde, struck, count, discard=blow.fate == "discard")


def _spreads(horde: Horde, count: int) -> Iterator[list[int]]:
    """The places of the cards that so many strikes may finish, and last of one that they only thin."""
    groups = [list(places) for _, places in groupby(range(len(horde)), key=lambda place: horde[place].size)]
    for finished in product(*(range(len(places), -1, -1) for places in groups)):
        parted = [(places[:n], places[n : n + 1]) for places, n in zip(groups, finished, strict=True)]
        whole = [place for done, _ in parted for place in done]
        rest = count - sum(horde[place].left for place in whole)
        if not rest:
            yield whole
        yield from ([*whole, place] for _, after in parted for place in after if 0 < rest < horde[place].left)


def _one_by_one(horde: Horde, struck: list[int], count: int, *, discard: bool) -> Aim:
    cards, to_strike, discarded = list(horde), count, 0
    for place in struck:
        card = horde[place]
        taken = min(card.left, to_strike)
        to_strike -= taken
        discarded += card.at_stake if discard else 0
        cards[place] = Zombies(card.size, card.left - taken, 0 if discard else card.at_stake)
    sizes = tuple(horde[place].size for place in struck)
    named = sizes if len(set(sizes)) > 1 else sizes[:1]
    return Aim(named, count, tuple(card for card in cards if card.left), discarded)
