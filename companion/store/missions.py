"""The folder of the user's own missions."""

import contextlib
import re
from pathlib import Path

from companion.core.names import fold
from companion.store.files import home, unused

SUFFIX = ".toml"
_WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"


def missions_folder() -> Path:
    return home() / "missions"


def mission_files() -> list[Path]:
    with contextlib.suppress(OSError):
        # A leading dot marks a write under way, or a file manager's own notes.
        return sorted(
            path
            for path in missions_folder().iterdir()
            if path.suffix.lower() == SUFFIX and not path.name.startswith(".") and path.is_file()
        )
    return []


def file_name(mission_id: str) -> str:
    """Letters, digits and dashes only, so that no id can lead out of a folder."""
    stem = re.sub(r"[^a-z0-9]+", "-", fold(mission_id))[:40].strip("-")
    if not stem or re.fullmatch(_WINDOWS_DEVICES, stem):
        stem = f"mission-{stem}".strip("-")
    return stem.upper() + SUFFIX


def new_mission_path(mission_id: str) -> Path:
    return unused(missions_folder() / file_name(mission_id))
