"""Each game's look: a package `companion.tui.<game>` with `screen.Screen` and `setup.Form`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.table import Table
    from companion.tui.screens.game import GameScreen
    from companion.tui.screens.setup import SetupForm

FACES = ("virus", "epics")


def game_screen(table: "Table") -> "GameScreen":
    screen: GameScreen = import_module(f"companion.tui.{table.game.id}.screen").Screen(table)
    return screen


def setup_form(game_id: str) -> "SetupForm":
    form: SetupForm = import_module(f"companion.tui.{game_id}.setup").Form()
    return form
