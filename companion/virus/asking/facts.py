"""What is so of a card, as tags that the cues can ask for. Each begins with @."""

from companion.virus.cards import Box, Card
from companion.virus.setup import starting_deck
from companion.virus.state import Player, State

GROUPS = (
    "shooting", "melee", "throwing", "weapon", "trap", "vehicle", "facility", "event", "animal", "training",
    "equipment", "armor", "medical", "person", "long_gun",
)  # fmt: skip
"""The narrower ones come first."""

# „Puska” is any of them.
_LONG_GUNS = ("Shotgun", "Rifle")


def in_group(card: Card, group: str) -> bool:
    return card.name in _LONG_GUNS if group == "long_gun" else card.is_a(group)


def card_facts(card: Card) -> set[str]:
    kind = card.effect.kind if card.effect else "saved"
    facts = {
        card.name: True,
        card.type: True,
        kind: True,
        "weapon": card.is_a("weapon"),
        "fights": card.traits.blow,
        "prevents": card.traits.shields,
        "usable": card.traits.is_used,
        "reacts": card.reacts_to is not None,
        "loaded": "ammo" in card.pay,
        "spent": bool({"discard", "destroy"} & set(card.pay)),
        "copies": card.copies > 1,
    }
    return {f"@{fact.replace(' ', '_')}" for fact, holds in facts.items() if holds}


def table_facts(box: Box, state: State, player: Player) -> dict[str, frozenset[str]]:
    """Where the app has recorded each of the player's cards."""
    held = (
        starting_deck(box, player.name, state.mission) + player.gained if player.hand is None else player.hand
    )
    places = {
        "@prepared": [entry.card for entry in player.play_area if entry.prepared],
        "@sideways": [entry.card for entry in player.play_area if not entry.prepared],
        "@laid": [
            e.card
            for e in player.play_area
            if not e.prepared and e.card != box.character[player.name].in_play
        ],
        "@scouted": player.scouted,
        "@held": held,
        "@gone": player.discarded + player.destroyed,
    }
    return {
        card.name: frozenset(fact for fact, names in places.items() if card.name in names)
        for card in box.cards
    }
