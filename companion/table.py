"""One open game: a line becomes a move, a verdict, a journal entry and the new state."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from companion import say
from companion.core.changes import Document, applied, between, inverse
from companion.core.errors import InputError, StoreError
from companion.core.game import Game, GameState
from companion.core.names import Names, clean_line, clean_name, printable
from companion.core.text import Joined, Localized, Text
from companion.core.verdict import Kind, Verdict, misunderstood
from companion.games import game_ids, load_game
from companion.replies import look_up, report, with_cited_rules
from companion.store.files import damaged, shown
from companion.store.journal import Journal, create_journal
from companion.store.records import Entry, EntryKind, Header, now
from companion.store.settings import corrections_path, load_corrections, save_corrections

TABLE_WORDS = {
    "show": ("show", "mutasd", "állás"),
    "undo": ("undo", "visszavon", "visszavonás"),
    "redo": ("redo", "mégis"),
    "check": ("check", "ellenőriz", "ellenőrzés"),
    "ask": ("ask", "kérdés", "kérdez"),
    "force": ("force", "háziszabály", "kényszerít"),
}
_COMMANDS = Names({word: command for command, words in TABLE_WORDS.items() for word in words})
OUTDATED: Verdict[Any] = Verdict(Kind.ERROR, say("outdated"))


def split_command(line: str) -> tuple[str | None, str]:
    """The table's own command that the line begins with, if any, and the rest of the line."""
    first, _, rest = line.strip().partition(" ")
    command = _COMMANDS.get(first)
    return (command, rest) if command else (None, line)


