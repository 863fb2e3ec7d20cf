"""What an answer rests on, and what the players could add to it."""

from collections.abc import Collection, Iterator, Sequence

from companion.core.names import all_of
from companion.core.text import Text
from companion.virus.cards import Box, Card, Fact
from companion.virus.language.moves import Move
from companion.virus.solver.fight import Fight, Position
from companion.virus.solver.gear import HAND, READY, SCOUTED
from companion.virus.solver.roles import is_understood
from companion.virus.solver.wording import say
from companion.virus.state import HAND_SIZE, Player, State
from companion.virus.wording import card_list, fact_value

__all__ = ["draw_unknown", "lacking", "on_cards", "on_hands", "played_from_hand"]


def draw_unknown(player: Player) -> bool:
    """Whether zombies may have been drawn that the app was not told of."""
    return player.drawn is None and bool(player.deck.drawable) and _unnamed_cards(player) > 0


def _unnamed_cards(player: Player) -> int:
    """How many of this round's five cards may be ones that the app knows nothing of."""
    if player.hand is None:
        return max(0, HAND_SIZE - (player.drawn or 0) - player.spent)
    return HAND_SIZE - len(player.hand)


def _hand_unknown(player: Player) -> bool:
    return player.hand is None and _unnamed_cards(player) > 0


def played_from_hand(fight: Fight, end: Position, seat: int) -> list[str]:
    """The cards in one hand that a line needs by name."""
    pairs = zip(fight.start[seat].board.items, end[seat].board.items, strict=False)
    return [fight.gear[seat].cards[then.card].name for then, now in pairs if then.place == HAND != now.place]


def lacking(
    state: State, fight: Fight, end: Position, moves: Sequence[Move], *, could_be_better: bool
) -> tuple[str, ...]:
    """Whose hand to ask for: first those who come to harm, then those who may hold the most."""
    hurt = {move.player for move in moves if move.verb == "attack" and "prevented" not in move.words}
    hurt |= {player.name for player, side in zip(state.players, end, strict=True) if side.horde}
    survives = not any(side.horde for side in end)
    wanted = [
        player
        for seat, player in enumerate(state.players)
        if (_hand_unknown(player) and (could_be_better or (survives and draw_unknown(player))))
        or (survives and player.spent and played_from_hand(fight, end, seat))
    ]
    wanted.sort(
        key=lambda player: (player.name not in hurt, not draw_unknown(player), -_unnamed_cards(player))
    )
    return tuple(player.name for player in wanted)


def on_hands(
    box: Box, state: State, fight: Fight, end: Position, *, could_be_better: bool, survives: bool
) -> Iterator[Text]:
    if undrawn := [player.label for player in state.players if draw_unknown(player)]:
        yield say("assume.draw", who=all_of(undrawn))
    if could_be_better and (unseen := [player.label for player in state.players if _hand_unknown(player)]):
        yield say("assume.hand", who=all_of(unseen), n=len(unseen))
    for seat, player in enumerate(state.players):
        if survives and player.spent and (played := played_from_hand(fight, end, seat)):
            yield say("assume.still_held", who=player.label, cards=card_list(box, played))


def on_cards(box: Box, state: State, fight: Fight, refused: Collection[str]) -> Iterator[Text]:
    """What could make a better line than the one found."""
    yield say("assume.no_scouting")
    facts: dict[tuple[str, Fact], Text] = {}
    for player, side in zip(state.players, fight.start, strict=True):
        for item in side.board.items:
            card = box.cards[item.card]
            for fact in card.unconfirmed:
                if _could_matter(fact, item.place):
                    value = fact_value(box, card, fact)
                    facts[card.name, fact] = say(f"fact.{fact}", card=card.label, value=value)
        for entry in player.play_area:
            card = box.card[entry.card]
            if entry.prepared and "ammo" in card.pay and entry.ammo_round is None:
                yield say("assume.ammo", who=player.label, card=card.label, n=entry.ammo)
    if facts:
        yield say("assume.unconfirmed", facts=all_of(facts.values()))
    if unplayed := [
        card.label for card in _at_hand(box, state) if not is_understood(card) or card.name in refused
    ]:
        yield say("assume.left_out", cards=all_of(unplayed))
    if "rules" in state.mission.unconfirmed:
        yield say("assume.mission")


def _could_matter(fact: Fact, place: int) -> bool:
    return place == SCOUTED if fact == "retrieve" else place != READY if fact == "prepare" else True


def _at_hand(box: Box, state: State) -> list[Card]:
    names = {entry.card for player in state.players for entry in player.play_area}
    names |= {name for player in state.players for name in (*(player.hand or ()), *player.scouted)}
    return [card for card in box.cards if card.name in names]
