"""Checks a game that came from elsewhere: every state that it leads to must be one the app can show."""

import contextlib
import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from companion import rulebook
from companion.core.changes import Document, applied, inverse
from companion.core.errors import CompanionError
from companion.core.names import MAX_NUMBER, printable
from companion.core.text import DEFAULT_LANGUAGE
from companion.games import game_ids, game_part, has_part, load_game
from companion.move_log.acts import Note, Rename, unpacked
from companion.move_log.timeline import standing_turns
from companion.store.entries import Entry, Header

MAX_VALUE = 100_000
"""Of a number in the starting state. Each entry may raise one by what a move can name."""
MAX_ITEMS = 1000
"""Of a list in the starting state. Likewise."""
MAX_MESSAGE_LENGTH = 10_000
_GROWTH = 2 * MAX_NUMBER
_ENTRY = TypeAdapter(Entry)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("not as a game would have it")


def _harmless(value: Any, grown: int = 0) -> Any:
    """The JSON value with no control character left in any text. Raises ValueError if it is outsized."""
    if isinstance(value, str):
        _require(len(value) <= MAX_MESSAGE_LENGTH + 100 * grown)
        return value if value.isprintable() else printable(value)
    if isinstance(value, list | tuple):
        _require(len(value) <= MAX_ITEMS + grown)
        return [_harmless(item, grown) for item in value]
    if isinstance(value, dict):
        return {_harmless(key): _harmless(item, grown) for key, item in value.items()}
    _require(value is None or abs(value) <= MAX_VALUE + grown)
    return value


def _check_time(time: str) -> None:
    moment = datetime.fromisoformat(time)
    _require(moment.tzinfo and 1971 < moment.year < 3000)


def _can_be_looked_up(rule: str) -> bool:
    """The screen links each cited rule to its text."""
    try:
        return bool(rulebook.entry(rule))
    except KeyError:
        return False


class ImportCheck:
    """Takes a game entry by entry. Raises ValueError, LookupError or TypeError at the first unsound one."""

    def __init__(self, header: Header) -> None:
        _require(header.game in game_ids())
        _check_time(header.created)
        self.header = header._replace(start=_harmless(header.start))
        self.entries: list[Entry] = []
        self._game = load_game(header.game, {})
        self._own = game_part(header.game, "state_checks") if has_part(header.game, "state_checks") else None
        self._shapes = {kind: TypeAdapter(kind) for kind in (self._game.move_type, Rename, Note)}
        self._document = self.header.start
        self._newest: dict[int, Entry] = {}
        self._start: Any = None
        self._state = self._check_state(self._document)

    def add(self, fields: dict[str, Any]) -> None:
        grown = _GROWTH * (len(self.entries) + 1)
        message = {
            _harmless(lang): "\n".join(_harmless(line, grown) for line in text.split("\n"))
            for lang, text in fields["message"].items()
        }
        fields = _harmless({**fields, "message": {}}, grown) | {"message": message}
        entry = _ENTRY.validate_json(json.dumps(fields), strict=True)
        entry = entry._replace(rules=tuple(filter(_can_be_looked_up, entry.rules)))
        _check_time(entry.time)
        _require(entry.seq == len(self.entries) + 1 and entry.verdict in ("legal", "depends"))
        if entry.kind in ("undo", "redo"):
            turned = self._newest[entry.move]
            _require((entry.kind == "redo") == (turned.kind == "undo"))
            _require(entry.changes == inverse(turned.changes) and entry.revisions == turned.revisions)
        else:
            self._check_act(entry)
        self._document = applied(self._document, entry.changes)
        self._state = self._check_state(self._document)
        self._newest[entry.move] = entry
        self.entries.append(entry)

    def finish(self) -> None:
        """After the last entry: the moves that stand must lead to the same table, through sound ones."""
        document, revised = self.header.start, any(entry.revisions for entry in self.entries)
        for turn in standing_turns(self.entries):
            if revised:
                self._check_wording(turn.entry, self._check_state(document))
            document = applied(document, turn.changes)
        _require(document == self._document)

    def _check_act(self, entry: Entry) -> None:
        _require(entry.move == entry.seq)
        _require((entry.kind == "strike") == bool(entry.struck) == (entry.place is not None))
        _require(0 < (entry.place or entry.seq) <= entry.seq)
        _require(entry.typed or entry.kind in ("move", "strike"))
        if (act := unpacked(self._game, entry)) is not None:
            self._shapes[type(act)].validate_python(act, strict=True)
        if entry.kind == "move":
            self._check_wording(entry, self._state)

    def _check_wording(self, entry: Entry, before: Any) -> None:
        if isinstance(act := unpacked(self._game, entry), self._game.move_type):
            with _as_value_error():
                self._game.describe_move(before, act).in_all_languages()

    def _check_state(self, document: Document) -> Any:
        game = self._game
        state = game.state_type.model_validate_json(json.dumps(document), strict=True)
        self._start = self._start or state
        with _as_value_error():
            _require(self._own is None or self._own.is_sound(state, self._start))
            game.show(state)
            game.describe(state).render(DEFAULT_LANGUAGE)
            if state is self._start:
                game.briefing(state).in_all_languages()
        return state


@contextlib.contextmanager
def _as_value_error() -> Iterator[None]:
    try:
        yield
    except (CompanionError, StopIteration, AssertionError) as error:
        raise ValueError("names something unknown") from error
