"""The limits on prepared weapons and vehicles. Going over is allowed; the round then waits for the cure."""

from companion.core.verdict import Offer
from companion.virus import say
from companion.virus.debts import LIMITED, debts, limit
from companion.virus.language.moves import Move
from companion.virus.referee.case import Case
from companion.virus.state import Limited, Player


def limit_rules(player: Player, group: Limited) -> list[str]:
    return [f"virus.{group}-limit"] + ["virus.arm"] * (group == "weapon" and "arm" in player.wounds)


def destroy_offers(case: Case, player: Player, group: Limited) -> list[Offer]:
    cards = [case.box.card[entry.card] for entry in player.play_area if entry.prepared]
    return [
        Move("destroy", player.name, cards=(card.name,)).offered(say("label.destroy-named", card=card.label))
        for card in cards
        if card.is_a(group)
    ]


def enforce_limits(case: Case) -> None:
    player = case.player
    before, player.must_destroy = player.must_destroy, debts(case.box, player)
    for group in LIMITED:
        if player.must_destroy.count(group) > before.count(group):
            case.tell(say(f"limit.{group}", n=limit(player, group)), *limit_rules(player, group))
            case.offer(destroy_offers(case, player, group), must_choose=True)
