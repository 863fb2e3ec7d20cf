"""The answer in words, each part giving away a little more."""

from collections.abc import Mapping, Sequence

from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.virus.cards import Box
from companion.virus.effects import BLOWS
from companion.virus.language.moves import Move
from companion.virus.solver.wording import say
from companion.virus.solver.wording.doubts import draw_unknown, played_from_hand
from companion.virus.state import State
from companion.virus.wording import card_list

_SPELLED_OUT = 6


def _count(number: int) -> Text | int:
    return say(f"count.{number}") if number <= _SPELLED_OUT else number


def yes(state: State, wounds: int, *, fewest: bool) -> Text:
    unsure = any(map(draw_unknown, state.players))
    if not any(player.attacking for player in state.players):
        return say("headline.none_entered" if unsure else "headline.calm")
    if wounds:
        answer = say("headline.wounds" if fewest else "headline.at_most", count=_count(wounds), n=wounds)
    else:
        answer = say("headline.unhurt")
    return say("headline.so_far", answer=answer) if unsure else answer


def no(state: State, short: Mapping[str, int], *, sure: bool) -> Text:
    if not short:
        return say("headline.no" if sure else "headline.not_yet")
    gaps = all_of(
        say("short", who=state.player(name).label, count=_count(n), n=n) for name, n in short.items()
    )
    return say("headline.short" if sure else "headline.short_so_far", gaps=gaps)


def hint(box: Box, state: State, moves: Sequence[Move]) -> Text:
    """Points at the card that is easiest to overlook, and at who helps whom."""
    if not moves:
        return say("hint.calm")
    with_cards = [move for move in moves if move.cards and move.verb != "destroy"]
    if not with_cards:
        return say("hint.reaction" if any(move.verb in BLOWS for move in moves) else "hint.no_card")

    def obviousness(move: Move) -> int:
        card = box.card[move.cards[-1]]
        if move.verb in ("retrieve", "load") or (len(move.cards) > 1 and not card.saved_as):
            return 0
        return 4 if card.saved_as else 1 if card.reacts_to else 2 if move.verb == "prepare" else 3

    def label(name: str | None) -> str:
        return state.player(name or "").label

    key = min(with_cards, key=obviousness)
    card = box.card[key.cards[-1]].label
    solo = len(state.players) == 1
    look = say("hint.card", card=card) if solo else say("hint.whose_card", who=label(key.player), card=card)
    helps = [say("hint.help", who=label(move.player), other=label(move.at[0])) for move in moves if move.at]
    return Joined([look, *helps[:1]])


def cards_to_keep(box: Box, before: State, after: State) -> list[Text]:
    """For each player who both pays with cards and plays some."""
    return [
        say("keep", who=then.label, cards=card_list(box, played))
        for then, now in zip(before.players, after.players, strict=True)
        if now.spent > then.spent and (played := played_from_hand(then, now))
    ]
