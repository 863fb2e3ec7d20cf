"""Two people's corrections to one game's content, as one."""

from collections.abc import Mapping
from typing import Any

from companion.core.names import fold


def merged_corrections(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Each table of the first, and those of the second whose subject it lacks."""
    merged = {kind: dict(tables) for kind, tables in first.items()}
    for kind, tables in second.items():
        known = set(map(fold, first.get(kind, ())))
        merged[kind] = merged.get(kind, {}) | {
            name: table for name, table in tables.items() if fold(name) not in known
        }
    return merged
