"""The limits on prepared weapons and vehicles. Going over is allowed; the round then waits for the cure."""

from companion.core.verdict import Offer
from companion.virus import say
from companion.virus.language.moves import Move
from companion.virus.referee.case import Case
from companion.virus.state import Limited, Player

LIMITED: tuple[Limited, ...] = ("weapon", "vehicle")


def limit(player: Player, group: Limited) -> int:
    return 2 if group == "weapon" and "arm" not in player.wounds else 1


def limit_rules(player: Player, group: Limited) -> list[str]:
    return [f"virus.{group}-limit"] + ["virus.arm"] * (group == "weapon" and "arm" in player.wounds)


def destroy_offers(case: Case, player: Player, group: Limited) -> list[Offer]:
    cards = [case.box.card[entry.card] for entry in player.play_area if entry.prepared]
    return [
        Move("destroy", player.name, cards=(card.name,)).offered(card.label)
        for card in cards
        if card.is_a(group)
    ]


def enforce_limits(case: Case) -> None:
    """A debt stays when the arm is healed, since the card was to be destroyed at once."""
    player = case.player
    for group in LIMITED:
        newly_over = len(case.prepared(group)) - limit(player, group) - player.must_destroy.count(group)
        if newly_over > 0:
            player.must_destroy += [group] * newly_over
            case.tell(say(f"limit.{group}", n=limit(player, group)), *limit_rules(player, group))
            case.offer(destroy_offers(case, player, group), must_choose=True)
