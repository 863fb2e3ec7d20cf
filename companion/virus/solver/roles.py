"""What each card can add to a fight, read from its data."""

from collections.abc import Collection
from enum import IntEnum

from companion.virus.cards import Card
from companion.virus.effects import EFFECTS
from companion.virus.state import LIMITED

_SELF_PAYING = frozenset({"discard", "destroy", "area"})


def kind_of(card: Card) -> str:
    return card.effect.kind if card.effect else ""


def limited_as(card: Card) -> str:
    return next((group for group in LIMITED if card.is_a(group)), "")


def is_fuelled(card: Card) -> bool:
    return any(map(card.is_a, EFFECTS["prepare"].groups))


def fights(card: Card) -> bool:
    """Whether its own effect stops a zombie, or a wound."""
    traits = card.traits
    in_reach = card.effect is not None and card.effect.reach != "discard"
    return bool((traits.blow and in_reach) or traits.shields or traits.heals)


def is_understood(card: Card) -> bool:
    return card.traits.tracked


def bearing(cards: Collection[Card], *, save_costs_weapon: bool) -> set[str]:
    """Those of one player's cards that can change a fight, alone or through one another."""
    found = {card.name: card for card in cards if fights(card) and not card.reacts_to}

    def serves(card: Card) -> bool:
        kind, per = kind_of(card), card.effect.per if card.effect else None
        others = found.values()
        saving = any(other.reacts_to == "save" for other in others)
        if card.reacts_to == "save":
            return fights(card) and any(other.does("save") for other in cards)
        if card.reacts_to:
            return fights(card) and any(other.is_a(card.reacts_to) for other in cards)
        return (
            (card.traits.is_lasting and any(other.type == per for other in others))
            or (kind == "ammo" and any("ammo" in other.pay for other in others))
            or (kind == "prepare" and any(map(is_fuelled, others)))
            or (kind == "retrieve" and bool(others))
            or (saving and (kind == "save" or card.saved_as > 0))
            or (saving and save_costs_weapon and card.is_a("weapon"))
            or any(_draws_on(other, card) for other in others)
        )

    while more := {card.name: card for card in cards if card.name not in found and serves(card)}:
        found |= more
    return set(found)


def _draws_on(card: Card, other: Card) -> bool:
    counted = card.effect.per if card.effect and fights(card) else None
    return card.prepare_with == other.name or other.type == counted or other.is_a(card.reacts_to or "")


class CardStage(IntEnum):
    """An order in which a player can go through their cards, one by one, and miss nothing."""

    IMPROVING = 0
    STANDING = 1
    """Cards that are only counted or saved."""
    FUELLING = 2
    FIGHTING = 3
    LIMITED = 4
    SERVING = 5
    """Cards that are spent in other cards' moves, or set off their reactions."""


def place_in_line(card: Card, *, prepared: bool) -> tuple[CardStage, int]:
    """Of the weapons and vehicles, the prepared ones come first, then those that make room by leaving."""
    kind = kind_of(card)
    if card.traits.is_lasting or card.reacts_to:
        return CardStage.IMPROVING, not card.traits.is_lasting
    if kind == "prepare":
        return CardStage.FUELLING, 0
    if kind in ("save", "ammo", "retrieve"):
        return CardStage.SERVING, kind != "save"
    if limited_as(card):
        leaves = [payment in _SELF_PAYING for payment in card.pay]
        return CardStage.LIMITED, 0 if prepared else 3 if not any(leaves) else 1 if all(leaves) else 2
    return CardStage.FIGHTING if fights(card) or is_fuelled(card) else CardStage.STANDING, 0


def is_plain(card: Card) -> bool:
    """Whether it plays one part only, as its stage takes it to. An own card may have two."""
    stage, _ = place_in_line(card, prepared=False)
    if card.type == "person" or card.saved_as:
        return stage == CardStage.STANDING
    if card.does("save") or card.does("retrieve"):
        return card.type == "event" and not (card.needs_calm or card.needs_legs)
    if card.effect and card.traits.per == "counts" and card.effect.per not in (None, "person"):
        return False
    if card.does("prepare") and (card.type == "event" or card.pay[:1] in ((), ("ammo",), ("card",))):
        return False
    if stage in (CardStage.IMPROVING, CardStage.FUELLING, CardStage.SERVING):
        return not is_fuelled(card)
    if card.type == "event" or not fights(card):
        return True
    ends = bool(card.pay) or card.once_per_round
    return ends and not (card.traits.deals("cure") and limited_as(card))
