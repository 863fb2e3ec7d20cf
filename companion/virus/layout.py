"""Packing a game away, and laying it out again as it stands."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.card_places import (
    CardPlaces,
    cards_left_to_draw,
    drew_unentered,
    places_of,
    zombie_pile_is_guess,
    zombies_are_placed,
)
from companion.virus.cards import Box
from companion.virus.guidance import draw_pile
from companion.virus.setup import Seat, mission_lines, new_game, player_heading
from companion.virus.state import Player, State
from companion.virus.view import attacker_in_words, in_play_in_words
from companion.virus.wording import card_list, pile_in_words, sizes


class LayoutRow(NamedTuple):
    key: str
    label: Text
    text: Text
    zombies: tuple[int, ...] = ()
    """The sizes that `text` lists, where it lists nothing else."""


class Pile(NamedTuple):
    cards: Counter[str]
    zombies: list[int]


class _Piles(NamedTuple):
    """How to rebuild the deck, where the app knows."""

    on_top: Pile
    """What is left of the old draw pile, between a reshuffle and the draw."""
    draw_pile: Pile
    discard_pile: Pile | None
    """None where hand or ammo hold cards that were not named."""


def has_begun(box: Box, state: State) -> bool:
    """Whether the table differs from the mission's set-up."""
    if state.round > 1 or any(player.last_entered.move for player in state.players):
        return True
    start = new_game(box, [Seat(player.name) for player in state.players], state.mission, state.difficulty)
    moved = {"wounds", "saved", "wave", "attacking", "play_area", "scouted", "destroyed", "hand", "drawn"}
    pairs = zip(state.players, start.players, strict=True)
    return any(now.model_dump(include=moved) != then.model_dump(include=moved) for now, then in pairs)


def _known_piles(box: Box, state: State, player: Player, places: CardPlaces) -> _Piles | None:
    """None unless the app knows what the draw pile holds."""
    deck = player.deck
    if not (places.piles_known and (player.enters_every_card or _untouched(state, player))):
        return None
    rest = (deck.rest or deck.rest_expected or 0) if deck.just_shuffled else 0
    top = Pile(Counter(deck.top_cards), deck.on_top) if rest else Pile(Counter(), [])
    if top.cards.total() + len(top.zombies) != rest:
        return None
    below = Pile(
        places.draw_pile - top.cards, sorted((Counter(deck.drawable) - Counter(top.zombies)).elements())
    )
    all_named = (player.cards_in_hand or 0) == places.hand.total() and not places.unnamed_ammo
    return _Piles(top, below, Pile(places.discard_pile, deck.in_discard) if all_named else None)


def _untouched(state: State, player: Player) -> bool:
    return state.round == 1 and not (player.last_entered.move or player.reshuffles or player.has_drawn)


def layout_rows(box: Box, state: State, player: Player) -> list[LayoutRow]:
    places, guess = places_of(box, state, player), zombie_pile_is_guess(state, player)

    def row(key: str, text: Text, zombies: tuple[int, ...] = ()) -> LayoutRow:
        return LayoutRow(key, say(f"layout.{key}"), text, zombies)

    wounds = Joined((say(f"slot.{slot}") for slot in player.wounds), ", ") if player.wounds else say("none")
    rows = [
        row("markers", say("layout.marker_values", wave=player.wave, saved=player.saved)),
        row("wounds", wounds),
    ]
    if guess:
        rows.append(row("zombie_pile", say("layout.as_banded")))
    else:
        rows.append(row("zombie_pile", sizes(player.zombie_pile), tuple(player.zombie_pile)))
    if player.attacking:
        rows.append(row("attacking", Joined((attacker_in_words(card) for card in player.attacking), ", ")))
    in_play = [in_play_in_words(box, entry) for entry in player.play_area]
    rows.append(row("play_area", Joined(in_play, ", ") if in_play else say("none")))
    if places.scouted or player.scouted_unnamed:
        unnamed = [say("layout.unnamed", n=player.scouted_unnamed)] * bool(player.scouted_unnamed)
        rows.append(row("scouted", Joined([card_list(box, places.scouted.elements()), *unnamed], ", ")))
    rows += [row(key, text) for key, text in _deck_rows(box, state, player, places)]
    if _knows_area_deck(state, player):
        rows.append(row("area_deck", pile_in_words(box, places.area_deck, player.zombies_in_area)))
    else:
        rows.append(row("area_deck", say("layout.as_banded")))
    if places.destroyed:
        rows.append(row("destroyed", pile_in_words(box, places.destroyed)))
    return rows


