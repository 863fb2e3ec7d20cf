"""How many cards a player's piles hold, worked out from the cards that joined and left the deck.

Only `Deck.size` is certain. What is worked out here is exact if every card was entered, and never makes
a move illegal.
"""

from collections import Counter

from companion.virus.cards import Box
from companion.virus.setup import starting_deck
from companion.virus.state import HAND_SIZE, Player, State

_ROUNDS_TO_FIRST_RESHUFFLE = 2


def owned_cards(box: Box, state: State, player: Player) -> Counter[str]:
    """The cards known to be out of the player's area deck."""
    return Counter(starting_deck(box, player.name, state.mission) + player.gained) - Counter(player.shelved)


def deck_cards(box: Box, state: State, player: Player) -> Counter[str]:
    """The cards that go round between hand and piles, and the ammo, whose names nobody enters."""
    laid_out = [entry.card for entry in player.play_area if not entry.cured]
    return owned_cards(box, state, player) - Counter(laid_out + player.destroyed)


def deck_size(box: Box, state: State, player: Player) -> int:
    """Hand, draw pile and discard pile together, zombie cards included."""
    ammo = sum(entry.ammo for entry in player.play_area)
    others = deck_cards(box, state, player).total() - ammo + player.deck.unseen
    return max(0, others) + len(player.deck.zombies)


def draw_pile_expected(box: Box, state: State, player: Player) -> int:
    """Taking it that five were drawn each round, and that every card which joined or left was entered."""
    deck = player.deck
    if deck.size is not None:
        return deck.size
    if deck.expected is not None:
        return deck.expected
    # A game from before `expected` was kept: each pass through the deck is taken to be as long as this one.
    cards = deck_size(box, state, player)
    hands = cards // HAND_SIZE
    earlier = _ROUNDS_TO_FIRST_RESHUFFLE + hands * (player.reshuffles - 1)
    drawn_from = not deck.placed or player.drawn is not None or bool(deck.in_discard)
    draws = max(drawn_from, state.round - 1 + (player.drawn is not None) - earlier)
    return cards - HAND_SIZE * min(hands, draws if deck.rest == 0 else 0)


def draw_pile_cards(box: Box, state: State, player: Player) -> Counter[str]:
    """The named cards that may have been in the draw pile as this round began."""
    if player.deck.cards is not None:
        return Counter(player.deck.cards)
    if player.reshuffles:
        return deck_cards(box, state, player)
    return Counter(starting_deck(box, player.name, state.mission))


def surely_among(candidates: Counter[str], places: int) -> Counter[str]:
    """What any `places` of the candidates must include. Nothing if there are too few to fill them."""
    spare = candidates.total() - places
    return +Counter({name: copies - spare for name, copies in candidates.items() if spare >= 0})
