"""The folder of saved games."""

import contextlib
from datetime import datetime
from pathlib import Path, PureWindowsPath

from companion.core.errors import DamagedFileError, StoreError
from companion.store.files import delete_file, home, load_toml, portable, replace_file, unused
from companion.store.lock import locked
from companion.store.settings import Settings, load_settings, update_settings

SUFFIX = ".sqlite"
ELSEWHERE = "games-elsewhere.toml"
ELSEWHERE_FORMAT = 1


def games_folder() -> Path:
    return home() / "games"


def new_game_path(game_id: str) -> Path:
    return unused(games_folder() / f"{game_id}-{datetime.now():%Y-%m-%d-%H%M%S}{SUFFIX}")


def saved_games(settings: Settings) -> list[Path]:
    """The last game used, wherever it lies, then the folder's games from the latest played."""
    played: dict[Path, float] = {}
    with contextlib.suppress(OSError):
        for path in games_folder().absolute().glob(f"*{SUFFIX}"):
            with contextlib.suppress(OSError):
                played[path] = path.stat().st_mtime
    with contextlib.suppress(OSError):
        if settings.last_game and (last := _last_game(settings)).is_file():
            played[last] = float("inf")
    return sorted(played, key=played.__getitem__, reverse=True)


def _last_game(settings: Settings) -> Path:
    """In a copy of the data folder it is the copy's own game, never the original's."""
    stored = PureWindowsPath(settings.last_game)  # which parts a path of either kind
    if not settings.last_game_outside and stored.parent.name == games_folder().name:
        own = games_folder().absolute() / stored.name
        if own.is_file():
            return own
    return home().absolute() / settings.last_game


def remember_game(path: Path, *, at_table: bool = False) -> StoreError | None:
    """Makes it the default game, or returns why it could not. Play goes on without that.

    With `at_table`, the phones move to it too.
    """
    stored = portable(path)
    outside = Path(stored).is_absolute()
    followed = {"table_game": stored} if at_table else {}
    try:
        if path.parent.resolve() != games_folder().resolve():
            _add_game_elsewhere(stored)
        if (settings := load_settings()).last_game_outside:  # version 1.0 kept no list
            _add_game_elsewhere(settings.last_game)
        update_settings(last_game=stored, last_game_outside="yes" * outside, **followed)
    except StoreError as error:
        return error
    return None


def _elsewhere_path() -> Path:
    return home() / ELSEWHERE


def _listed_elsewhere() -> list[str]:
    """Only a help in finding games, so a list that is damaged is begun again."""
    with contextlib.suppress(DamagedFileError):
        if isinstance(listed := load_toml(_elsewhere_path(), ELSEWHERE_FORMAT).get("games"), list):
            return [stored for stored in listed if isinstance(stored, str) and "\0" not in stored]
    return []


def games_elsewhere() -> list[Path]:
    """Every game that was ever played outside the folder. Some may be gone."""
    with contextlib.suppress(StoreError):
        return [home().absolute() / stored for stored in _listed_elsewhere()]
    return []


def _add_game_elsewhere(stored: str) -> None:
    if stored not in _listed_elsewhere():
        import tomli_w

        with locked(_elsewhere_path()):
            listed = {"format": ELSEWHERE_FORMAT, "games": [*_listed_elsewhere(), stored]}
            replace_file(_elsewhere_path(), tomli_w.dumps(listed).encode(errors="replace"))


def table_game() -> Path | None:
    with contextlib.suppress(StoreError):
        if stored := load_settings().table_game:
            return home().absolute() / stored
    return None


def delete_game(path: Path) -> None:
    delete_file(path)
    # Left behind, it would be played back into the next game of this name.
    delete_file(path.with_name(f"{path.name}-journal"))
