"""The games that can be played. Each is a package whose `game.Rules` is a `core.game.Game`."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from companion.core.game import Game

GAMES = ("virus", "epics")


def load_game(game_id: str, corrections: Mapping[str, Any]) -> "Game[Any]":
    """Imports only the game asked for. Raises ValueError if the corrections do not fit its content."""
    game: Game[Any] = import_module(f"companion.{game_id}.game").Rules(corrections)
    return game
