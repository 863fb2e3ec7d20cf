"""What a move costs: cards from the hand, and prepared weapons or vehicles that go over their limit."""

from companion.core.text import Text
from companion.virus import say
from companion.virus.cards import Card
from companion.virus.referee.case import Case
from companion.virus.referee.owed import destroy_offers
from companion.virus.referee.whereabouts import take_from_hand
from companion.virus.state import LIMITED, Limited, Player


def pay_cards(
    case: Case, count: int, rule: str, *, unconfirmed: bool = False, unless: Text | None = None, ammo: int = 0
) -> None:
    """`unless` names what, unknown to the app, would waive the cost. Of the cards, `ammo` are loaded."""
    player = case.player
    if not count:
        return
    case.cite(rule, "virus.costs")
    if count > ammo:
        case.direct(say("cost.pay", n=count - ammo))
    at_most = player.most_in_hand
    if count > at_most and unless:
        case.assume_unentered(unless)
    elif count > at_most and not unconfirmed:
        key = "cost.never_enough" if player.hand is None else "cost.too_few"
        case.lacks_cards(count, say(key, who=player.label, n=count, have=at_most), "virus.costs", rule)
    elif player.hand is None or count > at_most:
        case.assume(say("if.cards_in_hand", n=count))
    if count <= player.most_in_hand:
        player.spent += count
        player.spent_in_doubt += count * unconfirmed


def pay_named_card(case: Case, card: Card) -> None:
    player = case.player
    case.direct(say("cost.pay_named", card=card.as_object), "virus.prepare", "virus.costs")
    if player.hand is None and not player.most_in_hand:
        case.lacks_cards(1, say("cost.never_enough", who=player.label, n=1, have=0), "virus.costs")
    if player.hand is None and player.discarded.count(card.name) >= card.copies:
        # This move does not name the card, so the record of it is a warning and no refusal.
        case.assume(say("if.back_in_hand", card=card.label), "virus.reshuffle")
        player.spent += 1
        return
    take_from_hand(case, card, "virus.prepare", named=False)
    player.discarded.append(card.name)


def limit_rules(player: Player, group: Limited) -> list[str]:
    return [f"virus.{group}-limit"] + ["virus.arm"] * (group == "weapon" and "arm" in player.wounds)


def enforce_limits(case: Case) -> None:
    """Going over a limit is allowed; the round then waits until a card is destroyed."""
    player = case.player
    before, player.must_destroy = player.must_destroy, player.over_limit(case.box)
    for group in LIMITED:
        if player.must_destroy.count(group) > before.count(group):
            case.tell(say(f"limit.{group}", n=player.limit(group)), *limit_rules(player, group))
            case.offer(destroy_offers(case.box, player, group), must_choose=True)
