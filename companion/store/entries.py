"""What a journal holds, and how each record is sealed so that damage shows."""

import json
import zlib
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from companion.core.changes import Change, Document

EntryKind = Literal["move", "undo", "redo", "strike", "rename", "note"]

_LARGE_RECORD = 10_000


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def digest(content: object) -> str:
    """An id for a JSON value."""
    import hashlib  # a move does not wait for it

    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


class Header(NamedTuple):
    game: str
    created: str
    start: Document
    """The state before the first move, with its own copy of the mission or the episodes."""
    casual: bool = False
    """Whether it counts in no campaign."""
    campaign: str = ""
    """The one that it was started for, where its players alone might not tell."""

    @property
    def id(self) -> str:
        """The same for every copy of the game."""
        return digest([self.game, self.created, self.start])


class Revision(NamedTuple):
    """What a strike made of one move."""

    move: int
    old: tuple[Change, ...]
    new: tuple[Change, ...] | None
    """None if the move is struck."""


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
    typed: dict[str, Any] | None = None
    """The fields of the typed move; of a strike, those of the move that it puts in. None in format 1."""
    place: int | None = None
    """Of a strike: the `seq` of the first move that ever stood where it strikes."""
    revisions: tuple[Revision, ...] = ()
    """Of a strike: the moves that it takes out, puts in, or gives another effect."""
    receipt: str | None = None
    """The id of the message that asked for it."""

    @property
    def struck(self) -> list[int]:
        return [revision.move for revision in self.revisions if revision.new is None]

    def as_json(self) -> dict[str, Any]:
        optional = Entry._field_defaults
        return {key: value for key, value in self._asdict().items() if value or key not in optional}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Entry":
        revisions = tuple(
            Revision(move, _changes(old), None if new is None else _changes(new))
            for move, old, new in fields.get("revisions", ())
        )
        entry = cls(**fields)
        return entry._replace(rules=tuple(entry.rules), changes=_changes(entry.changes), revisions=revisions)


def _changes(listed: Any) -> tuple[Change, ...]:
    return tuple(Change(tuple(path), old, new) for path, old, new in listed)


def seal(content: Any) -> str:
    """JSON behind its checksum."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return f"{zlib.crc32(text.encode()):08x}{text}"


def unseal(sealed: object) -> Any:
    """Raises ValueError if the record is not as it was written."""
    if not isinstance(sealed, str) or sealed[:8] != f"{zlib.crc32(sealed[8:].encode()):08x}":
        raise ValueError("checksum mismatch")
    return json.loads(sealed[8:])


def entry_in(record: object) -> Entry:
    """Raises ValueError. The strike of an old move is large, and is read once for all the phones."""
    is_large = isinstance(record, str) and len(record) > _LARGE_RECORD
    return _shared_entry(record) if is_large else Entry.from_json(unseal(record))


@lru_cache(maxsize=12)
def _shared_entry(record: object) -> Entry:
    return Entry.from_json(unseal(record))
