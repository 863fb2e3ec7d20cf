"""Whether a card still in an area deck could turn a lost round."""

from collections.abc import Iterator

from companion.virus.card_places import places_of
from companion.virus.cards import Box, Card
from companion.virus.language.moves import Move
from companion.virus.referee import judge
from companion.virus.solver.clock import TimeUpError
from companion.virus.solver.fight import Fight
from companion.virus.solver.roles import fights
from companion.virus.solver.solving import Solver
from companion.virus.state import InPlay, Player, State


def lucky_find(box: Box, state: State, fight: Fight, solver: Solver) -> tuple[Player, Card] | None:
    """One player and one card whose turning up would save everyone, if there is time to find them."""
    try:
        for seat, player in sorted(enumerate(state.players), key=lambda pair: not pair[1].attacking):
            unseen = _unseen(box, state, player)
            for verb, opened in _openings(box, state, player):
                for card in unseen:
                    side = fight.side_of(_holding(opened, card, scouted=verb == "scout"))
                    if solver.can_survive((*fight.start[:seat], side, *fight.start[seat + 1 :])):
                        return player, card
    except TimeUpError:
        pass
    return None


def _unseen(box: Box, state: State, player: Player) -> list[Card]:
    """The cards that may be in the player's area deck, the likeliest help first."""
    area_deck = places_of(box, state, player).area_deck
    cards = [card for card in box.cards if area_deck[card.name] and card.type != "event"]
    return sorted(cards, key=lambda card: not fights(card))


def _holding(player: Player, card: Card, *, scouted: bool) -> Player:
    if scouted:
        return player.model_copy(update={"scouted": [*player.scouted, card.name]})
    return player.model_copy(update={"play_area": [*player.play_area, InPlay(card=card.name)]})


def _openings(box: Box, state: State, player: Player) -> Iterator[tuple[str, Player]]:
    """The player after each way of turning up a card, by the verb that names it."""
    if player.hand is None:
        return

    def move(verb: str, *cards: Card) -> Move:
        return Move(verb, player.name, cards=tuple(card.name for card in cards))

    def readying(card: Card) -> list[Move]:
        ready = any(entry.card == card.name and entry.prepared for entry in player.play_area)
        return [] if ready else [move("prepare", card)]

    at_hand = [box.card[name] for name in {*player.hand, *(entry.card for entry in player.play_area)}]
    at_hand.sort(key=lambda card: card.name)
    ways = [[move("reward")]] * ("reward" in player.pending) + [[move("scout")]]
    ways += [[*readying(card), move("use", card), move("scout")] for card in at_hand if card.does("scout")]
    ways += [
        [*readying(saved), move("play", card, saved), move("reward")]
        for card in at_hand
        for saved in at_hand
        if card.does("save") and saved.saved_as
    ]
    for way in ways:
        after: State | None = state
        for step in way:
            after = judge(box, after, step).after if after else None
        if after:
            yield way[-1].verb, after.player(player.name)
