"""The kinds of card that a question may speak of, and where a card may be."""

from typing import get_args

from companion.virus.cards import Box, Card
from companion.virus.mission import CardGroup
from companion.virus.state import Player

GROUPS = (*(group for group in get_args(CardGroup) if group != "weapon"), "event", "weapon", "long_gun")
"""The narrower ones come first."""


def in_group(card: Card, group: str) -> bool:
    """„Puska” is any gun that has that word in its name, or is loaded as a rifle is."""
    if group == "long_gun":
        return card.is_a("shooting") and (card.reloadable or card.hungarian.endswith(" puska"))
    return card.is_a(group)


def traits_of(card: Card) -> list[str]:
    traits, kind = card.traits, card.effect.kind if card.effect else "saved"
    holds = {
        "fights": traits.blow,
        "heals": traits.heals,
        "shields": traits.shields,
        "loaded": "ammo" in card.pay,
    }
    return [card.type, f"does-{kind}", *(trait for trait, so in holds.items() if so)]


def places_of(box: Box, player: Player, name: str) -> set[str]:
    """With no hand entered, any card of the player's deck may be `held`."""
    entries = [entry for entry in player.play_area if entry.card == name]
    held = (*box.character[player.name].deck, *player.gained) if player.hand is None else player.hand
    holds = {
        "prepared": any(entry.prepared for entry in entries),
        "sideways": any(not entry.prepared for entry in entries),
        "scouted": name in player.scouted,
        "held": name in held,
        "gone": name in player.discarded + player.destroyed,
    }
    return {place for place, so in holds.items() if so}


def serves(card: Card, verb: str) -> bool:
    traits = card.traits
    purposes = {"fight": traits.blow, "heal": traits.heals, "block": traits.shields, "save": card.saved_as}
    return "ammo" in card.pay if verb == "load" else bool(purposes.get(verb, True))
