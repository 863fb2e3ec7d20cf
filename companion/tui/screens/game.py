"""What every game's screen does: keys, the command bar, questions, undo, and other seats' moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from companion.core.errors import StoreError
from companion.core.names import MAX_LINE_LENGTH
from companion.core.text import Text
from companion.core.verdict import Kind, Offer, Verdict
from companion.store.records import Entry
from companion.table import Table, split_command, told
from companion.tui import say
from companion.tui.translated import language, plain, tr
from companion.tui.widgets.canvas import Action, Canvas
from companion.tui.widgets.feed import Feed
from companion.tui.widgets.key_bar import Key, KeyBar

if TYPE_CHECKING:
    from companion.tui.app import CompanionApp
    from companion.tui.widgets.command_bar import CommandBar

POLL_SECONDS = 0.08
LOCK_PATIENCE_SECONDS = 1.5
LOG_LINES_KEPT = 20
LOG_LINES_SHOWN = 500
_OFFER_KEYS = "123456789abcdefghijklmnop"


@dataclass(frozen=True)
class Question:
    """Takes the key bar's place until one of its keys, or Escape, is pressed."""

    title: object
    keys: Sequence[Key]


class GameScreen(Screen[None]):
    """A game adds `board`, its `game_keys`, and `update_board` if it has more than canvases to redraw."""

    AUTO_FOCUS = ""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        table.journal.patience = LOCK_PATIENCE_SECONDS
        self.question: Question | None = None
        self.feed = Feed(self.show_rule, self.show_log, self.take_offer)
        self.key_bar = KeyBar()
        self._command_bar: CommandBar | None = None
        self._log: list[Text] = []
        self._canvases: list[Canvas] = []

    @property
    def companion(self) -> "CompanionApp":
        return cast("CompanionApp", self.app)

    @property
    def on_phone(self) -> bool:
        return self.companion.on_phone

    def board(self) -> Iterable[Widget]:
        raise NotImplementedError

    def game_keys(self) -> Sequence[Key]:
        """The game's keys as they are in the present state."""
        raise NotImplementedError

    def update_board(self) -> None:
        for canvas in self._canvases:
            canvas.redraw()

    def others_moved(self, entries: Sequence[Entry]) -> None:
        """Called with what other seats have appended."""

    def as_meant(self, line: str) -> str:
        """The line with whatever the screen adds to it."""
        return line

    def compose(self) -> ComposeResult:
        yield from self.board()
        yield self.feed
        yield self.key_bar

    def on_mount(self) -> None:
        self._canvases = [canvas for canvas in self.query(Canvas) if canvas not in (self.feed, self.key_bar)]
        try:
            entries = self.table.journal.entries(max(0, self.table.seq - LOG_LINES_KEPT))
        except StoreError as error:
            return self.tell(Verdict(Kind.ERROR, error.message))
        self.set_interval(POLL_SECONDS, self._poll)
        if entries:
            return self._show_entries(entries)
        return self.tell(Verdict(Kind.LEGAL, say("feed.welcome_phone" if self.on_phone else "feed.welcome")))

    def all_keys(self) -> list[Key]:
        can_start_again = self.table.state.outcome and not self.table.guest
        tapping = self.on_phone and self.table.guest  # no keyboard opens, so the menu leaves typing out
        return [
            *self.game_keys(),
            *([Key("p", say("key.new_game"), self.companion.show_setup)] if can_start_again else []),
            Key("u", say("key.undo"), partial(self.submit, "undo"), say("help.undo")),
            Key("U", say("key.redo"), partial(self.submit, "redo"), say("help.redo"), in_bar=False),
            Key("space", say("key.offer"), self.take_offer, say("help.offer"), in_bar=False),
            Key("w", say("key.why"), self.show_why, say("help.why"), in_bar=False),
            Key("v", say("key.log"), self.show_log, say("help.log"), in_bar=False),
            Key(
                ":",
                say("key.command"),
                self.open_command_bar,
                "" if tapping else say("help.command"),
                on_phone=False,
            ),
            Key("?", say("key.ask"), self.companion.action_ask, say("help.ask")),
            Key("escape", say("key.menu"), self.companion.action_menu, say("help.menu")),
        ]

    def _live_keys(self) -> Sequence[Key]:
        if self.question is None:
            return self.all_keys()
        answers = [key._replace(action=partial(self._answer, key.action)) for key in self.question.keys]
        return [*answers, Key("escape", say("key.cancel"), partial(self._answer, lambda: None))]

    def _answer(self, action: Action) -> None:
        self.question = None
        action()
        self.show_keys()

    def show_keys(self) -> None:
        self.key_bar.show(self._live_keys(), self.question.title if self.question else "")

    def ask(self, title: object, keys: Sequence[Key]) -> None:
        self.question = Question(title, keys)
        self.show_keys()

    async def take_key(self, event: events.Key) -> bool:
        """Runs in the app's own loop, so that keys typed ahead reach whatever an earlier key opened."""
        if self._command_bar and self._command_bar.display:
            return self._command_bar_key(self._command_bar, event)
        pressed = event.character if event.is_printable and event.key != "space" else event.key
        keys = {key.key: key for key in self._live_keys()}
        # A question can be left for the rules, or by taking back what raised it.
        keys = {key.key: key for key in self.all_keys() if key.key in ("?", "u")} | keys
        key = keys.get(pressed or "") or keys.get((pressed or "").lower())
        if key is None:
            return False
        key.action()
        return True

    def open_command_bar(self, text: str = "") -> None:
        if self._command_bar is None:
            from companion.tui.widgets.command_bar import CommandBar

            self._command_bar = CommandBar(self._completions, tr(say("command.placeholder")))
            self.mount(self._command_bar)
        self._command_bar.display = True
        self._command_bar.insert_text_at_cursor(text)
        self.call_after_refresh(self._focus_command_bar, self._command_bar)

    def _focus_command_bar(self, bar: "CommandBar") -> None:
        if bar.display:
            self.set_focus(bar)

    def _command_bar_key(self, bar: "CommandBar", event: events.Key) -> bool:
        if event.key in ("enter", "escape"):
            line, bar.display = bar.take(), False
            self.set_focus(None)
            if event.key == "enter" and line.strip():
                self.submit(line)
        elif event.is_printable and event.character:
            bar.replace(event.character, *bar.selection)
        else:
            return False
        return True

    def _completions(self, typed: str) -> list[str]:
        command, rest = split_command(typed) if " " in typed else (None, typed)
        if len(typed) > MAX_LINE_LENGTH or command == "ask" or not typed.endswith(rest):
            return []
        start = typed[: len(typed) - len(rest)]
        return [start + line for line in self.table.game.completions(self.table.state, rest, language())]

    def submit(self, line: str) -> Verdict[Any]:
        """Sends a line to the table, and shows the reply."""
        command, rest = split_command(line)
        if command == "ask" and rest:
            self.companion.action_ask(rest)
            return Verdict(Kind.LEGAL, say("key.ask"))
        self._poll()
        seq = self.table.seq
        try:
            reply = self.table.run(self.as_meant(line))
        except StoreError as error:
            reply = Verdict(Kind.ERROR, error.message)
        recorded = self.table.seq > seq and reply.kind.allowed
        if recorded:
            self._log = [reply.message, *self._log[:LOG_LINES_KEPT]]
            self.question = None
        self.tell(reply, recorded=recorded, only_checked=command == "check")
        if reply.must_choose and command != "check":
            self.choose(reply.offers, say("question.which"))
        if recorded:
            self.companion.moved(self.table)
        return reply

    def tell(self, reply: Verdict[Any], *, recorded: bool = False, only_checked: bool = False) -> None:
        self.feed.reply, self.feed.only_checked = reply, only_checked
        self.feed.earlier = self._log[recorded:]
        self.feed.redraw()
        self.update_board()
        self.show_keys()

    def take_offer(self) -> None:
        offers = self.feed.reply.offers if self.feed.reply and not self.feed.only_checked else ()
        if len(offers) == 1:
            self.submit(offers[0].line)
        elif offers:
            self.choose(offers, say("question.which"))

    def choose(self, offers: Sequence[Offer], title: object) -> None:
        """Where each offer is named by one digit, such as a card's size, that digit is its key."""
        labels = [tr(offer.label) for offer in offers]
        by_digit = all(len(label) == 1 and label.isdigit() for label in labels)
        keys = [
            Key(
                label if by_digit else key,
                f"[{label}]" if by_digit else label,
                partial(self.submit, offer.line),
            )
            for key, label, offer in zip(_OFFER_KEYS, labels, offers, strict=False)
        ]
        self.ask(title, keys)

    def _poll(self) -> None:
        try:
            entries = self.table.refresh(wait=False)
        except StoreError:
            return  # locked for the moment; a lasting fault is reported by the next move
        if entries:
            self.others_moved(entries)
            self._show_entries(entries)

    def _show_entries(self, entries: Sequence[Entry]) -> None:
        news = [told(entry) for entry in reversed(entries[-LOG_LINES_KEPT:])]
        own = self.feed.reply
        elsewhere = self.table.seat and all(entry.seat != self.table.seat for entry in entries)
        self._log = [*news, *self._log][:LOG_LINES_KEPT]
        if own and (own.offers or self.question or (elsewhere and self._keeps_own_message(entries))):
            # What this player was just told to do must not be swept away by a neighbour's move.
            self.feed.earlier = [text for text in self._log if text is not own.message]
            self.feed.redraw()
            self.update_board()
            self.show_keys()
        else:
            last = entries[-1]
            kind = Kind(last.verdict) if last.kind == "move" else Kind.LEGAL
            self.tell(Verdict(kind, news[0], last.rules if last.kind != "undo" else ()), recorded=True)

    def _keeps_own_message(self, entries: Sequence[Entry]) -> bool:
        """True unless one of the entries concerns the whole table."""
        return all(self.table.game.independent((), entry.changes) for entry in entries)

    def show_rule(self, rule: str) -> None:
        self.companion.show_rules([rule, *(self.feed.reply.rules if self.feed.reply else ())])

    def show_why(self) -> None:
        self.companion.show_rules(self.feed.reply.rules if self.feed.reply else ())

    def show_log(self) -> None:
        from companion.tui.screens.dialog import Page

        try:
            entries = self.table.journal.entries(max(0, self.table.seq - LOG_LINES_SHOWN))
        except StoreError as error:
            return self.tell(Verdict(Kind.ERROR, error.message))
        rows = [
            plain(f"{entry.seq:>3}  ", "$foreground 50%")
            + plain(told(entry), "italic" * (entry.kind != "move"))
            for entry in entries
        ]
        if self.feed.reply and (not self._log or self.feed.reply.message is not self._log[0]):
            rows.append(plain(self.feed.reply.message, "bold"))
        self.app.push_screen(Page(say("key.log"), Content("\n").join(rows), at_end=True))
        return None

    def on_resize(self) -> None:
        self.show_keys()
