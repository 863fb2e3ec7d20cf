"""What the round still owes a player, or asks of them. Read from the state, it lasts until settled."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.core.text import Text
from companion.core.verdict import Offer
from companion.virus import say
from companion.virus.card_places import places_of
from companion.virus.cards import Box, Card
from companion.virus.language.moves import Move
from companion.virus.state import LIMITED, Limited, Player, State
from companion.virus.wording import effect_in_words


class Owed(NamedTuple):
    kind: Literal["destroy", "short-pile", "reward", "reaction", "retrieve", "scout"]
    text: Text
    offers: tuple[Offer, ...]
    card: str = ""
    """The card whose effect is waiting."""


def owed(box: Box, state: State, player: Player) -> list[Owed]:
    """The most pressing first."""
    if state.outcome:
        return []
    reactions = (
        reaction(state, player, box.card[name]) for name in dict.fromkeys(player.pending) if name in box.card
    )
    return [
        *_destructions(box, state, player),
        *filter(None, reactions),
        *rewards_owed(state, player),
        *_free_actions(box, player),
    ]


def destroy_offers(box: Box, player: Player, group: Limited) -> tuple[Offer, ...]:
    cards = [box.card[entry.card] for entry in player.play_area if entry.prepared]
    return tuple(_destroying(player, card) for card in cards if card.is_a(group))


def _destroying(player: Player, card: Card) -> Offer:
    return Move("destroy", player.name, cards=(card.name,)).offered(
        say("label.destroy-named", card=card.label)
    )


def _destructions(box: Box, state: State, player: Player) -> Iterator[Owed]:
    due = player.over_limit(box)
    for group in LIMITED:
        offers = destroy_offers(box, player, group)
        if offers and (group in due or (group == "weapon" and "save-cost" in player.pending)):
            yield Owed("destroy", say(f"owed.destroy_{group}"), offers)
    if "short-pile" in player.pending:
        places = places_of(box, state, player)
        cards = (places.deck - places.ammo) - Counter(player.deck.top_cards)
        yield Owed(
            "short-pile",
            say("owed.short_pile"),
            tuple(_destroying(player, box.card[name]) for name in sorted(cards)),
        )


def rewards_owed(state: State, player: Player) -> Iterator[Owed]:
    if count := player.pending.count("reward"):
        free_card = state.mission.saving.free_card
        offers = [
            Move("save", player.name, numbers=(n,)).offered(say("offer.marker", n=n))
            for n in dict.fromkeys((count, 1))
        ]
        offers += [Move("reward", player.name).offered(say("offer.free_card"))] * free_card
        yield Owed("reward", say("save.choose" if free_card else "save.marker_only", n=count), tuple(offers))


def reaction(state: State, player: Player, card: Card) -> Owed | None:
    """What a card that has just been set off can do, if it has a target."""
    if card.effect is None:
        return None
    if card.reacts_to:
        move = Move("use", player.name, cards=(card.name,))
    else:  # the free effect of preparing is entered as a bare move
        amount = card.effect.amount if card.traits.takes_amount else 1
        move = Move(card.effect.kind, player.name, numbers=(amount,) * (amount > 1))
    offers = tuple(
        move._replace(at=(other.name,) * (other is not player)).offered(
            say("offer.effect", card=card.label, who=other.label)
        )
        for other in state.players
        if _is_target(card, other, own=other is player)
    )
    key = "react.fires" if card.reacts_to else "react.on_preparing"
    text = say(key, card=card.label, effect=effect_in_words(card, when=False))
    return Owed("reaction", text, offers, card.name) if offers else None


def _is_target(card: Card, player: Player, *, own: bool) -> bool:
    if card.traits.heals:
        return bool(player.wounds)
    if card.traits.blow:
        return bool(player.attacking or (own and player.could_be_attacking))
    return own


def _free_actions(box: Box, player: Player) -> Iterator[Owed]:
    if "retrieve" in player.pending and player.scouted:
        moves = (Move("retrieve", player.name, cards=(name,)) for name in dict.fromkeys(player.scouted))
        offers = tuple(move.offered(box.card[move.cards[0]].label) for move in moves)
        yield Owed("retrieve", say("use.retrieve"), offers)
    if count := player.pending.count("scout"):
        yield Owed(
            "scout", say("use.scout", n=count), (Move("scout", player.name).offered(say("label.scout")),)
        )
