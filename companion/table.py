"""One open game: a line becomes a move, a verdict, a journal entry and the new state."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from companion import say
from companion.core.changes import Document, applied
from companion.core.errors import InputError, OtherGameError, StoreError
from companion.core.game import Game, GameState
from companion.core.names import clean_name, fold, printable
from companion.core.text import Text
from companion.core.verdict import Kind, Verdict, misunderstood
from companion.games import game_ids, load_game
from companion.move_log import lines, undoing
from companion.move_log.acts import Note, Position, Rename, entry_for
from companion.move_log.striking import Replayed, Strike, Striking
from companion.move_log.timeline import Played, last_moves, retold, standing_turns
from companion.replies import report
from companion.store.entries import Entry, Header, now
from companion.store.files import shown, unfit
from companion.store.journal import Journal, create_journal
from companion.store.lock import locked
from companion.store.settings import corrections_path, load_corrections, save_corrections

if TYPE_CHECKING:
    from companion.asking.answering import QuestionReply

OUTDATED: Verdict[Any] = Verdict(Kind.ERROR, say("outdated"))
REPEATED: Verdict[Any] = Verdict(Kind.ERROR, say("repeated"))
MAX_RECEIPT_LENGTH = 80
_CATCH_UPS = 3

_Guard = Callable[[Any], bool] | None
_Heard = tuple[Verdict[Any], Entry | None]


class Table:
    """Many tables, in many processes, may have the same file open.

    `seat` names whose screen this is: it plays only on its turn, and undoes only its own moves.
    A `guest` may play, but may change nothing outside this game's file.
    """

    def __init__(self, path: Path, *, seat: str | None = None, guest: bool = False) -> None:
        """Raises StoreError if the file is not a whole game that this version can read."""
        self.path = path
        seat = seat and clean_name(seat).title()
        self.guest = guest
        self.warnings: list[Text] = []
        self.last_written = 0
        """The `seq` of the newest entry that this very table has made."""
        self._receipt: str | None = None
        self._unheard_at = 0
        """No entry up to this one is from an earlier sending of the message."""
        self.journal = Journal(path)
        self.game: Game[Any] = self._load_game()
        with self.journal.transaction():
            self._load()
        self.seat = seat and (self.player_called(seat) or seat)

    @classmethod
    def create(
        cls, path: Path, game_id: str, start: GameState, *, casual: bool = False, campaign: str = ""
    ) -> Self:
        """Starts a game in a new file. Raises StoreError, and never overwrites."""
        create_journal(path, Header(game_id, now(), start.model_dump(mode="json"), casual, campaign))
        return cls(path)

    def close(self) -> None:
        """A table holds nothing open between moves."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load_game(self) -> Game[Any]:
        game_id = self.journal.header.game
        if game_id not in game_ids():
            raise StoreError(say("unknown_game", file=shown(self.path), game=printable(game_id)))
        self._corrected = _changed_at(corrections_path(game_id))
        try:
            return game_as_corrected(game_id)
        except StoreError as error:
            self.warnings.append(error.message)
            return load_game(game_id, {})

    def refresh(self, *, wait: bool = True) -> list[Entry]:
        """Catches up with corrections, and with what other tables have appended, which it returns.

        If another copy of the game was put over the file, the table takes that up, and raises once.
        Raises StoreError.
        """
        if (changed := _changed_at(corrections_path(self.game.id))) != self._corrected:
            self._corrected = changed
            with contextlib.suppress(StoreError):  # while it is being edited, play goes on as before
                self.game = game_as_corrected(self.game.id).at(self.state)
        with self.journal.transaction(wait=wait):
            if (mark := self.journal.mark(self.seq)) != self._mark:
                if mark[0] != self._mark[0]:
                    raise OtherGameError(say("other_game", file=shown(self.path)))
                self._load()
                raise StoreError(say("other_copy", file=shown(self.path)))
            if entries := self.journal.entries(self.seq):
                self._advance(self.seq, self._document, entries)
        return entries

    def _load(self) -> None:
        seq, document = self.journal.checkpoint()
        self._no_strike_after = seq
        """No entry after this one, up to `seq`, is a strike."""
        self._advance(seq, document, self.journal.entries(seq))

    def _advance(self, seq: int, document: Document, entries: list[Entry]) -> None:
        for entry in entries:
            seq += 1
            if entry.seq != seq:
                raise ValueError("an entry is missing")
            document = applied(document, entry.changes)
            self._note_strike(entry)
        self._become(document, seq, self.journal.mark(seq))

    def _note_strike(self, entry: Entry) -> None:
        if entry.kind == "strike":
            self._no_strike_after = entry.seq

    def _become(self, document: Document, seq: int, mark: tuple[str, str | None]) -> None:
        self.state: Any = self.game.state_type.model_validate(document)
        self.game = self.game.at(self.state)
        self._document: Document = document
        self.seq: int = seq
        self._mark: tuple[str, str | None] = mark

    @property
    def _position(self) -> Position:
        return Position(self.game, self._document, self.state)

    @property
    def undoes_for(self) -> str | None:
        """The seat whose moves undo takes back, or None for anybody's: a solo player's are all their own."""
        return None if list(self.game.speakers(self.state)) == [self.seat] else self.seat

    def player_called(self, wanted: str) -> str | None:
        """As `Game.speakers` names them, given that name, their label, or "2" for Player 2."""
        speakers = self.game.speakers(self.state)
        named = [(name, name) for name in speakers] + [(str(label), name) for name, label in speakers.items()]
        named += [(name.split()[-1], name) for name in speakers]
        return next((name for called, name in named if fold(called) == fold(wanted)), None)

    def _speaking(self, speaker: str | None) -> str | None:
        return speaker or (self.seat if self.seat in self.game.speakers(self.state) else None)

    @contextlib.contextmanager
    def receipt(self, message_id: str, after: int = 0) -> Iterator[None]:
        """What is played inside is stored with this id, and is `REPEATED` if the journal has it already.

        `after` is the journal's length when the message was first sent, if that is known.
        """
        self._receipt = printable(message_id)[:MAX_RECEIPT_LENGTH]
        self._unheard_at = after
        try:
            yield
        finally:
            self._receipt = None

    def briefing(self) -> Text:
        """What to lay out at the start."""
        return self.game.briefing(self.game.state_type.model_validate(self.journal.header.start))

    def moves(self, last: int | None = None) -> list[Played]:
        """The moves that stand, or the last so many, in the order of play. Raises StoreError."""
        self.refresh()
        with self.journal.trusted():
            return last_moves(self.journal, self._position, self.seq, last)

    def retold(self, after: int = 0) -> dict[int, Text]:
        """New words for the entries after this one whose stored reply a strike has outdated."""
        if after >= self._no_strike_after or not self.journal.has_strike(after):
            self._no_strike_after = min(after, self._no_strike_after)
            return {}
        entries = self.journal.entries(after)[: self.seq - after]
        with self.journal.trusted():
            return retold(entries, self._position)

    def course(self) -> Iterator[Any]:
        """The starting state, then the state after each move that stands. Raises StoreError."""
        self.refresh()
        document = self.journal.header.start
        with self.journal.trusted():
            yield self.game.state_type.model_validate(document)
            for turn in standing_turns(self.journal.entries()[: self.seq]):
                document = applied(document, turn.changes)
                yield self.game.state_type.model_validate(document)

    def notes(self) -> list[str]:
        """Oldest first. Raises StoreError."""
        return [entry.typed["text"] for entry in self.journal.notes() if entry.typed]

    def play(
        self, move: Any, *, force: bool = False, record: bool = True, only_if: _Guard = None, line: str = ""
    ) -> Verdict[Any]:
        """Judges one of the game's typed moves, or an offer's. One that it allows is on disk on return.

        `only_if` is asked about the very state that the move would change; if it says no, so does the
        table. `line` is the move as it was typed, for the log.
        Raises StoreError if the move could not be saved; the state is then as before.
        """
        if isinstance(move, Note | Rename):
            if not all(isinstance(part, str) for part in move):
                return Verdict(Kind.ERROR, say("not_text"))
            move = type(move)(*map(printable, move))
        if isinstance(move, Strike):
            strike = move._replace(force=move.force or force)
            replayed: Replayed = {}
            return self._settle(lambda: self._strike(strike, replayed), record, only_if, slow=True)
        hear = partial(self._move, move, line, force=force, record=record)
        verdict = self._settle(hear, record, only_if, just_seen=record and only_if is not None)
        return self._learn(move) if record and verdict.learned is not None else verdict

    def strike(
        self,
        seq: int,
        instead: Any = None,
        *,
        force: bool = False,
        record: bool = True,
        only_if: _Guard = None,
    ) -> Verdict[Any]:
        """Takes a past move out, or puts another in its place, as one entry. Otherwise as `play`.

        A later move that would then be illegal makes the strike so; with `force` it is struck too.
        """
        return self.play(Strike(seq, instead), force=force, record=record, only_if=only_if)

    def rename(self, character: str, name: str) -> Verdict[Any]:
        """Gives a player, found by character or by present name, their own name; an empty one removes it."""
        return self.play(Rename(character, name))

    def note(self, text: str) -> Verdict[Any]:
        return self.play(Note(text))

    def undo(self, *, record: bool = True, only_if: _Guard = None) -> Verdict[Any]:
        return self._settle(lambda: self._reverse("undo"), record, only_if)

    def redo(self, *, record: bool = True, only_if: _Guard = None) -> Verdict[Any]:
        return self._settle(lambda: self._reverse("redo"), record, only_if)

    def run(self, line: str, speaker: str | None = None) -> Verdict[Any]:
        """Reads one line, and answers or plays it. `speaker` is meant by a line that names nobody."""
        return self._answer(line, speaker, record=True)

    def check(self, line: str, speaker: str | None = None) -> Verdict[Any]:
        """The verdict that `run` would give, with nothing recorded."""
        return self._answer(line, speaker, record=False)

    def ask(self, question: str, about: str | None = None, speaker: str | None = None) -> Verdict[Any]:
        """The referee's verdict on a move in this game, a fact about it, or the rules that answer.

        `speaker` is who "I" is; by default the table's seat. Raises InputError past the limit.
        """
        from companion.asking.answering import as_report

        return as_report(self._asked(question, about, speaker))

    def _asked(self, question: str, about: str | None = None, speaker: str | None = None) -> "QuestionReply":
        from companion.asking.answering import ask  # a move does not wait for the rulebook to load

        self.refresh()
        speaker = self._speaking(speaker)
        return ask(question, self.game, self.state, about=about, speaker=speaker, load=game_as_corrected)

    def _answer(self, line: str, speaker: str | None, *, record: bool) -> Verdict[Any]:
        try:
            with _saving(record and lines.split_command(line)[0] not in ("show", "ask", "check")):
                self.refresh()  # another table may have renamed a player
            speaker = self._speaking(speaker)
            request = lines.read_request(self._position, line, speaker)
            command, rest, record = request.command, request.rest, record and not request.check
            if command == "ask":
                return self.ask(rest, speaker=speaker)
            if command == "show":
                return report(self.game.describe(self.state), self.game.show(self.state))
            if command in ("undo", "redo"):
                return (self.undo if command == "undo" else self.redo)(record=record)
            move = lines.read_move(self._position, request, speaker)
            return self.play(move, force=request.force, record=record, line="" if command else rest)
        except InputError as error:
            return misunderstood(error)

    def _settle(
        self,
        hear: Callable[[], _Heard],
        record: bool,
        only_if: _Guard,
        *,
        slow: bool = False,
        just_seen: bool = False,
    ) -> Verdict[Any]:
        """Judges against the newest state, and again under the write lock if another table got in between.

        What is `slow` to judge first catches up outside the lock, so that it holds up nobody. A state that
        was `just_seen` is seldom old, so the file is read first only if the move is not to be written.
        """

        def judge() -> _Heard:
            if (
                self._receipt
                and self.seq > self._unheard_at
                and self.journal.received(self._receipt, self._unheard_at)
            ):
                return REPEATED, None
            return (OUTDATED, None) if only_if and not only_if(self.state) else hear()

        with _saving(record):
            if not just_seen:
                self.refresh()
            game, (verdict, entry) = self.game, judge()
            if just_seen and not entry and (self.refresh() or self.game is not game):
                verdict, entry = judge()
            for _ in range(_CATCH_UPS if slow and record else 0):
                if not self.refresh():
                    break
                verdict, entry = judge()
            if not (record and entry):
                return verdict
            with self.journal.transaction(write=True):
                if self.refresh() or self.game is not game:
                    verdict, entry = judge()
                if not entry:
                    return verdict
                document = applied(self._document, entry.changes)
                self.journal.append(entry._replace(receipt=self._receipt), document)
                mark = self.journal.mark(entry.seq)
        self._become(document, entry.seq, mark)
        self._note_strike(entry)
        self.last_written = self._unheard_at = entry.seq
        return verdict

    def _move(self, move: Any, line: str, *, force: bool, record: bool) -> _Heard:
        verdict = self._position.out_of_turn(self.seat, move) or self._position.judge(move, force=force)
        if verdict.after is None or not (verdict.kind.allowed and record):
            return verdict, None
        return verdict, entry_for(move, verdict, self._position, self.seq + 1, self.seat, line)

    def _strike(self, strike: Strike, replayed: Replayed) -> _Heard:
        try:
            striking = Striking(self.journal, self._position, self.seq, strike, replayed)
        except InputError as error:
            return misunderstood(error), None
        return striking.hear(strike, self.seq + 1, self.seat)

    def _reverse(self, kind: Literal["undo", "redo"]) -> _Heard:
        return undoing.reversal(kind, self.journal, self._position, self.seq + 1, self.undoes_for)

    def _learn(self, move: Any) -> Verdict[Any]:
        """Keeps a correction to the game's content, on top of whatever other tables have kept."""
        if self.guest:
            return Verdict(Kind.ERROR, say("not_for_guests"))
        with locked(corrections_path(self.game.id)):
            verdict = game_as_corrected(self.game.id).judge(self.state, move)
            if verdict.learned is not None:
                save_corrections(self.game.id, verdict.learned)
                self.game = load_game(self.game.id, verdict.learned).at(self.state)
        return replace(verdict, learned=None)


def _changed_at(path: Path) -> tuple[int, int] | None:
    with contextlib.suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns
    return None


@contextlib.contextmanager
def _saving(record: bool) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        if not record:
            raise
        raise type(error)(say("not_saved", cause=error.message)) from error


def game_as_corrected(game_id: str) -> Game[Any]:
    """The game with the user's corrections. Raises StoreError if their file cannot be used."""
    try:
        return load_game(game_id, load_corrections(game_id))
    except ValueError as error:
        raise unfit(corrections_path(game_id), error) from error
