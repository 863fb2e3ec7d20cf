"""Paying with cards from the hand: exactly if the hand was entered, else as a condition."""

from companion.core.text import Text
from companion.virus import say
from companion.virus.cards import Card
from companion.virus.referee.case import Case
from companion.virus.referee.whereabouts import take_from_hand
from companion.virus.state import HAND_SIZE


def pay_cards(
    case: Case, count: int, rule: str, *, unconfirmed: bool = False, unless: Text | None = None
) -> None:
    """`unless` names what, unknown to the app, would waive the cost."""
    player = case.player
    if not count:
        return
    case.tell(say("cost.pay", n=count), rule, "virus.costs")
    exact = player.cards_in_hand
    at_most = HAND_SIZE - (player.drawn or 0) if exact is None else exact
    if count > at_most and unless:
        case.assume(unless)
    elif count > at_most and not unconfirmed:
        key = "cost.never_enough" if exact is None else "cost.too_few"
        case.forbid(say(key, who=player.label, n=count, have=at_most), "virus.costs", rule)
    elif exact is None or count > exact:
        case.assume(say("if.cards_in_hand", n=count))
    if count <= at_most:
        player.spent += count


def pay_named_card(case: Case, card: Card) -> None:
    player = case.player
    case.tell(say("cost.pay_named", card=card.label), "virus.prepare", "virus.costs")
    if player.drawn == HAND_SIZE:
        case.forbid(say("cost.never_enough", who=player.label, n=1, have=0), "virus.costs")
    if player.hand is None and player.discarded.count(card.name) >= card.copies:
        # This move does not name the card, so the books' word on it is a warning and no refusal.
        case.assume(say("if.back_in_hand", card=card.label), "virus.reshuffle")
        return
    take_from_hand(case, card, "virus.prepare", named=False)
    player.discarded.append(card.name)
