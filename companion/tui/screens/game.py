"""Draws a seat, and sends it the action for each key and click."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from companion.core.errors import StoreError
from companion.core.verdict import Kind, Offer, Verdict
from companion.seat import options
from companion.seat.feed import LOG_LINES
from companion.seat.history import MOVES_LISTED
from companion.seat.offers import which
from companion.seat.options import Effect, Option, Play
from companion.seat.seat import LOCK_PATIENCE_SECONDS, Seat
from companion.seat.thinking import think
from companion.seat.view import Action, Prompt, View
from companion.store.records import Entry
from companion.table import Table
from companion.tui import say
from companion.tui.host import Host, host_of
from companion.tui.screens.caps_lock import CapsLock
from companion.tui.translated import language, tr
from companion.tui.widgets.canvas import Canvas
from companion.tui.widgets.command_bar import CommandBar
from companion.tui.widgets.feed import Feed
from companion.tui.widgets.key_bar import Key, KeyBar
from companion.tui.widgets.seat_canvas import SeatCanvas
from companion.tui.widgets.sheet import Sheet

__all__ = [
    "LOCK_PATIENCE_SECONDS",
    "LOG_LINES_KEPT",
    "LOG_LINES_SHOWN",
    "POLL_SECONDS",
    "GameScreen",
    "Question",
]

POLL_SECONDS = 0.08
LOG_LINES_KEPT = LOG_LINES
LOG_LINES_SHOWN = MOVES_LISTED
_KEY_BAR_ROWS = (2, 5)
_ROOMY_FROM_COLUMNS = 101
_MARKS = {"legal": "✓", "illegal": "✗"}


@dataclass(frozen=True)
class Question:
    """Takes the key bar's place until one of its keys, or Escape, is pressed."""

    title: object
    keys: Sequence[Key]


