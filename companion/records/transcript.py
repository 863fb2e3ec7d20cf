"""A whole game as readable text, and back. Nothing is judged again on the way."""

import contextlib
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion.core import say as file_text
from companion.core.errors import InputError
from companion.core.names import printable
from companion.core.text import LANGUAGES
from companion.core.typed_files import read_text
from companion.records import say
from companion.records.import_checks import ImportCheck
from companion.store.entries import Entry, Header
from companion.store.journal import create_journal
from companion.store.saved_games import new_game_path
from companion.table import Table

TRANSCRIPT_FORMAT = 3
MAX_TRANSCRIPT_BYTES = 256 * 1024 * 1024
_FIRST_LINE = re.compile(r"companion game, format (\d{1,9})", re.IGNORECASE)
_ENTRY = re.compile(r"(\d{1,9}) (move|undo|redo|strike|rename|note)")
_TOLD_IN_WORDS = ("seq", "kind", "line", "message")
_CODE_PAGES = ("cp437", "cp850", "cp852", "cp1250", "cp1252", "latin-1", "mac-roman")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def export_game(table: Table, lang: str) -> str:
    """Raises StoreError."""
    with table.journal.transaction():
        table.refresh()
        entries = table.journal.entries()
    header = table.journal.header
    lines = [
        f"game: {header.game}",
        f"created: {header.created}",
        *(["casual: yes"] if header.casual else []),
        *([f"campaign: {header.campaign}"] if header.campaign else []),
        f"start: {_json(header.start)}",
        *(line for entry in entries for line in _entry_lines(entry)),
        "",
        f"end: {len(entries)}",
    ]
    heading = [
        f"companion game, format {TRANSCRIPT_FORMAT}",
        f"# {table.game.title(table.state).render(lang)}",
        # In ASCII, which every code page leaves alone.
        f"letters: {json.dumps(''.join(sorted(_letters(lines))))}",
    ]
    return "\n".join([*heading, *lines]) + "\n"


def _letters(lines: list[str]) -> set[str]:
    return {char for char in set(unicodedata.normalize("NFC", "".join(lines))) if not char.isascii()}


def _entry_lines(entry: Entry) -> Iterator[str]:
    yield ""
    yield f"{entry.seq} {entry.kind}: {entry.line}"
    for lang, message in entry.message.items():
        yield from (f"  {lang}: {line}" for line in message.split("\n"))
    rest = {key: value for key, value in entry.as_json().items() if key not in _TOLD_IN_WORDS}
    yield f"  record: {_json(rest)}"


def read_transcript(path: Path) -> tuple[Header, list[Entry]]:
    """Raises InputError, naming the file and the line, unless the whole game is there and sound."""
    file = printable(path.name)
    lines = [
        (number, line.lstrip())
        for number, line in enumerate(read_text(path, MAX_TRANSCRIPT_BYTES).split("\n"), 1)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    version = _FIRST_LINE.fullmatch(lines[0][1].strip()) if lines else None
    if not version:
        raise InputError(say("transcript.not_one", file=file))
    if (found := int(version[1])) > TRANSCRIPT_FORMAT:
        raise InputError(say("check.newer", file=file, found=found, known=TRANSCRIPT_FORMAT))
    if not lines[-1][1].startswith("end:"):
        raise InputError(say("transcript.cut_off", file=file))
    if _mangled([line for _, line in lines]):
        raise InputError(file_text("file.mangled", file=file))
    reader = _Reader()
    for number, line in lines[1:]:
        label, _, value = line.partition(":")
        try:
            reader.take(label, value.removeprefix(" "))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(say("transcript.bad_line", file=file, line=number)) from error
    assert reader.check  # `end` was taken
    return reader.check.header, reader.check.entries


def _mangled(lines: list[str]) -> bool:
    """Whether the text has been through another code page, as in a Windows pipe."""
    label, _, listed = lines[1].partition(":")
    if label == "letters":
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            return not set(json.loads(listed)) <= _letters(lines[2:])
    # Format 1 lists no letters, but every entry is also told in Hungarian.
    lost = re.compile(r"\ufffd|\w\?+\w")
    telling = [line for line in lines if not line.isascii() or lost.search(line)][:100]
    return sum(bool(lost.search(line)) or _was_utf8(line) for line in telling) * 2 > len(telling)


def _was_utf8(line: str) -> bool:
    for code_page in _CODE_PAGES:
        with contextlib.suppress(UnicodeError):
            return bool(line.encode(code_page).decode())
    return False


class _Reader:
    def __init__(self) -> None:
        self.check: ImportCheck | None = None
        self._fields: dict[str, Any] = {}

    def take(self, label: str, value: str) -> None:
        fields = self._fields
        if self.check is None:
            if label == "start":
                self.check = ImportCheck(Header(**fields, start=json.loads(value)))
                self._fields = {}
            elif label in ("game", "created", "campaign"):
                fields[label] = printable(value)
            elif (label, value.strip()) == ("casual", "yes"):
                fields[label] = True
            elif label != "letters":
                raise ValueError("not part of the header")
        elif (opening := _ENTRY.fullmatch(label)) and not fields:
            fields.update(seq=int(opening[1]), kind=opening[2], line=value.strip(), message={})
        elif label in LANGUAGES:
            fields["message"].setdefault(label, []).append(value)
        elif label == "record":
            message = {lang: "\n".join(lines) for lang, lines in fields["message"].items()}
            self.check.add({**json.loads(value), **fields, "message": message})
            self._fields = {}
        elif label != "end" or fields or int(value) != len(self.check.entries):
            raise ValueError("out of place")
        else:
            self.check.finish()


def import_game(source: Path, target: Path | None = None) -> Path:
    """Makes a new saved game of the text. Raises InputError or StoreError, and never overwrites."""
    header, entries = read_transcript(source)
    target = target or new_game_path(header.game)
    create_journal(target, header, entries)
    return target
