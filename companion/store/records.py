"""What a journal holds, and how each record is sealed so that damage shows."""

import json
import zlib
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from companion.core.changes import Change, Document

EntryKind = Literal["move", "undo", "redo"]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Header(NamedTuple):
    game: str
    created: str
    start: Document
    """The state before the first move, with its own copy of the mission or the episodes."""


class Entry(NamedTuple):
    seq: int
    kind: EntryKind
    move: int
    """The `seq` of the move that this entry makes, takes back or makes again."""
    seat: str | None
    time: str
    line: str
    verdict: str
    rules: tuple[str, ...]
    forced: bool
    message: dict[str, str]
    """By language, so that the log never needs the rules that wrote it."""
    changes: tuple[Change, ...]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Entry":
        changes = tuple(Change(tuple(path), old, new) for path, old, new in fields["changes"])
        return cls(**fields)._replace(rules=tuple(fields["rules"]), changes=changes)


def seal(content: Any) -> str:
    """JSON behind its checksum."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return f"{zlib.crc32(text.encode()):08x}{text}"


def unseal(sealed: object) -> Any:
    """Raises ValueError if the record is not as it was written."""
    if not isinstance(sealed, str) or sealed[:8] != f"{zlib.crc32(sealed[8:].encode()):08x}":
        raise ValueError("checksum mismatch")
    return json.loads(sealed[8:])
