"""Reads the shipped data unchecked: the tests check it against `schema`, so no question waits on pydantic."""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def read(name: str) -> dict[str, Any]:
    """`name` is the file's path in this package, without `.toml`."""
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
