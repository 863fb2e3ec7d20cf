"""The keys, which come from the seat's actions."""

from companion.seat.epics.picks import EPISODE_KEYS
from companion.tui.screens.game import GameScreen
from companion.tui.widgets.key_bar import Key

__all__ = ["EPISODE_KEYS", "game_keys"]


def game_keys(screen: GameScreen) -> list[Key]:
    return list(screen.game_keys())
