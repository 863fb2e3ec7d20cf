"""The last reply, which stays for as long as its player may be following it, and the moves before it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from companion import rulebook
from companion.core.text import Text, render
from companion.core.verdict import Kind, Verdict
from companion.seat.view import Action, Instruction, Notice, RuleLink
from companion.store.records import Entry
from companion.table import told

__all__ = ["LOG_LINES", "Feed", "Made", "notice_of"]

LOG_LINES = 20
_RULES_SHOWN = 3


class Made(NamedTuple):
    """A move that this seat has just made."""

    seq: int
    move: Any
    before: Any


class Feed:
    def __init__(self, welcome: Text) -> None:
        self.reply: Verdict[Any] = Verdict(Kind.LEGAL, welcome)
        self.only_checked = False
        self.state: Any = None
        """As it was when the reply was given."""
        self.made: Made | None = None
        self.recorded = False
        self._log: list[Text] = []

    @property
    def earlier(self) -> list[Text]:
        return [text for text in self._log if text is not self.reply.message]

    def tell(
        self, reply: Verdict[Any], state: Any, *, recorded: bool = False, only_checked: bool = False
    ) -> None:
        self.reply, self.state, self.made = reply, state, None
        self.recorded, self.only_checked = recorded, only_checked
        if recorded:
            self._log = [reply.message, *self._log[:LOG_LINES]]

    def hear(self, entries: Sequence[Entry], lead: Entry | None, state: Any) -> None:
        """Logs the entries. `lead` is the one that takes the place of the last reply."""
        for entry in entries:
            if entry is lead:
                kind = Kind(entry.verdict) if entry.kind == "move" else Kind.LEGAL
                rules = entry.rules if entry.kind != "undo" else ()
                self.tell(Verdict(kind, told(entry), rules), state, recorded=True)
            else:
                self._log = [told(entry), *self._log[:LOG_LINES]]


def notice_of(
    reply: Verdict[Any],
    lang: str,
    kind: Any = None,
    *,
    offers: Sequence[Action] = (),
    not_so: Mapping[int, Action] | None = None,
    only_checked: bool = False,
) -> Notice:
    condition = render(reply.condition or "", lang)
    text = render(reply.headline if reply.steps else reply.message, lang).removesuffix(condition).strip()
    told_steps = (
        Instruction(render(step.text, lang), step.expect, (not_so or {}).get(number))
        for number, step in enumerate(reply.steps)
    )
    steps = tuple(
        step if (times := len(list(run))) == 1 else replace(step, text=f"{step.text} (×{times})")
        for step, run in groupby(told_steps)
    )
    if steps and not text and not steps[0].expect:  # it is all instruction
        text, steps = steps[0].text, steps[1:]
    links = {link.title: link for rule in reply.rules[:_RULES_SHOWN] if (link := _link(rule, lang))}
    return Notice(
        kind or reply.kind.value, text, steps, condition, tuple(links.values()), tuple(offers), only_checked
    )


def _link(rule: str, lang: str) -> RuleLink | None:
    try:
        return RuleLink(rule, rulebook.entry(rule).title.render(lang))
    except KeyError:  # a game need not have rule texts
        return None
