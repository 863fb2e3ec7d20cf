"""Each game's look: a package `companion.tui.<game>` with `screen.Screen` and `setup.Form`."""

from companion.games import game_part
from companion.table import Table
from companion.tui.screens.game import GameScreen
from companion.tui.screens.setup_form import FACES, setup_form

__all__ = ["FACES", "game_screen", "setup_form"]


def game_screen(table: Table) -> GameScreen:
    screen: GameScreen = game_part(table.game.id, "screen", layer="tui").Screen(table)
    return screen
