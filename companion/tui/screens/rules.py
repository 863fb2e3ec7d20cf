"""The rulebook: results follow the typing, and with nothing typed it is browsed by topic."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from companion import rulebook
from companion.core.names import MAX_LINE_LENGTH
from companion.core.verdict import Verdict
from companion.games import GAMES
from companion.rulebook import Entry, Topic
from companion.table import Table
from companion.tui import say
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.picker import tall_on_phone
from companion.tui.translated import plain, tr
from companion.tui.widgets.feed import MARKS
from companion.tui.widgets.key_bar import Key

Row = Entry | Topic


class RulesScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", show=False, priority=True),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("tab", "topics", show=False, priority=True),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self, table: Table | None, question: str = "", rules: Sequence[str] = ()) -> None:
        super().__init__(say("rules.title"))
        self._table = table
        self._question = question[:MAX_LINE_LENGTH]
        self._cited = list(dict.fromkeys(rules))
        self._rows: list[Row] = []

    def body(self) -> Iterable[Widget]:
        placeholder = tr(say("rules.placeholder"))
        yield Input(self._question, placeholder, compact=True, max_length=MAX_LINE_LENGTH, classes="filter")
        yield Static(id="ruling")
        options = OptionList(compact=True)
        options.can_focus = False
        yield options
        yield VerticalScroll(Static(id="entry"), can_focus=False)

    def keys(self) -> Sequence[Key]:
        return [
            Key("enter", say("rules.open"), self.on_input_submitted),
            Key("tab", say("rules.topics"), self.action_topics),
            *super().keys(),
        ]

    def on_mount(self) -> None:
        if self._cited:
            self._list([rulebook.entry(rule) for rule in self._cited])
        else:
            self._search(self._question)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._question:
            self._question = event.value
            self._search(event.value)

    def _search(self, question: str) -> None:
        if not question.strip():
            return self.action_topics()
        if self._table and (ruling := self._table.ruling_on(question)):
            return self._list([rulebook.entry(rule) for rule in ruling[0].rules], ruling[0])
        prefer = self._table.game.id if self._table else None
        return self._list(rulebook.search(question, prefer=prefer, typing=True))

    def action_topics(self) -> None:
        games = sorted(GAMES, key=lambda game: self._table is None or game != self._table.game.id)
        self._list([topic for game in games for topic in rulebook.topics(game)])

    def _list(self, rows: Sequence[Row], verdict: Verdict[Any] | None = None) -> None:
        self._rows = list(rows)
        ruling = self.query_one("#ruling", Static)
        ruling.display = verdict is not None or not rows
        if verdict:
            mark, colour = MARKS[verdict.kind]
            answer = verdict.condition or (say("feed.allowed") if verdict.kind.allowed else verdict.message)
            ruling.update(plain(f"{mark} {tr(answer)}", f"bold {colour}"))
        else:
            ruling.update(plain(say("rules.no_answer"), "$text-warning"))
        options = self.query_one(OptionList).set_options(
            tall_on_phone(self._label(row), self) for row in rows
        )
        options.highlighted = 0 if rows else None
        self.set_class(bool(rows) and isinstance(rows[0], Topic), "browsing")
        self._show(rows[0] if rows else None)

    def _label(self, row: Row) -> Content:
        game = row.entries[0].game if isinstance(row, Topic) else row.game
        if self._table and game == self._table.game.id:
            return plain(row.title)
        return plain(row.title) + plain(f"  {tr(say(f'game.{game}'))}", "dim")

    def on_option_list_option_highlighted(self) -> None:
        index = self.query_one(OptionList).highlighted
        self._show(None if index is None else self._rows[index])

    def _show(self, row: Row | None) -> None:
        if isinstance(row, Topic):
            content = Content(" · ").join(_link(entry) for entry in row.entries)
        else:
            content = _entry(row) if row else Content("")
            if row and self._table and (note := self._table.game.note_on_rule(row.id)):
                content = Content("\n\n").join([plain(note, "bold $text-warning"), content])
        self.query_one("#entry", Static).update(content)
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_step(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if step > 0 else options.action_cursor_up()

    def action_page(self, step: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=step * 5, animate=False)

    def action_rule(self, rule: str) -> None:
        entry = rulebook.entry(rule)
        self._list([entry, *map(rulebook.entry, entry.related)])

    def on_input_submitted(self) -> None:
        """Opens a topic, or lists a rule with those related to it."""
        index = self.query_one(OptionList).highlighted
        if index is not None:
            row = self._rows[index]
            self._list(row.entries) if isinstance(row, Topic) else self.action_rule(row.id)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(row := self._rows[event.option_index], Topic):
            self._list(row.entries)


def _link(entry: Entry) -> Content:
    return plain(entry.title).stylize(Style.from_meta({"@click": f"screen.rule({entry.id!r})"}))


def _entry(entry: Entry) -> Content:
    def headed(key: str, text: object, style: str = "$text-accent") -> Content:
        return (
            plain(say(f"rules.{key}"), f"bold {style}")
            + " "
            + (text if isinstance(text, Content) else plain(text))
        )

    parts = [plain(entry.answer, "bold")]
    parts += [plain(entry.detail)] if tr(entry.detail) else []
    parts += [headed("example", entry.example)]
    parts += [headed("ruling", entry.ruling, "$text-warning")] if entry.ruling else []
    parts += [headed("unconfirmed", entry.unconfirmed, "$text-warning")] if entry.unconfirmed else []
    if entry.related:
        parts.append(
            headed("related", Content(" · ").join(_link(rulebook.entry(rule)) for rule in entry.related))
        )
    pages = f" · {tr(say('rules.page', pages=', '.join(map(str, entry.pages))))}" if entry.pages else ""
    return Content("\n").join([*parts, plain(f"{entry.id}{pages}", "dim")])
