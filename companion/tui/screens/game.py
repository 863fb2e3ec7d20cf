"""What every game's screen adds to its seat: the keyboard, the command bar and the way to the rules."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events

from companion.core.errors import StoreError
from companion.core.verdict import Kind, Verdict
from companion.table import Table
from companion.tui import say
from companion.tui.keyboard import CapsLock
from companion.tui.screens.seat_screen import SeatScreen
from companion.tui.translated import tr
from companion.tui.widgets.feed import FeedPanel
from companion.tui.widgets.key_bar import Key

if TYPE_CHECKING:
    from companion.tui.widgets.command_bar import CommandBar


_ROOMY_FROM_COLUMNS = 101


class GameScreen(SeatScreen):
    """A game adds its `board`, made of `SeatCanvas` widgets."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, FeedPanel(self.show_rule, self.show_log, self.take_offer))
        self._command_bar: CommandBar | None = None
        self._caps_lock = CapsLock()

    # Keys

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
        return [
            *self.game_keys(),
            *([Key("p", say("key.new_game"), partial(host.show_page, "setup"))] if view.outcome else []),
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

    async def take_key(self, event: events.Key) -> bool:
        """Runs in the app's own loop, so that keys typed ahead reach whatever an earlier key opened."""
        if self._command_bar and self._command_bar.display:
            return self._command_bar_key(self._command_bar, event)
        pressed = (event.character if event.is_printable and event.key != "space" else event.key) or ""
        if self._stray_keys and self._stray_keys.swallows(pressed):
            return True
        keys = {key.key: key for key in self._keys}
        if self.view.prompt:  # a question can be left for the rules, or by taking back what raised it
            passing = self.view.prompt.in_passing
            keys = {key.key: key for key in self.all_keys() if passing or key.key in ("?", "u")} | keys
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

    # Typed lines

    def open_command_bar(self, text: str = "") -> None:
        if self._command_bar is None:
            from companion.tui.widgets.command_bar import CommandBar  # not needed for the first frame

            self._command_bar = CommandBar(self.seat.completions, tr(say("command.placeholder")))
            self.mount(self._command_bar)
        self._command_bar.display = True
        self._command_bar.put_lines(text)
        self.call_after_refresh(self._focus_command_bar, self._command_bar)

    def _focus_command_bar(self, bar: "CommandBar") -> None:
        if bar.display:
            self.set_focus(bar)

    def _command_bar_key(self, bar: "CommandBar", event: events.Key) -> bool:
        if event.key in ("enter", "escape"):
            lines, bar.display = bar.take_lines(), False
            self.set_focus(None)
            while event.key == "enter" and lines:
                if not self.submit(lines.pop(0)).kind.allowed and lines:
                    self.open_command_bar("\n".join(lines))  # what follows a refused line is not lost
                    break
        elif event.is_printable and event.character:
            bar.replace(event.character, *bar.selection)
        else:
            return False
        return True

    def on_paste(self, event: events.Paste) -> None:
        self.open_command_bar(event.text)

    def submit(self, line: str) -> Verdict[Any]:
        """Sends a line to the seat, and shows the reply."""
        if question := self.seat.question_in(line):
            self.companion.action_ask(question)
            return Verdict(Kind.LEGAL, say("key.ask"))
        reply = self.seat.enter(line)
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
