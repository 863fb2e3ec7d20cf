"""What outlasts a game: the language, the theme, the last game, and corrections to a game's content."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from companion.core import say
from companion.core.names import fold
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, Joined
from companion.core.typed_files import KeyValueError, fit_keys, quoted, suggestion
from companion.store.files import home, load_edited_toml, save_toml, unfit
from companion.store.lock import locked

SETTINGS_FORMAT = 1
CORRECTIONS_FORMAT = 1
_HUNGARIAN_KEYS = {"nyelv": "language", "téma": "theme"}
_LANGUAGE_NAMES = {"magyar": "hu", "angol": "en"}


class Settings(NamedTuple):
    language: str = ""
    theme: str = ""
    last_game: str = ""
    """Relative to the data folder if it lies there."""
    last_game_outside: str = ""
    """Set if it does not. A file without it may name one of its own games by an absolute path."""
    table_game: str = ""
    """The last game that was started, or opened on a screen: the one that phones follow."""
    tips: str = ""
    """Set if advice is to stay on the dashboard."""


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> Settings:
    """Raises StoreError if the file is damaged or newer."""
    stored = load_edited_toml(settings_path(), SETTINGS_FORMAT)
    try:
        typed = fit_keys(stored, {key: key for key in Settings._fields} | _HUNGARIAN_KEYS)
        return Settings(**{key: _setting(key, value) for key, value in typed.items()})
    except KeyValueError as error:
        raise unfit(settings_path(), error) from error


def _setting(key: str, value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise KeyValueError((key,), say("file.not_text"))
    if key == "language" and value.strip():
        if language := _language_of(value):
            return language
        unknown = say("file.unknown_word", value=quoted(value))
        raise KeyValueError((key,), Joined([unknown, suggestion(value, LANGUAGES)]))
    if key == "theme":
        return "-".join(fold(value).split())
    return value if key in ("last_game", "table_game") else value.strip()


def update_settings(**changed: str) -> None:
    """Raises StoreError rather than write over a file that it cannot read."""
    if (current := load_settings())._replace(**changed) == current:
        return
    with locked(settings_path()):
        updated = load_settings()._replace(**changed)
        save_toml(settings_path(), SETTINGS_FORMAT, updated._asdict(), _HUNGARIAN_KEYS)


def preferred_language(settings: Settings) -> str:
    """The saved choice, else the first of the locale's languages that the app speaks, else English."""
    return next(filter(None, map(_language_of, [settings.language, *_locale_names()])), DEFAULT_LANGUAGE)


def _language_of(name: str) -> str | None:
    """Reads "hu", "hu_HU.UTF-8", "Hungarian_Hungary" and "magyar" alike."""
    name = fold(name)
    return name[:2] if name[:2] in LANGUAGES else _LANGUAGE_NAMES.get(name)


def _locale_names() -> list[str]:
    wanted = os.environ.get("LANGUAGE", "").split(":")
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return [*wanted, name]
    import locale  # Windows sets none of the variables

    try:
        return [*wanted, locale.getlocale()[0] or ""]
    except ValueError:
        return wanted


def corrections_path(game_id: str) -> Path:
    return home() / f"{game_id}-corrections.toml"


def load_corrections(game_id: str) -> dict[str, Any]:
    return load_edited_toml(corrections_path(game_id), CORRECTIONS_FORMAT)


def save_corrections(game_id: str, corrections: Mapping[str, Any]) -> None:
    save_toml(corrections_path(game_id), CORRECTIONS_FORMAT, corrections)


def merged_corrections(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Each table of the first, and those of the second whose subject it lacks."""
    merged = {kind: dict(tables) for kind, tables in first.items()}
    for kind, tables in second.items():
        known = set(map(fold, first.get(kind, ())))
        merged[kind] = merged.get(kind, {}) | {
            name: table for name, table in tables.items() if fold(name) not in known
        }
    return merged
