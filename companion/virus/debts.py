"""The prepared weapons and vehicles that are over the limit, by the cards as they now read."""

from companion.virus.cards import Box
from companion.virus.state import Limited, Player

LIMITED: tuple[Limited, ...] = ("weapon", "vehicle")


def limit(player: Player, group: Limited) -> int:
    return 2 if group == "weapon" and "arm" not in player.wounds else 1


def debts(box: Box, player: Player) -> list[Limited]:
    """One entry for each card that must be destroyed. It follows a correction to a card's type."""
    owed: list[Limited] = []
    for group in LIMITED:
        prepared = sum(entry.prepared and box.card[entry.card].is_a(group) for entry in player.play_area)
        over = prepared - limit(player, group) - player.tolerated.count(group)
        from_before = min(player.owed_before_healing, prepared - 1) if group == "weapon" else 0
        owed += [group] * max(over, from_before)
    return owed
