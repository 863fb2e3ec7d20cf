"""Reads the shipped data unchecked: the tests check it against `schema`, so no question waits on pydantic."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli

from companion.core.text import Catalog

FOLDER = Path(__file__).parent

say = Catalog(__file__)


def read(name: str) -> dict[str, Any]:
    """`name` is the file's path in this package, without `.toml`."""
    return tomli.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def contents() -> dict[str, dict[str, Any]]:
    """Each `rules/<game>.toml` by its game, in the order in which the games are listed."""
    found = {path.stem: read(f"rules/{path.stem}") for path in FOLDER.glob("rules/*.toml")}
    return dict(sorted(found.items(), key=lambda pair: (pair[1]["place"], pair[0])))
