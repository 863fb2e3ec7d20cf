"""The chance that the next hand holds a card, and that scouting turns one up."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from math import comb
from typing import Literal, NamedTuple

from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.card_places import (
    CardPlaces,
    cards_left_to_draw,
    deck_size,
    drew_unentered,
    places_of,
    zombie_pile_is_guess,
    zombies_are_placed,
)
from companion.virus.cards import WEAPON_TYPES, Box
from companion.virus.danger import percent
from companion.virus.state import HAND_SIZE, Player, State
from companion.virus.wording import card_list, pile_in_words

SCOUTS = (1, 2, 3)
ChanceAssumption = Literal["cards", "unseen", "ammo", "returns", "round", "short"]


class HandChance(NamedTuple):
    chance: Fraction
    assumes: tuple[ChanceAssumption, ...]
    """Empty where the chance is exact."""


class CardSheet(NamedTuple):
    """All that the app can tell a player about their cards."""

    lists: list[tuple[str, Text, Text]]
    """For each place: its key, its name and what is there."""
    next_hand: dict[str, Fraction]
    scouting: dict[str, tuple[Fraction, ...]]
    """By card, for each of `SCOUTS`."""
    scouting_types: dict[str, tuple[Fraction, ...]]
    notes: list[Text]


def _none_among(wanted: int, cards: int, drawn: int) -> Fraction:
    drawn = min(drawn, cards)
    return Fraction(comb(max(0, cards - wanted), drawn), comb(cards, drawn))


class _Shuffled(NamedTuple):
    """A part of a pile, from which `drawn` cards come."""

    drawn: int
    size: int
    zombies: int
    """Those that are surely in it. Its other places are filled at random from `cards` and `strays`."""
    cards: Counter[str]
    strays: int = 0
    """How many other cards may be in it."""

    def lacks(self, wanted: int) -> Fraction:
        """The chance that none of so many of `cards` is drawn."""
        size = max(self.size, self.zombies)
        places, drawn = size - self.zombies, min(self.drawn, size)
        candidates = max(self.cards.total() + self.strays, places)
        ways = (
            comb(places, named) * comb(self.zombies, drawn - named) * _none_among(wanted, candidates, named)
            for named in range(drawn + 1)
        )
        return sum(ways, Fraction()) / comb(size, drawn)


class _NextHand(NamedTuple):
    top: _Shuffled
    below: _Shuffled | None
    """What a reshuffle puts under the top part, as it is if that part holds no wanted card."""
    assumes: tuple[ChanceAssumption, ...]

    def holds(self, names: Collection[str]) -> Fraction:
        lacks = Fraction(1)
        for part in filter(None, (self.top, self.below)):
            lacks *= part.lacks(sum(part.cards[name] for name in set(names)))
        return 1 - lacks


def _next_hand(box: Box, state: State, player: Player, places: CardPlaces) -> _NextHand:
    deck, left = player.deck, cards_left_to_draw(box, state, player)
    unplaced = len(deck.drawable) * (drew_unentered(player) or not zombies_are_placed(player))
    top = _Shuffled(HAND_SIZE, left, min(left, len(deck.drawable) - unplaced), places.draw_pile, unplaced)
    below, known = None, places.piles_known
    fresh = deck.just_shuffled and not drew_unentered(player)
    due = left < HAND_SIZE and not fresh
    if fresh and (rest := deck.rest or deck.rest_expected):
        cards = Counter(deck.rest_cards) & places.draw_pile
        top = _Shuffled(rest, rest, len(deck.on_top), cards, len(deck.maybe_on_top))
        below = _below(top, left - rest, len(deck.drawable), places.draw_pile)
        known &= cards.total() + top.zombies + top.strays == rest
    elif due:
        added = len(player.next_reshuffle) + sum(card.discarded > 0 for card in player.attacking)
        size = deck_size(box, state, player) - left + added - player.pile_runs_short
        below = _below(top, size, len(deck.zombies) + added, places.deck - places.ammo)
    doubts: dict[ChanceAssumption, object] = {
        "cards": (player.reshuffles or due) and not player.enters_every_card,
        "unseen": not known and not player.enters_every_card,
        "ammo": places.unnamed_ammo if due else not known and player.enters_every_card,
        "returns": zombie_pile_is_guess(state, player),
        "round": due and (player.attacking or player.cards_in_hand),
        "short": (due and player.pile_runs_short) or "short-pile" in player.pending,
    }
    return _NextHand(top, below, tuple(doubt for doubt, holds in doubts.items() if holds))


def _below(top: _Shuffled, size: int, zombies: int, cards: Counter[str]) -> _Shuffled:
    """`zombies` and `cards` are those of both parts."""
    named_on_top = top.size - top.zombies
    if top.strays:  # how many of the top part are zombies is unknown
        return _Shuffled(HAND_SIZE - top.size, max(0, size), 0, cards, zombies - top.size)
    return _Shuffled(HAND_SIZE - top.size, max(0, size), zombies - top.zombies, cards, -named_on_top)


def next_hand_chance(box: Box, state: State, player: Player, names: Collection[str]) -> HandChance:
    """That the next five cards to be drawn hold at least one of these."""
    hand = _next_hand(box, state, player, places_of(box, state, player))
    return HandChance(hand.holds(names), hand.assumes)


def scout_chance(box: Box, state: State, player: Player, names: Collection[str], scouts: int = 1) -> Fraction:
    """That so many cards from the top of the area deck hold at least one of these."""
    return _scout_chance(player, places_of(box, state, player).area_deck, names, scouts)


def _scout_chance(player: Player, area_deck: Counter[str], names: Collection[str], scouts: int) -> Fraction:
    cards = area_deck.total() + len(player.zombies_in_area)
    scouts = min(scouts, max(0, cards - player.scouted_unnamed))
    return 1 - _none_among(sum(area_deck[name] for name in set(names)), cards, scouts)


def names_of(box: Box, group: str) -> list[str]:
    """The cards of a type, or the weapons."""
    return [card.name for card in box.cards if card.is_a(group)]


def card_sheet(box: Box, state: State, player: Player) -> CardSheet:
    places = places_of(box, state, player)
    hand = _next_hand(box, state, player, places)
    types = {box.card[name].type for name in places.area_deck} - {"unknown"}
    groups = ["weapon"] * (not types.isdisjoint(WEAPON_TYPES)) + sorted(types)

    def scouting(names: Collection[str]) -> tuple[Fraction, ...]:
        return tuple(_scout_chance(player, places.area_deck, names, scouts) for scouts in SCOUTS)

    notes: list[Text] = [describe_assumptions(hand.assumes)] if hand.assumes else []
    if player.scouted_unnamed:
        notes.append(say("cards.unnamed_scouts", n=player.scouted_unnamed))
    if box.character[player.name].unconfirmed:
        notes.append(say("cards.unconfirmed_deck", who=player.name))
    return CardSheet(
        _lists(box, state, player, places),
        {name: hand.holds([name]) for name in sorted(places.deck)},
        {name: scouting([name]) for name in sorted(places.area_deck)},
        {group: scouting(names_of(box, group)) for group in groups},
        notes,
    )


def describe_assumptions(assumes: Collection[ChanceAssumption]) -> Text:
    return say("cards.assumes", what=Joined((say(f"danger.if_{each}") for each in assumes), "; "))


def _lists(box: Box, state: State, player: Player, places: CardPlaces) -> list[tuple[str, Text, Text]]:
    deck, known = player.deck, places.piles_known
    ammo = [say("cards.unnamed", n=places.unnamed_ammo)] * bool(places.unnamed_ammo)
    paid = [say("view.paid", n=player.spent)] * bool(player.spent and places.hand)
    zombies = [] if zombie_pile_is_guess(state, player) else deck.zombies
    in_draw = deck.drawable if known and zombies and cards_left_to_draw(box, state, player) else []
    in_discard = sorted((Counter(zombies) - Counter(in_draw)).elements()) if known else []
    rows = [
        ("deck", "deck", pile_in_words(box, places.deck, zombies)),
        ("hand", "hand", places.hand and Joined([pile_in_words(box, places.hand), *paid])),
        ("draw_pile", "draw_pile" if known else "maybe_draw", pile_in_words(box, places.draw_pile, in_draw)),
        (
            "discard_pile",
            "discard_pile" if known else "surely_discard",
            (known or places.discard_pile) and pile_in_words(box, places.discard_pile, in_discard),
        ),
        (
            "ammo",
            "ammo",
            (places.ammo or ammo) and Joined([card_list(box, places.ammo.elements()), *ammo], ", "),
        ),
        ("scouted", "scouted", places.scouted and pile_in_words(box, places.scouted)),
        ("area_deck", "area_deck", pile_in_words(box, places.area_deck, player.zombies_in_area)),
        ("destroyed", "destroyed", places.destroyed and pile_in_words(box, places.destroyed)),
    ]
    return [(key, say(f"cards.{label}"), cards) for key, label, cards in rows if isinstance(cards, Text)]


def describe_cards(box: Box, player: Player, sheet: CardSheet) -> Text:
    def chances(label: Text, each: tuple[Fraction, ...]) -> Text:
        return Joined([label, " / ".join(map(percent, each))])

    likeliest = sorted(sheet.next_hand.items(), key=lambda item: -item[1])
    hand = Joined((chances(box.card[name].label, (chance,)) for name, chance in likeliest), ", ")
    by_odds: dict[tuple[Fraction, ...], list[str]] = {}
    for name, odds in sheet.scouting.items():
        by_odds.setdefault(odds, []).append(name)
    *rarer, usual = sorted(by_odds, key=lambda odds: (len(by_odds[odds]), -odds[0])) or [()]
    finds = [chances(card_list(box, by_odds[odds]), odds) for odds in rarer]
    finds += [chances(say("cards.any_other" if rarer else "cards.any_one"), usual)] * bool(usual)
    finds += [chances(say(f"type.{group}"), odds) for group, odds in sheet.scouting_types.items()]
    return Joined(
        [
            say("cards.heading", who=player.label),
            *(Joined([label, cards], ": ") for _, label, cards in sheet.lists),
            Joined([say("cards.next_hand"), hand], ": "),
            *sheet.notes,
            *([Joined([say("cards.scouting"), ":"], "")] if finds else []),
            *(Joined(["  ", find], "") for find in finds),
        ],
        "\n",
    )
