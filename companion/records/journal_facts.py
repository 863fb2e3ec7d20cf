"""Reads a game's facts out of its journal. In every copy, the same entries give the same facts."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from companion.core.changes import Document, applied
from companion.games import game_part
from companion.move_log.timeline import Turn, standing_turns
from companion.store.entries import Entry, Header, digest
from companion.store.facts import Fact, GameFact, Named, Noted, TakenBack

ECHO = "echo:"
"""Begins the receipt of an entry that only copies a name from the records into the game."""


class JournalFacts:
    """Raises ValueError if the entries do not fit."""

    def __init__(self, header: Header, entries: Sequence[Entry]) -> None:
        self._header, self._entries, self.game_id = header, entries, header.id
        self._start = self._details(header.start)
        self._holding: dict[str, GameFact | Noted] = {}
        self._ending: GameFact | None = None
        self.played = datetime.fromisoformat(header.created)
        """A note or a new name, even years on, does not move the game's date."""
        self.results: list[str] = []
        """All that it has stood at."""
        self.names: list[str] = self._start.get("names", [])
        self.facts: list[Fact] = [self._played(self._start, id=self.game_id, outcome="unfinished")]
        document = header.start
        for entry in entries:
            document = applied(document, entry.changes)
            self.facts += self._told_by(entry, document)

    @property
    def result(self) -> str:
        """The one that the game now stands at, if any."""
        return self._ending.result if self._ending else ""

    def _id(self, entry: Entry, *more: str) -> str:
        return digest([self.game_id, entry.seq, entry.time, *more])

    def _details(self, document: Document) -> dict[str, Any]:
        state = game_part(self._header.game, "game").Rules.state_type.model_validate(document)
        return dict(game_part(self._header.game, "records").facts(state))

    def _played(self, details: dict[str, Any], **fields: object) -> GameFact:
        header = self._header
        common = {
            "game": header.game,
            "game_id": self.game_id,
            "names": self._start.get("names", ()),
            "time": header.created,
            "started": header.created,
            "updated": self.played,
            "casual": header.casual,
            "campaign": header.campaign,
        }
        return GameFact.model_validate(details | common | fields)

    def _told_by(self, entry: Entry, document: Document) -> Iterator[Fact]:
        kind, time = self._entries[entry.move - 1].kind, datetime.fromisoformat(entry.time)
        if kind in ("rename", "strike") and self.names:
            yield from self._new_names(entry, self._details(document))
        if is_play := kind not in ("note", "rename"):
            self.played = time
        if not (self._ending or document.get("outcome")):
            return
        turns = standing_turns(self._entries[: entry.seq])
        if is_play:
            self._ending = self._ended(entry, document, turns) if document.get("outcome") else None
        held, self._holding = self._holding, {fact.id: fact for fact in self._now_holding(entry, turns)}
        yield from (fact for fact in self._holding.values() if fact.id not in held)
        for gone in held.keys() - self._holding.keys():
            yield TakenBack(id=self._id(entry, gone), time=time, fact=gone)

    def _ended(self, entry: Entry, document: Document, turns: Sequence[Turn]) -> GameFact:
        last_move = next((turn.entry for turn in reversed(turns) if _decides(turn)), entry)
        result = self._id(last_move, document["outcome"])
        follows = [earlier for earlier in self.results if earlier != result]
        self.results = [*follows, result]
        return self._played(
            self._details(document),
            id=self._id(entry),
            outcome=document["outcome"],
            entries=entry.seq,
            house_rules=sum(turn.entry.forced for turn in turns),
            result=result,
            follows=follows,
        )

    def _now_holding(self, entry: Entry, turns: Sequence[Turn]) -> Iterator[GameFact | Noted]:
        if ending := self._ending:
            yield ending
            last_made = {each.move: each for each in self._entries[: entry.seq]}
            for note in (turn.entry for turn in turns if turn.entry.kind == "note"):
                yield Noted(
                    id=self._id(last_made[note.seq], ending.id),
                    time=datetime.fromisoformat(note.time),
                    result=ending.result,
                    note=self._id(note),
                    text=(note.typed or {}).get("text", ""),
                )

    def _new_names(self, entry: Entry, details: dict[str, Any]) -> Iterator[Named]:
        receipt = entry.receipt or ""
        for character, old, new in zip(details["characters"], self.names, details["names"], strict=False):
            if old != new:
                yield Named(
                    id=self._id(entry, character),
                    time=datetime.fromisoformat(entry.time),
                    game_id=self.game_id,
                    seq=entry.seq,
                    character=character,
                    name=new,
                    echoes=receipt.split(":")[1] if receipt.startswith(ECHO) else "",
                )
        self.names = details["names"]


def _decides(turn: Turn) -> bool:
    """A game of an earlier format may have changed whole."""
    return any(
        path == ("outcome",) or (not path and old.get("outcome") != new.get("outcome"))
        for path, old, new in turn.changes
    )
