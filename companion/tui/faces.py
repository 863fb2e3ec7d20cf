"""Each game's look: a package `companion.tui.<game>` with `screen.Screen` and `setup.Form`."""

from companion.games import game_part
from companion.table import Table
from companion.tui.screens.game import GameScreen


def game_screen(table: Table) -> GameScreen:
    screen: GameScreen = game_part(table.game.id, "screen", layer="tui").Screen(table)
    return screen
