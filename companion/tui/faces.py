"""Each game's look: a package `companion.tui.<game>` with `screen.Screen` and `setup.Form`."""

from companion.games import GAMES, game_ids, game_part, has_part
from companion.table import Table
from companion.tui.screens.game import GameScreen
from companion.tui.screens.setup_form import SetupForm

FACES = GAMES


def faces() -> list[str]:
    """The games that the dashboard can set up."""
    return [game_id for game_id in game_ids() if has_part(game_id, "setup", layer="tui")]


def game_screen(table: Table) -> GameScreen:
    screen: GameScreen = game_part(table.game.id, "screen", layer="tui").Screen(table)
    return screen


def setup_form(game_id: str) -> SetupForm:
    form: SetupForm = game_part(game_id, "setup", layer="tui").Form()
    return form