class Table:
    """Many tables, in many processes, may have the same file open.

    `seat` names whose screen this is: undo and redo then touch that seat's moves alone.
    A `guest` may play, but may change nothing outside this game's file.
    """

    def __init__(self, path: Path, *, seat: str | None = None, guest: bool = False) -> None:
        """Raises StoreError if the file is not a whole game that this version can read."""
        self.path = path
        self.seat = seat and clean_name(seat).title()
        self.guest = guest
        self.warnings: list[Text] = []
        self.journal = Journal(path)
        try:
            self.game = self._load_game()
            with self.journal.transaction():
                self.seq, self._document = self.journal.checkpoint()
                self._advance(self.journal.entries(self.seq))
        except StoreError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, game_id: str, start: GameState) -> Self:
        """Starts a game in a new file. Raises StoreError, and never overwrites."""
        create_journal(path, Header(game_id, now(), start.model_dump(mode="json")))
        return cls(path)

    def close(self) -> None:
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load_game(self) -> Game[Any]:
        game_id = self.journal.header.game
        if game_id not in game_ids():
            raise StoreError(say("unknown_game", file=shown(self.path), game=printable(game_id)))
        try:
            return game_as_corrected(game_id)
        except StoreError as error:
            self.warnings.append(error.message)
            return load_game(game_id, {})

    def refresh(self, *, wait: bool = True) -> list[Entry]:
        """Catches up with what other tables have appended, and returns it. Raises StoreError."""
        with self.journal.transaction(wait=wait):
            if entries := self.journal.entries(self.seq):
                self._advance(entries)
        return entries

    def _advance(self, entries: list[Entry]) -> None:
        document = self._document
        for entry in entries:
            document = applied(document, entry.changes)
        self._become(document, self.seq + len(entries))

    def _become(self, document: Document, seq: int) -> None:
        self.state: Any = self.game.state_type.model_validate(document)
        self._document, self.seq = document, seq

    def briefing(self) -> Text:
        """What to lay out at the start."""
        return self.game.briefing(self.game.state_type.model_validate(self.journal.header.start))

    def play(
        self,
        move: Any,
        *,
        force: bool = False,
        record: bool = True,
        only_if: Callable[[Any], bool] | None = None,
        line: str = "",
    ) -> Verdict[Any]:
        """Judges one of the game's typed moves. One that it allows is on disk when this returns.

        `only_if` is asked about the very state that the move would change; if it says no, so does the
        table. `line` is the move as it was typed, for the log.
        Raises StoreError if the move could not be saved; the state is then as before.
        """
        verdict = self._settle(lambda: self._move(move, line, force=force, record=record), record, only_if)
        return self._learn(move) if record and verdict.learned is not None else verdict

    def undo(self, *, record: bool = True, only_if: Callable[[Any], bool] | None = None) -> Verdict[Any]:
        return self._settle(lambda: self._reverse("undo"), record, only_if)

    def redo(self, *, record: bool = True, only_if: Callable[[Any], bool] | None = None) -> Verdict[Any]:
        return self._settle(lambda: self._reverse("redo"), record, only_if)

    def run(self, line: str, speaker: str | None = None) -> Verdict[Any]:
        """Reads one line, and answers or plays it. `speaker` is meant by a line that names nobody."""
        return self._answer(line, speaker, record=True)

    def check(self, line: str, speaker: str | None = None) -> Verdict[Any]:
        """The verdict on a line, with nothing recorded."""
        return self._answer(line, speaker, record=False)

    def ask(self, question: str, about: str | None = None) -> Verdict[Any]:
        """The referee's verdict on a question about a move in this game, else the rules that answer it."""
        self.refresh()
        if about in (None, self.game.id) and (ruling := self.ruling_on(question)):
            return with_cited_rules(*ruling)
        return look_up(question, about, self.game)

    def ruling_on(self, question: str) -> tuple[Verdict[Any], str] | None:
        """The verdict on the move that a question asks about, and that move's line."""
        line = self.game.move_in_question(self.state, clean_line(question))
        if line and (verdict := self.game.judge_line(self.state, line)).rules:
            return verdict, line
        return None

    def _answer(self, line: str, speaker: str | None, *, record: bool) -> Verdict[Any]:
        try:
            line, force = clean_line(line), False
            command, rest = split_command(line)
            while command in ("check", "force"):
                record, force, line = record and command != "check", force or command == "force", rest
                command, rest = split_command(line)
            if not rest and command in (None, "ask"):
                raise InputError(say("nothing_said"))
            if rest and command in ("show", "undo", "redo"):
                raise InputError(say("stands_alone", command=command))
            return self._dispatch(command, rest, speaker, record=record, force=force)
        except InputError as error:
            return misunderstood(error)

    def _dispatch(
        self, command: str | None, rest: str, speaker: str | None, *, record: bool, force: bool
    ) -> Verdict[Any]:
        if command == "ask":
            return self.ask(rest)
        if command == "show":
            self.refresh()
            return report(self.game.describe(self.state), self.game.show(self.state))
        if command in ("undo", "redo"):
            return (self.undo if command == "undo" else self.redo)(record=record)
        return self.play(self.game.read(self.state, rest, speaker), force=force, record=record, line=rest)

    def _settle(
        self,
        hear: Callable[[], tuple[Verdict[Any], Entry | None]],
        record: bool,
        only_if: Callable[[Any], bool] | None,
    ) -> Verdict[Any]:
        """Judges against the newest state, and again under the write lock if another table got in between."""

        def judge() -> tuple[Verdict[Any], Entry | None]:
            return (OUTDATED, None) if only_if and not only_if(self.state) else hear()

        try:
            self.refresh()
            verdict, entry = judge()
            if not (record and entry):
                return verdict
            with self.journal.transaction(write=True):
                if self.refresh():
                    verdict, entry = judge()
                if not entry:
                    return verdict
                document = applied(self._document, entry.changes)
                self.journal.append(entry, document)
        except StoreError as error:
            if not record:
                raise
            raise type(error)(say("not_saved", cause=error.message)) from error
        self._become(document, entry.seq)
        return verdict

    def _move(self, move: Any, line: str, *, force: bool, record: bool) -> tuple[Verdict[Any], Entry | None]:
        verdict = self.game.judge(self.state, move, force=force, asking=not record)
        if verdict.after is None or not (verdict.kind.allowed and record):
            return verdict, None
        return verdict, Entry(
            seq=self.seq + 1,
            kind="move",
            move=self.seq + 1,
            seat=self.seat,
            time=now(),
            line=line or move.line,
            verdict=verdict.kind.value,
            rules=verdict.rules,
            forced=verdict.forced,
            message=verdict.message.in_all_languages(),
            changes=tuple(between(self._document, verdict.after.model_dump(mode="json"))),
        )

    def _reverse(self, kind: EntryKind) -> tuple[Verdict[Any], Entry | None]:
        """Undo and redo are one act: turning an entry's changes around."""
        if kind == "undo":
            target = next(iter(self.journal.standing(1, self.seat)), None)
        else:
            target = self.journal.redoable(self.seat)
        if target is None:
            nothing = say(f"nothing_to_{kind}" + ("_here" if self.seat else ""))
            return Verdict(Kind.ERROR, nothing), None
        for later in self.journal.in_effect_since(target.seq):
            if not self.game.independent(target.changes, later.changes):
                return Verdict(Kind.ERROR, say(f"cannot_{kind}", line=target.line, later=later.line)), None
        entry = target._replace(seq=self.seq + 1, kind=kind, time=now(), changes=inverse(target.changes))
        return Verdict(Kind.LEGAL, told(entry), data={"line": entry.line}), entry

    def _learn(self, move: Any) -> Verdict[Any]:
        """Keeps a correction to the game's content, on top of whatever other tables have kept."""
        if self.guest:
            return Verdict(Kind.ERROR, say("not_for_guests"))
        verdict = game_as_corrected(self.game.id).judge(self.state, move)
        if verdict.learned is not None:
            save_corrections(self.game.id, verdict.learned)
            self.game = load_game(self.game.id, verdict.learned)
        return replace(verdict, learned=None)


def game_as_corrected(game_id: str) -> Game[Any]:
    """The game with the user's corrections. Raises StoreError if their file cannot be used."""
    try:
        return load_game(game_id, load_corrections(game_id))
    except ValueError as error:
        raise damaged(corrections_path(game_id)) from error


def told(entry: Entry) -> Text:
    """An entry as the log tells it."""
    message = Localized(entry.message)
    if entry.kind == "undo":
        return say("undone", message=message)
    return Joined([say("redone"), message]) if entry.kind == "redo" else message
