"""What is likely to lie in front of a player: the draw pile, the hand, and the cards of a reshuffle."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Literal, NamedTuple

from companion.virus.card_places import (
    draw_pile_cards,
    draw_pile_expected,
    surely_among,
    zombie_pile_is_guess,
)
from companion.virus.cards import Box
from companion.virus.state import HAND_SIZE, Player, State

# Rough odds of each slip, which only put the alternatives in order.
_FORGOTTEN_RETURN = 0.1
_RETURN_TOO_MANY = 0.01


class DrawPile(NamedTuple):
    size: int
    certain: bool
    """It was counted, or follows from a game in which every card was entered."""
    due: Literal["now", "next"] | None
    """A reshuffle comes before this round's draw, or before the next one. Probably, unless `certain`."""
    missed: bool
    """A hand was drawn when by this size it could not be."""
    likely: int
    """The size to show: less the zombie cards that were probably killed, where none is entered."""


class PossibleHand(NamedTuple):
    cards: Counter[str]
    zombies: Counter[int]
    sure_cards: Counter[str]
    """Among `cards`, and in the hand if everything was entered; so too `sure_zombies`."""
    sure_zombies: Counter[int]
    places: int
    """How many make up the hand: five, less the zombie cards of a draw that is entered already."""


def draw_pile(box: Box, state: State, player: Player) -> DrawPile:
    deck, size = player.deck, draw_pile_expected(box, state, player)
    due: Literal["now", "next"] | None = None
    certain = deck.size is not None or player.enters_every_card
    if size - deck.margin * (not certain) < HAND_SIZE and not (state.outcome or deck.just_shuffled):
        due = "next" if deck.past_this_draw else "now"
    unentered = deck.margin if not certain and zombie_pile_is_guess(state, player) else 0
    return DrawPile(size, certain, due, deck.overdue > 0, max(0, size - unentered))


def due_now(box: Box, state: State) -> list[str]:
    """The characters who reshuffle before this round's draw, surely or probably."""
    return [player.name for player in state.players if draw_pile(box, state, player).due == "now"]


def can_be_in_hand(box: Box, state: State, player: Player) -> PossibleHand:
    """A shortlist for entering this round's hand. A card that joined the deck unentered is not on it."""
    deck, cards = player.deck, draw_pile_cards(box, state, player)
    size = draw_pile_expected(box, state, player) + HAND_SIZE * player.has_drawn
    places = HAND_SIZE - (player.drawn or 0)
    zombies = Counter(deck.drawable if player.drawn is None else ())
    sure_cards, sure_zombies = Counter(deck.top_cards) & cards, Counter(deck.on_top) & zombies
    last_five = size == HAND_SIZE and deck.placed and not deck.overdue
    if last_five and (whole := surely_among(cards, places - zombies.total())):
        sure_cards, sure_zombies = whole, zombies
    if sure_cards.total() + sure_zombies.total() > places:
        sure_cards, sure_zombies = Counter(), Counter()
    return PossibleHand(cards, zombies, sure_cards, sure_zombies, places)


def likely_taken(player: Player) -> list[tuple[int, ...]]:
    """What a reshuffle may really bring in place of `player.next_reshuffle`, the most probable first."""
    pile, in_deck = Counter(player.zombie_pile), player.deck.zombies
    piles = [
        (pile + Counter(returned), _FORGOTTEN_RETURN**count)
        for count in (1, 2, 3)
        for returned in combinations(in_deck, count)
    ]
    piles += [(pile - Counter([size]), _RETURN_TOO_MANY) for size in pile]
    odds: dict[tuple[int, ...], float] = defaultdict(float)
    for real, chance in piles:
        odds[tuple(sorted(real.elements())[: player.wave + 1])] += chance
    odds.pop(tuple(player.next_reshuffle), None)
    return sorted(odds, key=lambda taken: (-odds[taken], taken))
