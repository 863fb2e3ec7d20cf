"""The game as it now stands: the moves that are neither undone nor struck, in the order of play."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from companion.core.changes import Change, Document, applied, inverse
from companion.core.errors import InputError
from companion.core.text import DEFAULT_LANGUAGE, Text
from companion.move_log.acts import Position, described, unpacked
from companion.store.entries import Entry
from companion.store.journal import Journal


class Turn(NamedTuple):
    entry: Entry
    """The entry that first made it: a move, a rename, a note, or the strike that put it in."""
    changes: tuple[Change, ...]
    """What it does now. The strike of an earlier move may have revised that."""

    @property
    def place(self) -> int:
        return self.entry.place or self.entry.seq

    @property
    def is_move(self) -> bool:
        return self.entry.kind in ("move", "strike")


class Played(NamedTuple):
    """A move that stands."""

    seq: int
    """What `strike` takes."""
    move: Any
    """None if it was stored as a line that can no longer be read."""
    text: Text
    seat: str | None
    forced: bool


def standing_turns(entries: Sequence[Entry]) -> list[Turn]:
    """Given a journal's last entries, the turns from the first of them on. Nothing is judged."""
    undone = {entry.move: entry.kind == "undo" for entry in entries}
    turns: dict[int, Turn] = {}
    for entry in entries:
        if entry.move != entry.seq or undone[entry.seq]:
            continue
        if entry.kind != "strike":
            turns[entry.seq] = Turn(entry, entry.changes)
        for move, _, changes in entry.revisions:
            if changes is None:
                turns.pop(move, None)
            elif move == entry.seq:
                turns[move] = Turn(entry, changes)
            elif move in turns:
                turns[move] = turns[move]._replace(changes=changes)
    in_reach = (turn for turn in turns.values() if turn.place >= entries[0].seq)
    return sorted(in_reach, key=lambda turn: turn.place)


def rewound(document: Document, turns: Sequence[Turn]) -> list[Document]:
    """The state before each of a game's last turns, and after the last, which is the one given."""
    documents = [document]
    for turn in reversed(turns):
        documents.append(applied(documents[-1], inverse(turn.changes)))
    return documents[::-1]


def last_moves(journal: Journal, now: Position, seq: int, most: int | None) -> list[Played]:
    """Oldest first. Only as much of the journal is read as is needed."""
    reach = most or seq
    while True:
        turns = standing_turns([each for each in journal.entries(max(0, seq - reach)) if each.seq <= seq])
        moves = [index for index, turn in enumerate(turns) if turn.is_move]
        if reach >= seq or len(moves) >= (most or 0):
            break
        reach *= 4
    documents, played = rewound(now.document, turns), []
    for index in moves[-(most or 0) :]:
        turn, entry = turns[index], turns[index].entry
        move = act_of(turn, before := Position.at(now.game, documents[index]))
        played.append(Played(entry.seq, move, described(before, entry, move), entry.seat, entry.forced))
    return played


def retold(entries: Sequence[Entry], now: Position) -> dict[int, Text]:
    """Given a journal's last entries, new words for the moves among them that a strike has played again."""
    undone = {entry.move: entry.kind == "undo" for entry in entries}
    strikes = [entry for entry in entries if entry.kind == "strike" and not undone[entry.seq]]
    turns = standing_turns(entries) if strikes else []
    words = {}
    for turn, document in zip(turns, rewound(now.document, turns), strict=False):
        entry = turn.entry
        if turn.is_move and any((each.place or 0) < turn.place and entry.seq < each.seq for each in strikes):
            before = Position.at(now.game, document)
            if (act := before.unpinned(act_of(turn, before))) is not None:
                verdict = before.judge(act, force=entry.forced)
                same = verdict.after is not None and before.changes_to(verdict.after) == turn.changes
                words[entry.seq] = verdict.message if same else described(before, entry, act)
    return {entry.seq: words[entry.move] for entry in entries if entry.move in words and entry.kind != "undo"}


def act_of(turn: Turn, before: Position) -> Any:
    """What was done in a turn. None if that is only known as a line that can no longer be read."""
    if act := unpacked(before.game, turn.entry):
        return act
    readings = list(dict.fromkeys(_readings(turn.entry, before)))
    if len(readings) < 2:
        return next(iter(readings), None)
    return max(readings, key=lambda move: _likeness(move, turn, before))


def _readings(entry: Entry, before: Position) -> Iterator[Any]:
    """Format 1 kept only the line, and one typed on the dashboard need not name its player.

    The seat's own reading comes first, and so wins a tie.
    """
    speakers = sorted(before.game.speakers(before.state), key=lambda name: name != entry.seat)
    for speaker in [*speakers, None]:
        with contextlib.suppress(InputError):
            yield before.game.read(before.state, entry.line, speaker)


def _likeness(move: Any, turn: Turn, before: Position) -> tuple[bool, float]:
    """How well a reading fits what was recorded: whose pieces it moves, then what the app said."""
    verdict = before.judge(move, force=True)
    if verdict.after is None:
        return False, 0
    said = SequenceMatcher(None, str(verdict.message), turn.entry.message.get(DEFAULT_LANGUAGE, ""))
    return _reaches(before.changes_to(verdict.after), turn.changes), said.ratio()


def _reaches(changes: Sequence[Change], recorded: Iterable[Change]) -> bool:
    return all(any(path[: len(change.path)] == change.path for change in changes) for path, _, _ in recorded)
