"""Which cards a player most likely means."""

from companion.virus.cards import Box, Card
from companion.virus.deck_size import owned_cards
from companion.virus.setup import starting_deck
from companion.virus.state import Player, State


def likeliest_cards(box: Box, state: State, player: Player, verb: str = "") -> list[Card]:
    """Every card, with those that fit the verb and are known to be near at hand first."""
    prepared = [entry.card for entry in player.play_area if entry.prepared]
    sideways = [entry.card for entry in player.play_area if not entry.prepared]
    gone = player.destroyed + player.discarded
    deck = [
        name for name in starting_deck(box, player.name, state.mission) + player.gained if name not in gone
    ]
    hand = deck if player.hand is None else player.hand
    out = owned_cards(box, state, player)
    in_area = [card.name for card in box.cards if out[card.name] < card.copies]
    first = {
        "play": [name for name in hand if name not in prepared + sideways] + hand,
        "hand": deck,
        "prepare": sideways + [name for name in hand if box.card[name].type != "event"],
        "retrieve": player.scouted + in_area,
        "scout": in_area,
        "reward": in_area,
    }.get(verb, prepared + sideways + hand + player.scouted)
    return [box.card[name] for name in dict.fromkeys([*first, *deck, *sorted(box.card)])]
