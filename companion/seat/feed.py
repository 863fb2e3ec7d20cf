"""The last reply, which stays for as long as its player may be following it, and the moves before it."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from companion.core.changes import applied, inverse
from companion.core.errors import StoreError
from companion.core.game import Game
from companion.core.text import DEFAULT_LANGUAGE, Text, render
from companion.core.verdict import Kind, Verdict
from companion.move_log.undoing import told
from companion.rulebook.book import entry_in
from companion.seat.instructions import for_player, instructions
from companion.seat.options import Effect
from companion.seat.view import Notice, RuleLink
from companion.store.entries import Entry
from companion.table import Table

LOG_LINES = 20
_RULES_SHOWN = 3


class LastMove(NamedTuple):
    """The move that the last reply is for, refusals aside."""

    seq: int
    move: Any
    before: Any


class _Logged(Text):
    """A reply as it is worth reading later: without its condition, or what was to be done next."""

    def __init__(self, reply: Verdict[Any]) -> None:
        self._message, self._passing = reply.message, (reply.condition, reply.next_step)

    def render(self, lang: str) -> str:
        text = self._message.render(lang)
        for part in filter(None, self._passing):
            text = text.replace(part.render(lang), "")
        return text.strip()


class Feed:
    def __init__(self, welcome: Text, player: str | None) -> None:
        self.reply: Verdict[Any] = Verdict(Kind.LEGAL, welcome)
        self.only_checked = False
        self.state: Any = None
        """As it was when the reply was given."""
        self.made: LastMove | None = None
        self.recorded = False
        self.own = False
        """Whether the reply is to something that this very seat did."""
        self.after_break = False
        """Nothing has been said since the game was opened after a break."""
        self.again: Effect = None
        """What brings the reply up to date."""
        self._player = player
        self._own_line: Text | None = None
        self._log: list[tuple[int, Text]] = []
        self._retold: dict[int, Text] = {}
        self._retold_at = 0
        self._worded: dict[tuple[Text, str], str] = {}

    def earlier(self, lang: str, table: Table) -> tuple[str, ...]:
        """The log without the last reply. Each line is put into words once, as every key shows them all."""
        if self._log and self._retold_at != table.seq:
            with contextlib.suppress(StoreError):  # the next move reports it
                self._retold, self._retold_at = table.retold(self._log[-1][0] - 1), table.seq
        texts = [self._retold.get(seq, text) for seq, text in self._log if text is not self._own_line]
        known = self._worded
        self._worded = {(text, lang): known.get((text, lang)) or text.render(lang) for text in texts}
        return tuple(self._worded.values())

    def tell(
        self,
        reply: Verdict[Any],
        state: Any,
        *,
        recorded: bool = False,
        only_checked: bool = False,
        seq: int = 0,
    ) -> None:
        self.reply = replace(reply, steps=for_player(reply.steps, self._player)) if reply.steps else reply
        self.made = None if reply.kind.allowed else self.made  # a refused correction can be tried again
        self.state, self.own, self.after_break = state, True, False
        self.recorded, self.only_checked, self.again = recorded, only_checked, None
        self._own_line = _Logged(reply) if recorded else None
        if self._own_line:
            self._add(seq, self._own_line, reply.data.get("struck", ()))

    def _add(self, seq: int, text: Text, struck: Sequence[int]) -> None:
        self._log = [(seq, text), *(line for line in self._log[:LOG_LINES] if line[0] not in struck)]

    def hear(self, entries: Sequence[Entry], lead: Entry | None, table: Table) -> None:
        """Logs the entries. `lead` is the one that takes the place of the last reply."""
        for entry in entries:
            if entry is not lead:
                self._add(entry.seq, told(entry), _struck(entry))
                continue
            reply, made = _in_full(entry, table) or (_as_stored(entry), None)
            self.tell(reply, reply.after or table.state, recorded=True, seq=entry.seq)
            self.made, self.own = made, False


def _as_stored(entry: Entry) -> Verdict[Any]:
    kind = Kind(entry.verdict) if entry.kind == "move" else Kind.LEGAL
    return Verdict(
        kind, told(entry), entry.rules if entry.kind != "undo" else (), data={"struck": _struck(entry)}
    )


def _struck(entry: Entry) -> Sequence[int]:
    return () if entry.kind == "undo" else entry.struck


def _in_full(entry: Entry, table: Table) -> tuple[Verdict[Any], LastMove] | None:
    """The journal keeps a reply's words alone. Its steps and offers are had from the referee, if it still
    says the same, so that a player has them whoever entered the move, and after a restart."""
    if entry.kind != "move":
        return None
    later = table.journal.entries(entry.seq - 1)[: table.seq - entry.seq + 1]
    played = next((each for each in table.moves(len(later)) if each.seq == entry.seq), None)
    if played is None or played.move is None or table.seq != later[-1].seq:
        return None
    document = table.state.model_dump(mode="json")
    try:
        for each in reversed(later):
            document = applied(document, inverse(each.changes))
    except ValueError:  # stored in an earlier format
        return None
    before = table.game.state_type.model_validate(document)
    reply = table.game.judge(before, played.move, force=entry.forced)
    # One language tells as much as both, and the first frame need not wait for the other's texts.
    says_the_same = reply.message.render(DEFAULT_LANGUAGE) == entry.message.get(DEFAULT_LANGUAGE)
    return (reply, LastMove(entry.seq, played.move, before)) if says_the_same else None


def notice_of(reply: Verdict[Any], game: Game[Any], lang: str) -> Notice:
    """With no actions in it, and no player named."""
    condition = render(reply.condition or "", lang)
    text = render(reply.headline if reply.steps else reply.message, lang).removesuffix(condition)
    text = text.replace(render(reply.next_step or "", lang), "").strip()
    entries = filter(None, (entry_in(game, rule) for rule in reply.rules[:_RULES_SHOWN]))
    links = {(title := entry.title.render(lang)): RuleLink(entry.id, title) for entry in entries}
    steps = instructions(reply.steps, lang, {}, {}, None)
    return Notice(reply.kind.value, text, steps, condition, tuple(links.values()))