class GameScreen(Screen[None]):
    """A game adds its `board`, made of `SeatCanvas` widgets."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = "GameScreen { layers: default sheet; }"

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.seat = Seat(table)
        self.feed = Feed(self.show_rule, self.show_log, self.take_offer)
        self.key_bar = KeyBar()
        self._sheet = Sheet()
        self._command_bar: CommandBar | None = None
        self._canvases: list[Canvas] = []
        self._dialog: tuple[int, Screen[Any]] | None = None
        self._asked: tuple[int, Question] | None = None
        self._caps_lock = CapsLock()
        self._moves_reported = 0
        self._shown: View[Any] | None = None

    @property
    def companion(self) -> Host:
        return host_of(self)

    @property
    def on_phone(self) -> bool:
        return self.companion.on_phone

    @property
    def view(self) -> View[Any]:
        """As it is on the screen."""
        return self._shown or self.seat.view()

    # Drawing

    def board(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.board()
        yield self.feed
        yield self.key_bar
        yield self._sheet

    def on_mount(self) -> None:
        self.seat.lang = language()
        self._canvases = [canvas for canvas in self.query(Canvas) if canvas is not self.key_bar]
        self.set_interval(POLL_SECONDS, self._poll)
        self._update()

    def on_resize(self) -> None:
        self.show_keys()

    def _poll(self) -> None:
        seq = self.table.seq
        self.seat.refresh()
        if self.seat.view() is not self._shown:
            if self.table.seq > seq:
                self.others_moved(self.seat.news)
            self._update()

    def _update(self) -> None:
        self.update_board()
        self.show_keys()
        self._follow_prompt()
        if self.seat.has_work():  # the key's own frame is painted first
            self.call_after_refresh(lambda: self.run_worker(think(self.seat, self._update)))
        if self._moves_reported != self.seat.moves_made:
            self._moves_reported = self.seat.moves_made
            self.companion.moved(self.table)

    def update_board(self) -> None:
        view = self._shown = self.seat.view()
        self.feed.reply, self.feed.only_checked = self.seat.feed.reply, self.seat.feed.only_checked
        for canvas in self._canvases:
            canvas.show(view) if isinstance(canvas, SeatCanvas) else canvas.redraw()

    def show_keys(self) -> None:
        prompt, (width, height) = self._prompt("keys", "sheet"), self.size
        question = f"{prompt.title} {prompt.note}".strip() if prompt and prompt.kind == "keys" else ""
        self.key_bar.show(self._live_keys(), question)
        rows = min(max(len(self.key_bar.draw(width or 999, 0)), _KEY_BAR_ROWS[0]), _KEY_BAR_ROWS[1])
        self.key_bar.styles.height = rows
        if (sheet := bool(self._prompt("sheet"))) or self._sheet.display:
            self._sheet.display = sheet
            over_boards = height - 1 - rows - self.feed.size.height
            self._sheet.styles.height = min(
                height - 1 - rows, max(over_boards, self._sheet.height_for(width))
            )

    def _prompt(self, *kinds: str) -> Prompt | None:
        prompt = self.view.prompt
        return prompt if prompt and prompt.kind in kinds else None

    def _follow_prompt(self) -> None:
        """Opens a dialog for a list or a text, and closes one whose question has lapsed."""
        prompt, seen = self._prompt("list", "text"), self.view.seq
        if self._dialog and not (prompt and prompt.id == self._dialog[0]):
            (_, lapsed), self._dialog = self._dialog, None
            if self.app.screen is lapsed:
                self.app.pop_screen()
        if not prompt or self._dialog:
            return
        from companion.tui.screens.prompts import dialog_for  # not needed for the first frame

        def closed(result: str | None) -> None:
            self._dialog = None
            if result is None:
                self.act(prompt.cancel.id, seen)
            else:
                self.act(prompt.choices[0].id if prompt.kind == "text" else result, seen, result)

        self._dialog = prompt.id, dialog_for(prompt)
        self.app.push_screen(self._dialog[1], closed)

    # Keys

    def _key(self, action: Action, *, in_bar: bool | None = None) -> Key:
        listed = action.likely and action.group != "unlisted" if in_bar is None else in_bar
        act = partial(self.act, action.id, self.view.seq)
        return Key(action.key, action.label + _MARKS.get(action.mark, ""), act, action.help, listed)

    def game_keys(self) -> Sequence[Key]:
        """A wide bar has room for the moves that are not likely now."""
        roomy = self.size.width >= _ROOMY_FROM_COLUMNS
        return [
            self._key(each, in_bar=True if roomy and each.enabled and each.group == "main" else None)
            for each in self.view.actions
            if each.key and each.group != "table"
        ]

    def all_keys(self) -> list[Key]:
        view, host = self.view, self.companion
        can_start_again = view.outcome and not self.table.guest
        return [
            *self.game_keys(),
            *([Key("p", say("key.new_game"), host.show_setup)] if can_start_again else []),
            *(self._key(each) for each in view.actions if each.group == "table"),
            Key("w", say("key.why"), self.show_why, say("help.why"), in_bar=False),
            Key(
                ":",
                say("key.command"),
                self.open_command_bar,
                say("help.command"),
                self.size.width >= _ROOMY_FROM_COLUMNS,
            ),
            Key("?", say("key.ask"), host.action_ask, say("help.ask")),
            Key("i", say("key.ask"), host.action_ask, in_bar=False),
            Key("escape", say("key.menu"), host.action_menu, say("help.menu")),
        ]

    def _live_keys(self) -> Sequence[Key]:
        prompt = self._prompt("keys", "sheet")
        if prompt is None:
            return self.all_keys()
        on_rows = [self._key(action, in_bar=False) for row in prompt.rows for action in row.actions]
        return [*on_rows, *map(self._key, prompt.choices), self._key(prompt.cancel)]

    async def take_key(self, event: events.Key) -> bool:
        """Runs in the app's own loop, so that keys typed ahead reach whatever an earlier key opened."""
        if self._command_bar and self._command_bar.display:
            return self._command_bar_key(self._command_bar, event)
        pressed = (event.character if event.is_printable and event.key != "space" else event.key) or ""
        keys = {key.key: key for key in self._live_keys()}
        if self.view.prompt:  # a question can be left for the rules, or by taking back what raised it
            keys = {key.key: key for key in self.all_keys() if key.key in ("?", "u")} | keys
        capital = pressed.isupper() and pressed in keys
        meant = self._caps_lock.meant(pressed, has_own_meaning=capital, likely=capital and self._can_redo())
        if key := keys.get("U" if pressed == "ctrl+r" else meant):
            key.action()
        return key is not None

    def _can_redo(self) -> bool:
        try:
            return self.table.redo(record=False).kind.allowed
        except StoreError:
            return False

    def act(self, action: str, seen: int, text: str = "") -> None:
        self.seat.act(action, seen, text)
        self._update()

    def on_seat_canvas_chosen(self, event: SeatCanvas.Chosen) -> None:
        self.act(event.action, event.seen)

    def on_seat_canvas_briefing_wanted(self) -> None:
        self.companion.show_briefing()

    def take_offer(self) -> None:
        self.act("offer", self.view.seq)

    def show_log(self) -> None:
        self.act("log", self.view.seq)

    # Typed lines

    def open_command_bar(self, text: str = "") -> None:
        if self._command_bar is None:
            self._command_bar = CommandBar(self.seat.completions, tr(say("command.placeholder")))
            self.mount(self._command_bar)
        self._command_bar.display = True
        self._command_bar.insert_text_at_cursor(text)
        self.call_after_refresh(self._focus_command_bar, self._command_bar)

    def _focus_command_bar(self, bar: CommandBar) -> None:
        if bar.display:
            self.set_focus(bar)

    def _command_bar_key(self, bar: CommandBar, event: events.Key) -> bool:
        if event.key in ("enter", "escape"):
            lines, bar.display = bar.take_lines(), False
            self.set_focus(None)
            while event.key == "enter" and lines:
                if not self.submit(lines.pop(0)).kind.allowed and lines:
                    self.open_command_bar(bar.joined(lines))  # what follows a refused line is not lost
                    break
        elif event.is_printable and event.character:
            bar.replace(event.character, *bar.selection)
        else:
            return False
        return True

    def on_paste(self, event: events.Paste) -> None:
        self.open_command_bar(CommandBar.joined(event.text.splitlines()))

    def submit(self, line: str) -> Verdict[Any]:
        """Sends a line to the seat, and shows the reply."""
        if question := self.seat.question_in(line):
            self.companion.action_ask(question)
            return Verdict(Kind.LEGAL, say("key.ask"))
        reply = self.seat.enter(self.as_meant(line))
        self._update()
        return reply

    # The rules

    def open_rules(self, rules: Sequence[str], question: str = "") -> None:
        from companion.tui.screens.rules import RulesScreen  # not needed for the first frame

        self.app.push_screen(
            RulesScreen(self.table, question, rules, seat=self.seat), lambda _: self._update()
        )

    def show_rule(self, rule: str) -> None:
        self.companion.show_rules([rule, *self.seat.feed.reply.rules])

    def show_why(self) -> None:
        self.companion.show_rules(self.seat.feed.reply.rules)

    # For a screen that adds keys or replies of its own

    def do(self, effect: Effect) -> None:
        self.seat.do(effect)
        self._update()

    def others_moved(self, entries: Sequence[Entry]) -> None:
        """Called with what other seats have appended."""

    def as_meant(self, line: str) -> str:
        """The line with whatever the screen adds to it."""
        return line

    @property
    def question(self) -> Question | None:
        prompt = self._prompt("keys", "sheet")
        if prompt and not (self._asked and self._asked[0] == prompt.id):
            self._asked = prompt.id, Question(prompt.title, self._live_keys()[:-1])
        return self._asked[1] if prompt and self._asked else None

    @question.setter
    def question(self, question: Question | None) -> None:
        self.ask(question.title, question.keys) if question else self.do(None)

    def ask(self, title: object, keys: Sequence[Key]) -> None:
        def press(key: Key) -> None:
            key.action()

        answers = [
            Option(key.key, key.label, partial(press, key), key.key, likely=key.in_bar) for key in keys
        ]
        self.do(options.Question(title, answers))

    def tell(self, reply: Verdict[Any], *, recorded: bool = False, only_checked: bool = False) -> None:
        self.do(
            partial(
                self.seat.feed.tell, reply, self.table.state, recorded=recorded, only_checked=only_checked
            )
        )

    def choose(self, offers: Sequence[Offer], title: object) -> None:
        read = partial(self.table.game.read, self.table.state)
        answers = [Option(each.line, each.label, Play(each.move or read(each.line))) for each in offers]
        self.do(replace(which(answers, self.seat.lang), title=title))
