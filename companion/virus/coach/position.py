"""From what the app has recorded to games on the model, each with the unknown cards dealt afresh."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from random import Random

from companion.virus.card_places import cards_left_to_draw, places_of, zombies_are_placed
from companion.virus.cards import Box
from companion.virus.coach.fighting import best_battle
from companion.virus.coach.judgement import Policy
from companion.virus.coach.pieces import CALM, Piece, Terms, mob_of, terms_of, zombie_card
from companion.virus.coach.playing import fighters, sort_hand
from companion.virus.coach.playout import Camp, Playout, least_missed
from companion.virus.solver.horde import horde_of
from companion.virus.state import Player, State

_PILES = (
    "wounds",
    "hand",
    "draw",
    "discard",
    "pile",
    "scouted",
    "sideways",
    "ready",
    "used",
    "rescued",
    "reactions",
    "owed",
)


@dataclass
class Unknowns:
    """A camp whose draw pile holds only the cards that are surely there, and how to fill it in."""

    camp: Camp
    draw_size: int
    unplaced: list[Piece]
    """In the hand, the draw pile or the discard pile."""
    on_top: list[Piece] = field(default_factory=list)
    unnamed_hand: int = 0
    unnamed_ammo: list[Piece] = field(default_factory=list)
    """A weapon for each card."""
    to_deal: bool = False
    paid: int = 0
    """How many cards of the hand went on costs, unnamed."""

    def _copied(self) -> Camp:
        camp = replace(self.camp, loaded={weapon: ammo[:] for weapon, ammo in self.camp.loaded.items()})
        for name in _PILES:
            setattr(camp, name, getattr(camp, name)[:])
        return camp

    def dealt(self, game: Playout, *, guessing: bool) -> Camp:
        """Without `guessing`, no unplaced card is put where a move could count on it."""
        camp = self._copied()
        camp.area, loose = game.shuffled(camp.area), game.shuffled(self.unplaced)
        for card in [card for card in loose if not card.size][: self.unnamed_hand * guessing]:
            loose.remove(card)
            camp.hand.append(card)
        room = max(0, self.draw_size - len(camp.draw) - len(self.on_top)) if guessing else len(loose)
        camp.draw = game.shuffled(camp.draw + loose[:room]) + self.on_top
        camp.discard += loose[room:]
        for weapon in self.unnamed_ammo:
            cards = camp.discard if least_missed(camp.discard) else camp.draw
            if ammo := least_missed(cards):
                cards.remove(ammo)
                camp.loaded.setdefault(weapon, []).append(ammo)
        return camp


@dataclass
class KnownTable:
    terms: Terms
    players: list[Unknowns]
    round: int

    def imagine(self, seed: int, first: Callable[[Playout], None] | None = None) -> Playout:
        """The same seed gives the same piles, so that choices can be compared on equal luck.

        `first` is done before any hand that is still to be drawn.
        """
        game = Playout(self.terms, [], self.round, Random(seed).random)
        game.sides += [player.dealt(game, guessing=True) for player in self.players]
        if first:
            first(game)
        for player, camp in zip(self.players, game.sides, strict=True):
            if player.to_deal:
                game.deal(camp)
        return game

    def as_entered(self) -> Playout:
        """For choosing moves. The fight of a player whose hand is unknown is left to them."""
        game = Playout(self.terms, [], self.round, Random(0).random)
        for player in self.players:
            game.sides.append(camp := player.dealt(game, guessing=False))
            if player.unnamed_hand:
                camp.mob = CALM
        return game

    def strike_paid_cards(self, policy: Policy) -> None:
        """Costs are entered without their cards, so each player is taken to have paid as `policy` would."""
        for player in self.players:
            camp = player.camp
            sort_hand(policy, camp)
            if player.paid:
                hands = combinations(camp.hand, len(camp.hand) - player.paid)
                hand = list(min(hands, key=partial(self._trouble, policy, camp.seat)))
                camp.discard += (Counter(camp.hand) - Counter(hand)).elements()
                camp.hand, player.paid = hand, 0

    def _trouble(self, policy: Policy, seat: int, hand: tuple[Piece, ...]) -> float:
        """Cards that a fight still needs will have been kept."""
        game = self.as_entered()
        game.sides[seat].hand = list(hand)
        attacked = [side for side in game.sides if side.mob is not CALM]
        return sum(best_battle(fighters(policy, game, side, everyone=True)).cost for side in attacked)


def position_of(box: Box, state: State, terms: Terms | None = None) -> KnownTable:
    terms = terms or terms_of(box, state.mission)
    players = [_unknowns(box, state, seat, terms) for seat in range(len(state.players))]
    return KnownTable(terms, players, state.round)


def _unknowns(box: Box, state: State, seat: int, terms: Terms) -> Unknowns:
    player = state.players[seat]
    places, deck = places_of(box, state, player), player.deck

    def cards(names: Counter[str]) -> list[Piece]:
        return [terms.pieces[name] for name in sorted(names.elements())]

    camp = _camp(box, player, seat, terms)
    # Cards that a mission lets a player start with are taken to be scouted, as they cost nothing.
    begun = state.round > 1 or player.has_drawn or bool(player.scouted)
    starting = places.area_deck & Counter(() if begun else state.mission.setup.may_be_scouted)
    camp.scouted = cards(places.scouted + starting)
    camp.area = cards(places.area_deck - starting) + _zombies(player.zombies_in_area)
    camp.hand, camp.discard = cards(places.hand), cards(places.discard_pile) + _zombies(deck.in_discard)
    to_deal = not (deck.past_this_draw or player.has_drawn or player.cards_used or player.attacking)
    on_top = Counter(deck.top_cards) & places.draw_pile if to_deal else Counter()
    unknowns = Unknowns(
        camp,
        cards_left_to_draw(box, state, player),
        cards(places.draw_pile - on_top),
        cards(on_top) + _zombies(deck.on_top),
        to_deal=to_deal,
        paid=max(0, len(camp.hand) - (player.cards_in_hand or 0)),
    )
    (camp.draw if zombies_are_placed(player) else unknowns.unplaced).extend(_zombies(deck.in_draw))
    if player.hand is None and not to_deal:
        unknowns.unnamed_hand = player.most_in_hand
    for entry in player.play_area:
        weapon = terms.pieces[entry.card]
        if named := entry.loaded[: entry.ammo]:
            camp.loaded[weapon] = [terms.pieces[name] for name in named]
        unknowns.unnamed_ammo += [weapon] * (entry.ammo - len(named))
    return unknowns


def _zombies(sizes: Iterable[int]) -> list[Piece]:
    return [zombie_card(size) for size in sizes]


def _camp(box: Box, player: Player, seat: int, terms: Terms) -> Camp:
    """The markers and the cards that lie face up."""
    camp = Camp(
        seat, player.wave, player.saved, player.kills, [*player.wounds], mob_of(horde_of(player.attacking))
    )
    camp.pile, camp.shields, camp.lasting_shields = (
        _zombies(player.zombie_pile),
        player.shields_this_round,
        player.shields,
    )
    for entry in player.play_area:
        card = terms.cured if entry.cured else terms.pieces[entry.card]
        (camp.ready if entry.prepared else camp.sideways).append(card)
        camp.used += [card] * (entry.used and card.once)
    camp.rescued = [terms.pieces[name] for name in player.saved_cards]
    camp.reactions = [card for name in player.pending for card in camp.ready if card.name == name]
    camp.owed = [owed for owed in player.pending if owed in ("reward", "scout", "retrieve")]
    camp.owed += player.over_limit(box)
    camp.owed += ["weapon"] * (player.pending.count("save-cost") - camp.owed.count("weapon"))
    return camp
