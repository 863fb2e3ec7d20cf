"""What just happened, with its rules, and under it as much of the log as there is room for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.core.text import Text
from companion.core.verdict import Kind, Verdict
from companion.tui import say
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Action, Canvas, Line, Span, fit, wrap

MARKS = {
    Kind.LEGAL: ("✓", "$text-success"),
    Kind.DEPENDS: ("?", "$text-warning"),
    Kind.ILLEGAL: ("✗", "$text-error"),
    Kind.ERROR: ("!", "$text-error"),
}
_RULES_SHOWN = 3


class Feed(Canvas):
    def __init__(self, open_rule: Callable[[str], object], read_all: Action, take_offer: Action) -> None:
        super().__init__()
        self._open_rule = open_rule
        self._read_all = read_all
        self._take_offer = take_offer
        self.reply: Verdict[Any] | None = None
        self.only_checked = False
        self.earlier: Sequence[Text] = ()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self._reply_lines(self.reply, width) if self.reply else []
        offers = self._offer_line(self.reply, width) if self.reply else []
        if len(lines) + len(offers) > height:
            more = [Span(f"  … {tr(say('feed.more'))}", "$text-accent", self._read_all)]
            lines = [*lines[: max(0, height - len(offers) - 1)], more]
        lines += offers
        for text in self.earlier:  # in full: a neighbour may still be following it
            if len(lines) >= height:
                break
            lines += wrap([Span(f"· {tr(text)}", "$foreground 55%", self._read_all)], width, 2)
        return lines[:height]

    def _reply_lines(self, reply: Verdict[Any], width: int) -> list[Line]:
        mark, colour = MARKS[reply.kind]
        message, condition = tr(reply.message), tr(reply.condition or "")
        told = message.removesuffix(condition).strip()
        first, *others = told.split("\n")
        spans = [Span(f"{mark} ", f"bold {colour}")]
        if self.only_checked and reply.kind.allowed:
            spans += [Span(f"{condition or tr(say('feed.allowed'))} ", f"bold {colour}")]
            spans += [Span(f"{tr(say('feed.only_checked'))} {first} ", "$foreground 70%")]
        else:
            spans += [Span(f"{first} ", "bold" if reply.kind.allowed else f"bold {colour}", self._read_all)]
            spans += [Span(f"{condition} ", colour)] if condition else []
        for rule in reply.rules[:_RULES_SHOWN]:
            link = Span(f"§{rule.rpartition('.')[2]}", "$text-primary", partial(self._open_rule, rule))
            spans += [link, Span(" ")]
        return wrap(spans, width, 2) + [
            row for other in others for row in wrap([Span(f"  {other}")], width, 2)
        ]

    def _offer_line(self, reply: Verdict[Any], width: int) -> list[Line]:
        if not reply.offers or self.only_checked:
            return []
        labels = fit(" / ".join(tr(offer.label) for offer in reply.offers), width - 11)
        return [
            [
                Span(f"  {tr(say('key.space'))} ", "bold $text-accent", self._take_offer),
                Span(labels, "", self._take_offer),
            ]
        ]
