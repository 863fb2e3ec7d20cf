"""What a player can do now, as the referee sees it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from companion.core.errors import InputError
from companion.core.text import Joined, Text
from companion.core.verdict import Kind, UnclearError, Verdict
from companion.virus.cards import Box, Card
from companion.virus.guidance import draw_pile
from companion.virus.language.moves import Move
from companion.virus.language.reader import LineReader, MisreadError
from companion.virus.referee import judge, may_be_offered
from companion.virus.setup import starting_deck
from companion.virus.shortlist import likeliest_cards
from companion.virus.state import SLOTS, Player, State
from companion.virus.wording import move_in_words, try_lines


class OpenMove(NamedTuple):
    move: Move
    verdict: Verdict[State]


def card_moves(box: Box, state: State, player: Player, card: Card) -> Iterator[Move]:
    """What might be done with one card, the natural next step first."""
    entries = [entry for entry in player.play_area if entry.card == card.name]

    def move(verb: str) -> Move:
        return Move(verb, player.name, cards=(card.name,))

    if card.name in player.scouted:
        yield move("retrieve")
    if any(not entry.prepared for entry in entries):
        yield move("prepare")
    if card.type == "event" or any(entry.prepared for entry in entries):
        acting = move("play" if card.type == "event" else "use")
        empty = card.reloadable and not any(entry.ammo for entry in entries)
        yield from [move("load")] * empty
        yield acting
        if card.traits.helps_others:
            for other in state.players:
                if other is not player and (other.wounds if card.traits.heals else other.attacking):
                    yield acting._replace(at=(other.name,))
        if card.reloadable and not empty:
            yield move("load")
    deck = starting_deck(box, player.name, state.mission) + player.gained
    if card.type != "event" and card.name in (deck if player.hand is None else player.hand):
        yield move("play")


def _candidates(box: Box, state: State, player: Player) -> Iterator[Move]:
    if draw_pile(box, state, player).due == "now":
        yield Move("reshuffle", player.name)
    for entry in player.play_area:
        if entry.prepared and any(map(box.card[entry.card].is_a, player.over_limit(box))):
            yield Move("destroy", player.name, cards=(entry.card,))
    if "reward" in player.pending:
        yield from (Move("save", player.name), Move("reward", player.name))
    near = {*player.scouted, *(entry.card for entry in player.play_area)}
    near |= set(
        starting_deck(box, player.name, state.mission) + player.gained if player.hand is None else player.hand
    )
    for card in likeliest_cards(box, state, player):
        if card.name in near and (
            card.reacts_to is None or card.name in player.pending or card.name not in _upright(player)
        ):
            yield from card_moves(box, state, player, card)
    yield Move("scout", player.name)
    if player.attacking:
        free = next(slot for slot in SLOTS if slot not in player.wounds or slot == "brain")
        yield Move("attack", player.name, words=(free,))
    yield Move("round")


def _upright(player: Player) -> list[str]:
    return [entry.card for entry in player.play_area if entry.prepared]


def open_moves(box: Box, state: State, player: Player) -> list[OpenMove]:
    """The moves that the referee allows, among those with cards that the player is known to have."""
    return [option for move in _candidates(box, state, player) for option in allowed_forms(box, state, move)]


def allowed_forms(box: Box, state: State, move: Move) -> Iterator[OpenMove]:
    """The move if it is allowed; where it needs a choice, each way to choose."""
    verdict = judge(box, state, move)
    if verdict.kind.allowed:
        yield OpenMove(move, verdict)
    elif verdict.kind is Kind.ERROR:
        for offer in verdict.offers:
            if (verdict := judge(box, state, offer.move)).kind.allowed:
                yield OpenMove(offer.move, verdict)


def unclear(box: Box, state: State, error: MisreadError) -> UnclearError:
    """The error with the nearest valid lines, of which none that the referee would refuse is offered."""

    def allowed(lines: list[str]) -> list[Move]:
        moves = []
        for line in lines:
            with suppress(InputError):  # an example may name someone who is not playing
                moves.append(LineReader(box, state).read(line))
        return [move for move in moves if may_be_offered(box, state, move)]

    moves = allowed(error.meant) or allowed(error.spare)[:1]
    lines = [move.line for move in moves] or error.meant
    hint = try_lines(box, state, lines)
    offers = (move.offered(move_in_words(box, state, move)) for move in moves)
    return UnclearError(Joined([error.message, hint]), offers)


def describe_move(box: Box, state: State, move: Move) -> Text:
    """A move in a few words, without its player."""
    return move_in_words(box, state, move, with_player=False)