def _knows_area_deck(state: State, player: Player) -> bool:
    """A player who has never named a card has not told the app what they took from it."""
    named = player.last_entered.card > 0 or player.enters_every_card
    return (named or _untouched(state, player)) and not player.scouted_unnamed


def _deck_rows(box: Box, state: State, player: Player, places: CardPlaces) -> Iterator[tuple[str, Text]]:
    if piles := _known_piles(box, state, player, places):
        if places.hand:
            yield "hand", pile_in_words(box, places.hand) if piles.discard_pile else say("layout.as_banded")
        yield "draw_pile", pile_in_words(box, *piles.draw_pile)
        if any(piles.on_top):
            yield "on_top", pile_in_words(box, *piles.on_top)
        yield (
            "discard_pile",
            pile_in_words(box, *piles.discard_pile) if piles.discard_pile else say("layout.as_banded"),
        )
        return
    yield "piles", say("layout.piles_banded")
    zombies = [] if zombie_pile_is_guess(state, player) else player.deck.zombies
    if _knows_area_deck(state, player):
        yield "deck", pile_in_words(box, places.deck - places.ammo, zombies)
    pile = draw_pile(box, state, player)
    left = max(0, cards_left_to_draw(box, state, player) - (pile.size - pile.likely))
    size = say("cost.cards" if pile.certain else "view.about", n=left)
    placed = zombies and zombies_are_placed(player) and not drew_unentered(player)
    among = say("layout.among_them", cards=sizes(player.deck.drawable)) if placed else ""
    yield "unbanded", Joined([say("layout.count_off", size=size), among])


def packing_steps(box: Box, state: State, player: Player) -> list[Text]:
    """What to band together, because the app could not tell it again."""
    return [say(f"pack.{part}") for part in _to_band(box, state, player)] or [say("pack.nothing")]


def _to_band(box: Box, state: State, player: Player) -> list[str]:
    places = places_of(box, state, player)
    piles = _known_piles(box, state, player, places)
    rest_unknown = piles is None or piles.discard_pile is None
    unknown = {
        "draw_pile": piles is None,
        "discard_pile": rest_unknown,
        "hand": rest_unknown and player.cards_in_hand != 0 and (player.has_drawn or drew_unentered(player)),
        "play_area": not (player.enters_every_card or _untouched(state, player)),
        "ammo": player.enters_every_card and places.unnamed_ammo,
        "zombie_pile": zombie_pile_is_guess(state, player),
        "area_deck": not _knows_area_deck(state, player),
    }
    return [part for part, lacking in unknown.items() if lacking]


def describe_layout(box: Box, state: State) -> Text:
    lines: list[object] = [next(mission_lines(state)), say("layout.round", n=state.round)]
    for player in state.players:
        lines.append(Joined([player_heading(player), ":"], ""))
        lines += [Joined(["  ", row.label, ": ", row.text], "") for row in layout_rows(box, state, player)]
    return Joined(lines, "\n")


def describe_packing(box: Box, state: State) -> Text:
    lines: list[object] = [say("pack.heading")]
    for player in state.players:
        lines.append(Joined([player_heading(player), ":"], ""))
        lines += [Joined(["  ", step], "") for step in packing_steps(box, state, player)]
    return Joined(lines, "\n")


def piles_json(box: Box, state: State, player: Player) -> dict[str, Any]:
    """What `layout` adds to the player's part of `show`."""
    places = places_of(box, state, player)
    known = _known_piles(box, state, player, places)
    piles = known and {
        name: [*sorted(pile.cards.elements()), *pile.zombies]
        for name, pile in (known._asdict() | {"hand": Pile(places.hand, [])}).items()
        if pile
    }
    under = [
        {"ammo": list(entry.loaded), "cured": entry.cured, "used": entry.used} for entry in player.play_area
    ]
    return {"piles": piles, "in_play": under, "band": _to_band(box, state, player)}
