"""Where each of a player's cards is, and how many their piles hold.

The lists are derived, each from what the others leave, so no card can be in two places or in none. They are
exact if every card that joined or left the deck was entered, and never make a move illegal.
"""

from collections import Counter
from typing import NamedTuple

from companion.virus.cards import Box
from companion.virus.setup import starting_deck
from companion.virus.state import HAND_SIZE, Player, State

_ROUNDS_TO_FIRST_RESHUFFLE = 2
_ROUNDS_WITHOUT_A_KILL = 5
"""After so many, a player has more likely stopped entering them."""


class CardPlaces(NamedTuple):
    """The first five hold each of the player's cards once. The others are parts of `deck`."""

    play_area: Counter[str]
    scouted: Counter[str]
    destroyed: Counter[str]
    deck: Counter[str]
    area_deck: Counter[str]
    hand: Counter[str]
    """As entered. It may include cards that were paid away unnamed."""
    ammo: Counter[str]
    unnamed_ammo: int
    draw_pile: Counter[str]
    """What may be in it; with `piles_known`, what is."""
    discard_pile: Counter[str]
    """What cannot be in the draw pile. It may include unnamed ammo."""
    piles_known: bool
    piles_certain: bool
    """They are known, and nothing can have gone unentered."""


def card_set(box: Box, state: State, player: Player) -> Counter[str]:
    """All the cards that the player has in this game."""
    cards = Counter({card.name: card.copies for card in box.cards}) + Counter(player.received)
    return cards - Counter([*state.mission.setup.remove_from_area, *player.left_out, *player.given_away])


def owned_cards(box: Box, state: State, player: Player) -> Counter[str]:
    """The cards known to be out of the player's area deck, and not merely scouted."""
    return Counter(starting_deck(box, player.name, state.mission) + player.gained) - Counter(player.shelved)


def _laid_out(player: Player) -> Counter[str]:
    return Counter(entry.card for entry in player.play_area if not entry.cured)


def named_ammo(player: Player) -> Counter[str]:
    return Counter(name for entry in player.play_area for name in entry.loaded)


def deck_cards(box: Box, state: State, player: Player) -> Counter[str]:
    """The cards that go round between hand and piles, and those under weapons."""
    out = _laid_out(player) + Counter(player.destroyed)
    room = card_set(box, state, player) - out - Counter(player.scouted)
    return (owned_cards(box, state, player) - out) & room


def places_of(box: Box, state: State, player: Player) -> CardPlaces:
    play_area, deck = _laid_out(player), deck_cards(box, state, player)
    others = card_set(box, state, player) - play_area
    scouted = Counter(player.scouted) & others
    destroyed = Counter(player.destroyed) & (others - scouted)
    area_deck = others - scouted - destroyed - deck
    for name in state.mission.banned_cards:
        del area_deck[name]
    ammo = named_ammo(player) & deck
    hand = Counter(player.hand if player.cards_in_hand else ()) & (deck - ammo)
    piles = deck - ammo - hand
    draw_pile = draw_pile_cards(box, state, player) - Counter(player.dealt)
    draw_pile &= piles - Counter(player.discarded)
    left, zombies = cards_left_to_draw(box, state, player), player.deck.drawable
    if not (left or player.deck.overdue):
        draw_pile, zombies = Counter(), []
    known = draw_pile.total() + len(zombies) == left and not player.deck.overdue
    return CardPlaces(
        play_area,
        scouted,
        destroyed,
        deck,
        area_deck,
        hand,
        ammo,
        max(0, sum(entry.ammo for entry in player.play_area) - ammo.total()),
        draw_pile,
        piles - draw_pile,
        known,
        known and (player.deck.listed or not (player.reshuffles or player.last_entered.move)),
    )


def drew_unentered(player: Player) -> bool:
    """This round's five were not entered, but cards were played from them."""
    return not player.deck.past_this_draw and player.cards_used > 0


def cards_left_to_draw(box: Box, state: State, player: Player) -> int:
    return max(0, draw_pile_expected(box, state, player) - HAND_SIZE * drew_unentered(player))


def zombies_are_placed(player: Player) -> bool:
    """Whether it is known which zombie cards are in the draw pile."""
    deck = player.deck
    return not deck.drawable or (deck.placed and (player.drawn is not None or player.hand is None))


def zombie_pile_is_guess(state: State, player: Player) -> bool:
    """The player enters no fights and no returns, so any zombie card of their deck may be back on it."""
    told = player.last_entered
    if told.pile == state.round or not player.deck.zombies:
        return False
    if told.fight:
        return state.round - told.fight > _ROUNDS_WITHOUT_A_KILL
    return state.round > 1 or player.reshuffles > 1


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
        return deck_cards(box, state, player) - named_ammo(player)
    return Counter(starting_deck(box, player.name, state.mission))


def surely_among(candidates: Counter[str], places: int) -> Counter[str]:
    """What any `places` of the candidates must include. Nothing if there are too few to fill them."""
    spare = candidates.total() - places
    return +Counter({name: copies - spare for name, copies in candidates.items() if spare >= 0})
