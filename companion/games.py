"""The games that can be played, and the one place where their parts are found by name.

A game is its own folders: `companion/<game>/` for its rules, and `<game>` in each layer that shows it.
"""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from companion.core.game import Game

GAMES = ("virus", "epics")

_roots = dict.fromkeys(GAMES, "companion")


def register(game_id: str, root: str) -> None:
    """Adds a game whose folders lie in the package `root` as the shipped games' do in `companion`."""
    _roots[game_id] = root


def unregister(game_id: str) -> None:
    del _roots[game_id]


def game_ids() -> tuple[str, ...]:
    return tuple(_roots)


def _module_name(game_id: str, part: str, layer: str) -> str:
    return ".".join(filter(None, (_roots[game_id], layer, game_id, part)))


def game_part(game_id: str, part: str = "", *, layer: str = "") -> ModuleType:
    """The module `companion.<layer>.<game>.<part>`. Only the game that is asked for is imported."""
    return import_module(_module_name(game_id, part, layer))


def has_part(game_id: str, part: str = "", *, layer: str = "") -> bool:
    try:
        return find_spec(_module_name(game_id, part, layer)) is not None
    except ModuleNotFoundError:  # not even its package
        return False


def load_game(game_id: str, corrections: Mapping[str, Any]) -> "Game[Any]":
    """Raises ValueError if the corrections do not fit the game's content."""
    game: Game[Any] = game_part(game_id, "game").Rules(corrections)
    return game
