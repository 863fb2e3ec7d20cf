"""What to do now and what just happened, and under it as much of the log as there is room for."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.core.verdict import Kind
from companion.seat.view import Instruction, Notice, View
from companion.tui import say
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Line, OnClick, Span, cropped, fit, width_of, wrap
from companion.tui.widgets.key_bar import LIT
from companion.tui.widgets.seat_canvas import SeatCanvas
from companion.tui.widgets.tiles import tiles

MARKS = {
    Kind.LEGAL: ("✓", "$text-success"),
    Kind.DEPENDS: ("?", "$text-warning"),
    Kind.ILLEGAL: ("✗", "$text-error"),
    Kind.ERROR: ("!", "$text-error"),
}
_NOTICE_MARKS = {
    **{kind.value: mark for kind, mark in MARKS.items()},
    "info": ("▸", "$text-primary"),
    "won": ("★", "$text-success"),
    "lost": ("✖", "$text-error"),
}


class FeedPanel(SeatCanvas):
    def __init__(self, open_rule: Callable[[str], object], read_all: OnClick, take_offer: OnClick) -> None:
        super().__init__()
        self._open_rule = open_rule
        self._read_all = read_all
        self._take_offer = take_offer
        self._laid_out: dict[tuple[int, int], tuple[list[Line], list[Line]]] = {}

    def part(self, view: View[Any]) -> object:
        return view.notice, bool(view.prompt), view.alert, view.todo, view.log

    def height_for(self, width: int) -> int:
        """Without the log."""
        return sum(map(len, self._news(max(20, width))))

    def _news(self, width: int) -> tuple[list[Line], list[Line]]:
        """What was said, which may be cut, and what to do next, which may not."""
        if (key := (self.view.seq, width)) not in self._laid_out:  # it is both measured and drawn
            self._laid_out = {key: self._lay_out_news(width)}
        return self._laid_out[key]

    def _lay_out_news(self, width: int) -> tuple[list[Line], list[Line]]:
        notice, refusal, todo = self.view.notice, self.view.alert, self.view.todo
        alert = wrap([Span(f"! {refusal}", "bold $text-error")], width, 2) if refusal else []
        step = (
            []
            if self.view.prompt or todo in notice.text
            else wrap([Span(f"▶ {todo}", "bold $text-accent")], width, 2)
        )
        return alert + self._notice_lines(notice, width), self._offer_line(notice, width) + step

    def draw(self, width: int, height: int) -> list[Line]:
        lines, next_steps = self._news(width)
        if len(lines) + len(next_steps) > height:
            more = [Span(f"  … {tr(say('feed.more'))}", "$text-accent", self._read_all)]
            lines = [*lines[: max(1, height - len(next_steps) - 1)], more]
        lines = lines + next_steps
        for text in self.view.log:  # in full: a neighbour may still be following it
            if len(lines) >= height:
                break
            lines += wrap([Span(f"· {tr(text)}", "$foreground 55%", self._read_all)], width, 2)
        if len(lines) > height > 0 and lines[height][0].text.isspace():  # cut in the middle of a sentence
            last = lines[height - 1]
            ellipsis = [Span("…", "$foreground 55%")] * (width_of(last) < width)  # else cropping adds one
            lines[height - 1] = [*cropped(last, width - 1)[:-1], *ellipsis]
        return lines[:height]

    def _notice_lines(self, notice: Notice, width: int) -> list[Line]:
        mark, colour = _NOTICE_MARKS[notice.kind]
        refused = notice.kind in ("illegal", "error")
        first, *others = notice.text.split("\n")
        spans = [Span(f"{mark} ", f"bold {colour}")]
        if notice.only_checked and not refused:
            spans += [Span(f"{notice.condition or tr(say('feed.allowed'))} ", f"bold {colour}")]
            spans += [Span(f"{tr(say('feed.only_checked'))} {first} ", "$foreground 70%")]
        else:
            spans += [Span(f"{first} ", f"bold {colour}" if refused else "bold", self._read_all)]
            spans += [Span(f"{notice.condition} ", colour)] if notice.condition else []
        lines = wrap(spans, width, 2)
        rules = notice.rules if refused or notice.only_checked else ()  # a move that was made needs none
        for number, rule in enumerate(rules):  # only the first is worth a line of its own
            link = Span(f"§{rule.title.lower()} ", "$text-primary", partial(self._open_rule, rule.id))
            if width_of([*lines[-1], link]) <= width + 1:
                lines[-1].append(link)
            elif not (number or notice.steps):
                lines.append([Span("  "), link])
        for number, step in enumerate(() if notice.only_checked else notice.steps, 1):
            lines += self._step_lines(str(number) if len(notice.steps) > 1 else "→", step, width)
        return lines + [row for other in others for row in wrap([Span(f"  {other}")], width, 2)]

    def _step_lines(self, number: str, step: Instruction, width: int) -> list[Line]:
        lines = wrap([Span(f"  {number} ", "bold $text-accent"), Span(f"{step.text} ", "bold")], width, 4)
        if not step.expect:
            return lines
        tap = self.tap(step.not_so)
        check = [Span(f"{tr(say('feed.should_be'))} ", "$foreground 70%")]
        check += [span for tile in tiles(step.expect, min(width - 36, 3 * len(step.expect))) for span in tile]
        if step.not_so:
            check += [
                Span(f" {step.not_so.key} ", "bold $text-accent", tap),
                Span(step.not_so.label, "", tap),
            ]
        if width_of([*lines[-1], *check]) > width:
            lines.append([Span("    ")])
        lines[-1] += check
        return lines

    def _offer_line(self, notice: Notice, width: int) -> list[Line]:
        if not notice.offers:
            return []
        labels = " / ".join(offer.label for offer in notice.offers)
        labels = tr(say("feed.do_so")) if labels in notice.text else fit(labels, width - 11)
        lit = any(offer.lit for offer in notice.offers)
        return [
            [
                Span("  "),
                Span(f"{tr(say('key.space'))} ", LIT if lit else "bold $text-accent", self._take_offer),
                Span(labels, LIT * lit, self._take_offer),
            ]
        ]
