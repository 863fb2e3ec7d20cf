"""What an entry can hold: one of the game's moves, a new name, or a note."""

from typing import Any, NamedTuple

from companion import say
from companion.core.changes import Change, Document, applied, between
from companion.core.errors import InputError
from companion.core.game import Game
from companion.core.names import clean_line, clean_name
from companion.core.text import Localized, Text
from companion.core.verdict import Kind, Verdict, misunderstood
from companion.games import game_part, has_part
from companion.store.entries import Entry, EntryKind, now


class Rename(NamedTuple):
    character: str
    name: str
    """Empty for the character's own."""

    @property
    def line(self) -> str:
        return f"rename {self.character} {self.name}".strip()


class Note(NamedTuple):
    text: str

    @property
    def line(self) -> str:
        return f"note {self.text}"


_KINDS: dict[type, EntryKind] = {Rename: "rename", Note: "note"}


class Position(NamedTuple):
    """One moment of a game, as it is stored and as the rules see it."""

    game: Game[Any]
    document: Document
    state: Any

    @classmethod
    def at(cls, game: Game[Any], document: Document) -> "Position":
        return cls(game, document, game.state_type.model_validate(document))

    def judge(self, act: Any, *, force: bool = False) -> Verdict[Any]:
        try:
            if isinstance(act, Note):
                return self._note(act)
            if isinstance(act, Rename):
                return self._rename(act)
        except InputError as error:
            return misunderstood(error)
        return self.game.judge(self.state, act, force=force)

    def out_of_turn(self, seat: str | None, act: Any) -> Verdict[Any] | None:
        """Anyone may make a note or change a name."""
        return None if isinstance(act, Note | Rename) else self.game.out_of_turn(self.state, seat, act)

    def unpinned(self, act: Any) -> Any:
        """A past move without what tied it to the position that it was first made in."""
        if isinstance(act, self.game.move_type) and has_part(self.game.id, "log_edits"):
            return game_part(self.game.id, "log_edits").unpinned(act)
        return act

    def _note(self, note: Note) -> Verdict[Any]:
        if not (text := clean_line(note.text)):
            raise InputError(say("note.empty"))
        return Verdict(Kind.LEGAL, say("note.kept", text=text), after=self.state)

    def _rename(self, rename: Rename) -> Verdict[Any]:
        if not has_part(self.game.id, "log_edits"):
            raise InputError(say("rename.no_names"))
        edits = game_part(self.game.id, "log_edits")
        after, old, new = edits.renamed(self.state, rename.character, clean_name(rename.name))
        return Verdict(Kind.LEGAL, say("rename.done", old=old, new=new), after=after)

    def changes_to(self, after: Any) -> tuple[Change, ...]:
        """A game of an earlier version gains the newer fields only where a move touches it."""
        old, new = self.state.model_dump(mode="json"), after.model_dump(mode="json")
        changes = tuple(between(self.document, new, meaning=old))
        if old != self.document:
            reached = Position.at(self.game, applied(self.document, changes))
            if reached.state != after:  # a missing field's default rests on what has changed
                return tuple(between(self.document, new))
        return changes


def entry_for(
    act: Any, verdict: Verdict[Any], position: Position, seq: int, seat: str | None, line: str = ""
) -> Entry:
    """The entry of an act that was allowed."""
    return Entry(
        seq=seq,
        kind=_KINDS.get(type(act), "move"),
        move=seq,
        seat=seat,
        time=now(),
        line=line or act.line,
        verdict=verdict.kind.value,
        rules=verdict.rules,
        forced=verdict.forced,
        message=verdict.message.in_all_languages(),
        changes=position.changes_to(verdict.after),
        typed=packed(act),
    )


def packed(act: Any) -> dict[str, Any]:
    """The fields that are not at their default, as JSON."""
    defaults = act._field_defaults
    given = {key: value for key, value in act._asdict().items() if (key, value) not in defaults.items()}
    return {key: _nested(list, value) for key, value in given.items()}


def unpacked(game: Game[Any], entry: Entry) -> Any:
    """The act of a move, strike, rename or note. None if the entry holds only its line."""
    if entry.typed is None:
        return None
    kind = next((each for each, name in _KINDS.items() if name == entry.kind), game.move_type)
    return kind(**{key: _nested(tuple, value) for key, value in entry.typed.items()})


def _nested(sequence: type, value: Any) -> Any:
    return sequence(_nested(sequence, item) for item in value) if isinstance(value, list | tuple) else value


def described(position: Position, entry: Entry, act: Any = None) -> Text:
    """An entry's move, made in this position, in the player's words; else what the app said of it."""
    act = unpacked(position.game, entry) if act is None else act
    if isinstance(act, position.game.move_type):
        return position.game.describe_move(position.state, position.unpinned(act))
    return Localized({lang: text.removesuffix(".") for lang, text in entry.message.items()})
