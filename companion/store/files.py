"""Where users' data lives, and writes that either happen whole or not at all."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from companion.core.errors import DamagedFileError, InputError, NewerFormatError, StoreError, cause_of
from companion.core.loose_toml import parse_toml
from companion.core.names import printable
from companion.core.typed_files import KeyValueError, decode, read_text, read_toml
from companion.store import say

MAX_STORED_TOML_BYTES = 8 * 1024 * 1024

_DRAFT = ".draft-"
_SECOND_TRY = "-again"
_LONGEST_WRITE_SECONDS = 600
_IN_USE_PATIENCE_SECONDS = 2.0


def home() -> Path:
    if chosen := os.environ.get("COMPANION_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("companion", appauthor=False)


def shown(path: Path) -> str:
    """The path as it may safely be put in a message."""
    return printable(str(path))


def portable(path: Path) -> str:
    """The path as it is stored: relative if it is in the data folder, which may be copied or moved.

    `home() / stored` gives it back.
    """
    folder = path.parent.resolve()
    if folder.is_relative_to(data := home().resolve()):
        return (folder.relative_to(data) / path.name).as_posix()
    return str(path.absolute())


def unused(path: Path) -> Path:
    """The path itself if nothing is there, else the first free one of name-2, name-3, ..."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(free for free in numbered if not os.path.lexists(free)) if os.path.lexists(path) else path


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's refusal to write into a StoreError that names the file."""
    try:
        yield
    except OSError as error:
        raise StoreError(say("unwritable", file=shown(path), cause=cause_of(error))) from error


def create_file(path: Path, content: bytes) -> None:
    """After a crash the new file is whole or absent. Raises StoreError if it exists or cannot be written."""

    def name(draft: Path) -> None:
        try:
            os.link(draft, path)  # the one call that cannot overwrite, even in a race
        except (OSError, AttributeError):  # the name is taken, or this disk or system has no links
            if os.path.lexists(path):
                raise StoreError(say("exists", file=shown(path))) from None
            draft.rename(path)

    _write(path, content, name)


def replace_file(path: Path, content: bytes, *, private: bool = False) -> None:
    """After a crash the file holds either its old content or the new. Raises StoreError."""
    _write(path, content, lambda draft: _once_free(lambda: draft.replace(path)), 0o600 if private else 0o666)


def delete_file(path: Path) -> None:
    with writing(path):
        _once_free(lambda: path.unlink(missing_ok=True))


def _once_free(change: Callable[[], object]) -> object:
    """Windows refuses to replace or delete a file for the moment that someone is reading it."""
    deadline = time.monotonic() + _IN_USE_PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            return change()
        except PermissionError:
            time.sleep(0.01)
    return change()


def _write(path: Path, content: bytes, name: Callable[[Path], object], mode: int = 0o666) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        clear_drafts(path.parent)
        try:
            with _drafted(path.parent, content, mode) as draft:
                name(draft)
        except FileNotFoundError:  # another process has cleared the draft away
            with _drafted(path.parent, content, mode, _SECOND_TRY) as draft:
                name(draft)
    with contextlib.suppress(OSError):  # Windows cannot sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextlib.contextmanager
def _drafted(folder: Path, content: bytes, mode: int = 0o666, mark: str = "") -> Iterator[Path]:
    """The content on disk under a hidden name, to be given its real one."""
    draft = folder / f"{_DRAFT}{os.urandom(6).hex()}{mark}"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def clear_drafts(folder: Path) -> None:
    """A killed process's drafts cannot be told from a live one's, so that one gets a safe second try."""
    first_try = _DRAFT + "[0-9a-f]" * 12
    for place in {folder, home(), *home().glob("*/")}:
        with contextlib.suppress(OSError):
            for draft in place.glob(first_try):
                draft.unlink(missing_ok=True)
            for draft in place.glob(first_try + _SECOND_TRY):
                if time.time() - draft.stat().st_mtime > _LONGEST_WRITE_SECONDS:
                    draft.unlink()


def try_writing(folder: Path) -> None:
    """Raises the OSError that keeps a small file from being written there."""
    with _drafted(folder, bytes(64 * 1024)):
        pass


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Gone afterwards. Turns a refusal to write in it into a StoreError."""
    import tempfile  # a move does not wait for it

    with writing(home()):
        try:
            place = Path(tempfile.gettempdir())
        except FileNotFoundError:  # which is all that it says when the disk is full
            try_writing(next(folder for folder in (home(), *home().absolute().parents) if folder.exists()))
            raise
    with writing(place), tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def damaged(path: Path) -> DamagedFileError:
    return DamagedFileError(say("damaged", file=shown(path)))


def unfit(path: Path, error: Exception) -> DamagedFileError:
    """For a file that people edit: what to mend in it, if the error says."""
    if isinstance(error, KeyValueError):
        error = error.in_file(path)
    if isinstance(error, InputError):
        return DamagedFileError(say("unfit", cause=error.message, folder=shown(path.parent)))
    return damaged(path)


def newer(path: Path, found: int, known: int) -> NewerFormatError:
    return NewerFormatError(say("newer", file=shown(path), found=found, known=known))


def read_bytes(path: Path, limit: int) -> bytes:
    """At most `limit` bytes from the start of the file. Raises StoreError."""
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise StoreError(say("unreadable", file=shown(path), cause=cause_of(error))) from error


def load_toml(path: Path, version: int) -> dict[str, Any]:
    """A stored TOML file without its `format` key; empty if there is no file. Raises StoreError."""
    if not os.path.lexists(path):
        return {}
    try:
        document = parse_toml(decode(read_bytes(path, MAX_STORED_TOML_BYTES)))
    except (ValueError, RecursionError) as error:
        raise damaged(path) from error
    return _without_format(document, path, version)


def load_edited_toml(path: Path, version: int) -> dict[str, Any]:
    """As `load_toml`, for a file that people also type: it is read as loosely as a mission."""
    if not os.path.lexists(path):
        return {}
    try:
        document = read_toml(path)
    except InputError as error:
        if isinstance(cause := error.__cause__, OSError):
            raise StoreError(say("unreadable", file=shown(path), cause=cause_of(cause))) from error
        raise unfit(path, error) from error
    return _without_format({"format": version, **document}, path, version)


def _without_format(document: dict[str, Any], path: Path, version: int) -> dict[str, Any]:
    found = document.pop("format", None)
    if not isinstance(found, int):
        raise damaged(path)
    if found > version:
        raise newer(path, found, version)
    return document


def typed_text(path: Path) -> str:
    """Of a file that people also type; empty if there is none. Raises InputError."""
    return read_text(path) if os.path.lexists(path) else ""


def save_toml(
    path: Path, version: int, document: Mapping[str, Any], aliases: Mapping[str, str] | None = None
) -> None:
    """Keeps the comments in the file, which the caller has just read. Raises CompanionError."""
    from companion.store.toml_editing import edited  # only a change waits for tomlkit

    text = edited(typed_text(path), {"format": version, **document}, aliases=aliases)
    replace_file(path, text.encode(errors="replace"))
