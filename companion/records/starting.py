"""What can follow a game: the same again, or whatever else the game's own part offers."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from companion.core.game import GameState
from companion.core.text import Text
from companion.games import game_part, has_part
from companion.records.results import gather
from companion.store.campaign import Result
from companion.store.shelf import new_game_path, remember_game
from companion.table import Table


class Sequel(NamedTuple):
    id: str
    """Such as "next" or "rematch"."""
    label: Text
    begin: Callable[[], GameState]
    """Makes the starting state, and readies the records for it. Raises CompanionError."""


def sequels(table: Table) -> list[Sequel]:
    """The likeliest first; none while the game is on. A game offers them in `records/<game>/starting.py`."""
    if not (table.state.outcome and has_part(table.game.id, "starting", layer="records")):
        return []
    return list(game_part(table.game.id, "starting", layer="records").sequels(table))


def start_game(game_id: str, start: GameState) -> Path:
    """Saves a new game, and makes it the last one used. Raises StoreError."""
    with Table.create(new_game_path(game_id), game_id, start) as table:
        remember_game(table.path, at_table=True)
        return table.path


def last_result(game_id: str) -> Result | None:
    """The latest game of this kind, finished or not, whose players a new one starts from."""
    games = (result for result in gather().results if result.game == game_id)
    return max(games, key=lambda result: result.updated, default=None)
