"""TOML files as people type and save them, checked against a model, with errors that name the fix."""

import codecs
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from companion.core import say
from companion.core.errors import InputError
from companion.core.names import printable

if TYPE_CHECKING:
    from pydantic import BaseModel

MAX_FILE_BYTES = 256 * 1024

M = TypeVar("M", bound="BaseModel")


def decode(raw: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM; failing that, the Windows code page for Hungarian."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1250", errors="replace")


def read_toml(path: Path) -> dict[str, Any]:
    """Raises InputError, naming the file, if it is unreadable, too large or not TOML."""
    name = printable(path.name)
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(say("file.unreadable", file=name, cause=error.strerror)) from error
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(say("file.too_large", file=name, limit=MAX_FILE_BYTES // 1024))
    try:
        return tomllib.loads(decode(raw))
    except (ValueError, RecursionError) as error:
        raise InputError(say("file.not_toml", file=name, cause=printable(str(error)))) from error


def read_model(path: Path, model: type[M]) -> M:
    """Raises InputError, naming the file and the key, if the file does not fit the model."""
    from pydantic import ValidationError  # commands that open no game start without pydantic

    try:
        return model.model_validate(read_toml(path))
    except ValidationError as error:
        first = error.errors()[0]
        key = printable(".".join(map(str, first["loc"])))
        cause = printable(first["msg"])
        raise InputError(say("file.bad_value", file=printable(path.name), key=key, cause=cause)) from error
