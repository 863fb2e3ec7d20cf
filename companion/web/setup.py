"""Setting a game up on a phone. Each game has a module `web/<game>/setup.py` with a class `Form`."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from companion.core.game import GameState
from companion.core.text import Text
from companion.games import game_ids, game_part, has_part
from companion.records.results import game_name

Fields = Mapping[str, Sequence[str]]
"""A form's values by name, as a browser would submit them."""


class SetupForm(Protocol):
    """The template `setup.html` beside it draws it."""

    game: str

    def fill(self, fields: Fields, pressed: str) -> None:
        """Takes only what it offered; `pressed` is one of its own buttons, if any."""

    def starting_state(self) -> GameState:
        """Raises InputError."""


def startable_games() -> dict[str, Text]:
    return {game: game_name(game) for game in game_ids() if has_part(game, "setup", layer="web")}


def new_form(game_id: str) -> SetupForm:
    form: SetupForm = game_part(game_id, "setup", layer="web").Form()
    return form
