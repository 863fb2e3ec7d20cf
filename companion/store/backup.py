"""A backup's zip: files by their names inside the data folder, and a manifest that vouches for each."""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import StoreError
from companion.core.names import printable
from companion.store import say
from companion.store.entries import now
from companion.store.files import create_file, home, newer, read_bytes, shown
from companion.store.saved_games import ELSEWHERE

BACKUP_FORMAT = 2
MAX_BACKUP_BYTES = 256 * 1024 * 1024
"""Of the zip, and of all that it holds."""
MAX_BACKUP_FILES = 10_000
SET_ASIDE = "set-aside"
"""The folder for what cannot take its own place: a damaged file, or another version of one."""

_MANIFEST = "manifest.json"
_MAX_MANIFEST_BYTES = 4 * 1024 * 1024
_FOLDERS = ("games", "missions", "episodes", "exports", SET_ASIDE)
_SUFFIXES = (".sqlite", ".toml", ".txt", ".csv")
_LOCAL = ("link.toml", ELSEWHERE)
_ADDED_BY_MACOS = re.compile(r"^__MACOSX/|(^|/)\.DS_Store$")  # when it zips the files again
_LONGEST_STEM = 60
_UNPORTABLE = re.compile(
    r"""[<>:"/\\|?*~\ufffd]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))""", re.IGNORECASE
)


def portable_name(name: str) -> str:
    """The name as every system can hold it."""
    stem, _, suffix = _UNPORTABLE.sub("_", printable(name)).rpartition(".")
    return f"{stem[:_LONGEST_STEM].strip()}.{suffix.lower()}"


def _belongs(name: str) -> bool:
    folder, slash, file = name.rpartition("/")
    in_place = folder in _FOLDERS if slash else file.casefold() not in _LOCAL
    stem = file.rpartition(".")[0]
    safe = printable(file) == file and not _UNPORTABLE.search(file) and 0 < len(stem.encode()) <= 245
    return in_place and safe and file.endswith(_SUFFIXES)


def stored_files() -> list[Path]:
    """What a backup takes from the data folder: not locks, drafts, other backups or what is local."""
    found = [path for folder in ("", *_FOLDERS) for path in sorted((home().absolute() / folder).glob("*"))]
    return [
        path
        for path in found
        if path.suffix.lower() in _SUFFIXES
        and not path.name.startswith(".")
        and not (path.parent == home().absolute() and path.name.casefold() in _LOCAL)
        and path.is_file()
    ]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _too_large(path: Path) -> StoreError:
    limits = {"size": MAX_BACKUP_BYTES // 2**20, "files": MAX_BACKUP_FILES}
    return StoreError(say("backup.too_large", file=shown(path), **limits))


def write_backup(path: Path, files: Mapping[str, bytes]) -> None:
    """Whole or not at all, and never over a file. Raises StoreError."""
    digests = {name: _digest(content) for name, content in files.items()}
    manifest = json.dumps({"format": BACKUP_FORMAT, "created": now(), "files": digests}, indent=1).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {_MANIFEST: manifest, **files}.items():
            archive.writestr(name, content)
    unpacked = len(manifest) + sum(map(len, files.values()))
    if len(files) >= MAX_BACKUP_FILES or max(packed.tell(), unpacked) > MAX_BACKUP_BYTES:
        raise _too_large(path)
    create_file(path, packed.getvalue())


class Backup(NamedTuple):
    created: datetime
    files: dict[str, bytes]


def read_backup(path: Path) -> Backup:
    """Raises StoreError unless every file is there, as it was written, under a name that is safe to use."""
    read_bytes(path, 0)  # names the cause if it cannot be opened
    if path.stat().st_size > MAX_BACKUP_BYTES:
        raise _too_large(path)
    try:
        with zipfile.ZipFile(path) as archive:
            return _unpacked(archive, path)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError) as error:
        raise StoreError(say("backup.damaged", file=shown(path))) from error


def _unpacked(archive: zipfile.ZipFile, path: Path) -> Backup:
    members = [
        member
        for member in archive.infolist()
        if member.filename.removesuffix("/") not in _FOLDERS and not _ADDED_BY_MACOS.search(member.filename)
    ]
    if len(members) > MAX_BACKUP_FILES or sum(member.file_size for member in members) > MAX_BACKUP_BYTES:
        raise _too_large(path)
    by_name = {member.filename: member for member in members}
    if _MANIFEST not in by_name:
        raise StoreError(say("backup.not_one", file=shown(path)))
    manifest = json.loads(_content(archive, by_name.pop(_MANIFEST), _MAX_MANIFEST_BYTES))
    if not (isinstance(manifest, dict) and isinstance(manifest.get("format"), int)):
        raise StoreError(say("backup.not_one", file=shown(path)))
    if manifest["format"] > BACKUP_FORMAT:
        raise newer(path, manifest["format"], BACKUP_FORMAT)
    if stray := next((name for name in by_name if not _belongs(name)), None):
        raise StoreError(say("backup.stray", file=shown(path), name=printable(stray[:80])))
    files = {name: _content(archive, member, MAX_BACKUP_BYTES) for name, member in by_name.items()}
    if len(files) + 1 != len(members) or manifest.get("files") != {
        name: _digest(files[name]) for name in files
    }:
        raise ValueError("not what the manifest lists")
    return Backup(datetime.fromisoformat(str(manifest.get("created"))), files)


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo, limit: int) -> bytes:
    """Only deflate is unpacked in bounded steps, and only when the read has a size."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.file_size > limit:
        raise ValueError("not packed as a backup is")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
