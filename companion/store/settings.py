"""What outlasts a game: the language, the theme, the last game, and corrections to a game's content."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES
from companion.store.files import damaged, home, load_toml, save_toml

SETTINGS_FORMAT = 1
CORRECTIONS_FORMAT = 1


class Settings(NamedTuple):
    language: str = ""
    theme: str = ""
    last_game: str = ""


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> Settings:
    """Raises StoreError if the file is damaged or newer."""
    stored = load_toml(settings_path(), SETTINGS_FORMAT)
    known = {key: stored[key] for key in Settings._fields if key in stored}
    if not all(isinstance(value, str) and "\0" not in value for value in known.values()):
        raise damaged(settings_path())
    return Settings(**known)


def update_settings(**changed: str) -> None:
    """Raises StoreError rather than write over a file that it cannot read."""
    current = load_settings()
    if (updated := current._replace(**changed)) != current:
        save_toml(settings_path(), SETTINGS_FORMAT, updated._asdict())


def preferred_language(settings: Settings) -> str:
    """The saved choice, else the locale's language, else English."""
    return next(
        (lang for name in (settings.language, _locale_name()) if (lang := name[:2].lower()) in LANGUAGES),
        DEFAULT_LANGUAGE,
    )


def _locale_name() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    import locale  # Windows sets none of the variables

    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""


def corrections_path(game_id: str) -> Path:
    return home() / f"{game_id}-corrections.toml"


def load_corrections(game_id: str) -> dict[str, Any]:
    return load_toml(corrections_path(game_id), CORRECTIONS_FORMAT)


def save_corrections(game_id: str, corrections: Mapping[str, Any]) -> None:
    save_toml(corrections_path(game_id), CORRECTIONS_FORMAT, corrections)
