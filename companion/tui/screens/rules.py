"""The one place to ask: the answer follows the typing, and with nothing typed the rules are browsed."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from companion import asking
from companion.core.names import printable
from companion.core.verdict import Kind
from companion.seat import enquiry
from companion.seat.enquiry import Enquiry, Judged, RuleText, RuleTopic
from companion.seat.seat import Seat
from companion.seat.view import RuleLink
from companion.table import Table
from companion.tui import say
from companion.tui.screens.dialog import Dialog
from companion.tui.translated import language, plain, tr
from companion.tui.widgets.feed import MARKS
from companion.tui.widgets.key_bar import Key, KeyBar

_Listed = Judged | RuleText | RuleTopic


class _QuestionInput(Input):
    def on_paste(self, event: events.Paste) -> None:
        """Textual's own would keep only the first line."""
        event.prevent_default().stop()
        self.replace(printable(event.text), *self.selection)


class RulesScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", show=False, priority=True),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        # Not Enter, with which people end a question out of habit.
        Binding("tab", "take", show=False, priority=True),
    ]
    AUTO_FOCUS = "Input"

    def __init__(
        self, table: Table | None, question: str = "", rules: Sequence[str] = (), *, seat: Seat | None = None
    ) -> None:
        super().__init__(say("rules.title"))
        self._seat = seat or (Seat(table) if table else None)
        self._game = table.game if table else None
        self._question = question
        self._cited = rules
        self._answering = False
        self._enquiry = Enquiry()
        self._rows: Sequence[_Listed] = ()

    def body(self) -> Iterable[Widget]:
        placeholder = tr(say("rules.placeholder"))
        yield _QuestionInput(
            self._question, placeholder, compact=True, select_on_focus=False, classes="filter"
        )
        yield Static(id="ruling")
        options = OptionList(compact=True)
        options.can_focus = False
        yield options
        yield VerticalScroll(Static(id="entry"), can_focus=False)

    def keys(self) -> Sequence[Key]:
        take = self._enquiry.take
        return [
            Key("tab", take.label if take else say("rules.topics"), self.action_take),
            Key("enter", say("rules.open"), self.on_input_submitted),
            *super().keys(),
        ]

    def on_mount(self) -> None:
        if self._cited:
            self._answer(enquiry.cited(self._cited, self._game, language()))
        else:
            self._search()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._question:
            self._question = event.value
            self._search()

    def _search(self) -> None:
        if not self._question.strip():
            self.action_topics()
        elif not self._answering:
            self._answering = True
            self.run_worker(self._follow_typing())

    async def _follow_typing(self) -> None:
        """One answer at a time, off the keys' thread; what was typed meanwhile is answered next."""
        asked = ""
        while self._question.strip() and asked != self._question:
            asked = self._question
            work, shown = enquiry.pose(asked, self._seat, language(), typing=True)
            answer = await asyncio.to_thread(work)
            if asked == self._question:
                self._answer(shown(answer))
        self._answering = False

    def action_topics(self) -> None:
        self._answer(Enquiry(), enquiry.topics(self._game, language()))

    def action_take(self) -> None:
        take = self._enquiry.take
        if not (take and self._seat):
            self.action_topics()
        elif not self._answering:  # else it would be the move of an earlier wording
            self._seat.act(take.id, self._enquiry.seq)
            self.finish(None)

    def _answer(self, found: Enquiry, topics: Sequence[RuleTopic] = ()) -> None:
        if not self.is_running:  # it was closed while the answer was sought
            return
        self._enquiry = found
        lines = [plain(found.answer, "bold $text-accent")] if found.answer else []
        lines += [plain(f"tab  {offer.label}", "bold $text-accent") for offer in found.offers]
        if ruling := found.ruling:
            mark, colour = MARKS[Kind(ruling.kind)]
            lines.append(plain(f"{mark} {ruling.text}", f"bold {colour}"))
            if ruling.understood not in ruling.text:
                lines.append(plain(say("rules.understood", move=ruling.understood), "dim"))
        shown = self.query_one("#ruling", Static)
        shown.display = bool(lines)
        shown.update(Content("\n").join(lines))
        self.query_one(KeyBar).show(self.keys())
        self._list(topics or (*found.readings, *found.rules))

    def _list(self, rows: Sequence[_Listed]) -> None:
        self._rows = rows
        labels = map(_label, rows)
        self.query_one(OptionList).set_options(labels).highlighted = 0 if rows else None
        self.set_class(bool(rows) and isinstance(rows[0], RuleTopic), "browsing")
        self.on_option_list_option_highlighted()

    def _highlighted(self) -> _Listed | None:
        index = self.query_one(OptionList).highlighted
        return None if index is None else self._rows[index]

    def on_option_list_option_highlighted(self) -> None:
        row = self._highlighted()
        self.query_one("#entry", Static).update(_content(row) if row else "")
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_step(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if step > 0 else options.action_cursor_up()

    def action_page(self, step: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=step * 5, animate=False)

    def _list_rules(self, rules: Iterable[str]) -> None:
        self._list(enquiry.cited(rules, self._game, language()).rules)

    def action_rule(self, rule: str) -> None:
        self._list_rules(
            [rule, *(link.id for link in enquiry.rule_text(rule, self._game, language()).related)]
        )

    def on_input_submitted(self) -> None:
        """Opens a topic or a reading, or lists a rule with those related to it."""
        row = self._highlighted()
        if isinstance(row, RuleTopic | Judged):
            self._open(row)
        elif self._enquiry.offers:  # they only ask, so Enter can do no harm
            self.action_take()
        elif row:
            self.action_rule(row.id)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(row := self._rows[event.option_index], RuleTopic | Judged):
            self._open(row)

    def _open(self, row: RuleTopic | Judged) -> None:
        if isinstance(row, Judged):
            self._answer(self._enquiry.meaning(row))
        else:
            self._list_rules(link.id for link in row.rules)


def _label(row: _Listed) -> Content:
    if isinstance(row, Judged):
        return plain(f"→ {row.understood}", "bold")
    return plain(row.title) + plain(f"  {row.game}", "dim")


def _content(row: _Listed) -> Content:
    if isinstance(row, Judged):
        return plain(asking.say("pick_reading"), "dim")
    return _links(row.rules) if isinstance(row, RuleTopic) else _entry(row)


def _links(links: Iterable[RuleLink]) -> Content:
    return Content(" · ").join(
        plain(link.title).stylize(Style.from_meta({"@click": f"screen.rule({link.id!r})"})) for link in links
    )


def _entry(rule: RuleText) -> Content:
    def headed(key: str, text: Content, style: str = "$text-accent") -> Content:
        return plain(say(f"rules.{key}"), f"bold {style}") + " " + text if text else text

    pages = f" · {tr(say('rules.page', pages=', '.join(map(str, rule.pages))))}" if rule.pages else ""
    parts = [
        plain(rule.note and f"{rule.note}\n", "bold $text-warning"),
        plain(rule.answer, "bold"),
        plain(rule.detail),
        headed("example", plain(rule.example)),
        headed("ruling", plain(rule.ruling), "$text-warning"),
        headed("unconfirmed", plain(rule.unconfirmed), "$text-warning"),
        headed("related", _links(rule.related)),
        plain(f"{rule.id}{pages}", "dim"),
    ]
    return Content("\n").join(part for part in parts if part)
