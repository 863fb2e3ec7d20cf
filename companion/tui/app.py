"""The Textual app: which game is open, in which language, and the way between screens."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.markup import escape
from textual.screen import Screen
from textual.widget import AwaitMount

from companion.core.errors import DamagedFileError, StoreError
from companion.core.game import GameState
from companion.core.text import DEFAULT_LANGUAGE
from companion.games import game_part
from companion.store.settings import Settings, load_settings, settings_path, update_settings
from companion.store.shelf import new_game_path, remember_game, table_game
from companion.table import Table
from companion.tui import say
from companion.tui.faces import game_screen
from companion.tui.screens.game import GameScreen
from companion.tui.themes import DARK, LIGHT
from companion.tui.translated import plain, tr
from companion.tui.typed_ahead import caught_up
from companion.tui.widgets.key_bar import Key

PHONE_BELOW_COLUMNS = 60
_FOLLOW_SECONDS = 0.5
_REPAIR_KEYS = "ve"  # the log, and matching the table: wanted in a hurry


def _menu_label(key: Key) -> str:
    label = tr(key.label)
    return f"{label[:1].upper()}{label[1:]} ({key.name})"


class CompanionApp(App[None]):
    """`seat` and `guest` are as for `Table`. `phones` starts their server, and gives its link and QR code.

    With `stays`, it does not follow a server in another process to the next game.
    """

    TITLE = "companion"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (PHONE_BELOW_COLUMNS, "-desk"), (110, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "ask", show=False),
        Binding("f3", "ask", show=False, priority=True),
        Binding("f1", "help", show=False, priority=True),
    ]

    def __init__(
        self,
        game: Path | None = None,
        *,
        lang: str = DEFAULT_LANGUAGE,
        seat: str | None = None,
        guest: bool = False,
        phones: Callable[[str], list[tuple[str, str, str]]] | None = None,
        stays: bool = False,
    ) -> None:
        super().__init__()
        self.lang = lang
        self.seat = seat
        self.guest = guest
        self.phones = phones
        self.serving = False
        self.table: Table | None = None
        self.campaign_reported = False
        self._first_game = game
        self._had_outcome = False
        self._stays = stays
        self._heard_of = table_game()
        self.animation_level = "none"
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        saved = self.settings().theme
        self.theme = saved if saved in self.available_themes else DARK.name

    def settings(self) -> Settings:
        """The defaults if the file cannot be used; that is reported once, at the start."""
        try:
            return Settings() if self.guest else load_settings()
        except StoreError:
            return Settings()

    def on_mount(self) -> None:
        if self._first_game:
            self.open_game(self._first_game)
        else:
            self.show_setup()
        if not self.guest:
            self.set_interval(_FOLLOW_SECONDS, self._follow_phones)
            try:
                load_settings()
            except StoreError as error:
                self.report(settings_path(), error)

    def _follow_phones(self) -> None:
        """Opens a game that a phone starts. It never takes away a game under way, a menu or the editor."""
        if self._stays and not self.serving:
            return
        if not (latest := table_game()) or latest == self._heard_of:
            return
        if self.table and self.table.path.resolve() == latest.resolve():
            self._heard_of = latest
        elif not (self.serving or (self.table and self.table.state.outcome)):
            self._heard_of = latest
            self.inform(say("phones.started"), 15)
        elif (
            getattr(self.screen, "FOLLOWS_PHONES", self.screen is self._game_screen())
            and not self._unbuilt_screens()
        ):
            self._heard_of = latest
            self.open_game(latest)
            self.inform(say("phones.followed"))

    def on_unmount(self) -> None:
        self._leave_table()

    def _leave_table(self) -> None:
        """Another seat may have ended the game, or taken its end back."""
        if self.table:
            if self.table.state.outcome or self._had_outcome:
                with contextlib.suppress(StoreError):  # the campaign looks again when it is opened
                    self._record(self.table)
            self.table.close()

    def _record(self, table: Table) -> None:
        if not self.guest:
            from companion.records.results import record  # not needed for the first frame

            record(table)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent) and self.return_code is not None:
            return  # what it would open could no longer be built
        if isinstance(event, events.Key) and not event.is_forwarded and self.screen_stack:
            await self._screens_built()  # this key is for what an earlier one opened
            screen = self.screen
            if isinstance(screen, GameScreen) and await screen.take_key(event):
                return
            if screen.focused and not event.is_printable:
                await caught_up(screen.focused)
        await super().on_event(event)

    def _unbuilt_screens(self) -> list[Screen[Any]]:
        """If one is removed, or the app ends, Textual mounts it without its widgets, and it crashes."""
        return [screen for screen in self.screen_stack if not screen.is_mounted]

    async def _screens_built(self) -> None:
        while unbuilt := self._unbuilt_screens():
            await AwaitMount(unbuilt[0], unbuilt)

    def exit(self, result: None = None, return_code: int = 0, message: RenderableType | None = None) -> None:
        if self._unbuilt_screens():
            self.call_later(self._screens_built)
            self.call_later(self.exit, result, return_code, message)
        else:
            super().exit(result, return_code, message)

    def _show(self, screen: Screen[Any]) -> None:
        """Makes it the only screen."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def show_setup(self) -> None:
        from companion.tui.screens.setup import SetupScreen

        self._show(SetupScreen(self.table.game.id) if self.table else SetupScreen())

    def show_table(self) -> None:
        if self.table:
            self._show(game_screen(self.table))
        else:
            self.show_setup()

    def open_game(self, path: Path) -> None:
        try:
            table = Table(path, seat=self.seat, guest=self.guest)
        except StoreError as error:
            if self.guest:
                return self.exit(return_code=2, message=tr(error.message))
            self.show_table()
            return self.report(path, error)
        return self._sit_at(table)

    def start_game(self, game_id: str, start: GameState) -> None:
        """Raises StoreError."""
        self._sit_at(Table.create(new_game_path(game_id), game_id, start))
        self.show_briefing()

    def _sit_at(self, table: Table) -> None:
        self._leave_table()
        self.table, self._had_outcome = table, bool(table.state.outcome)
        self.call_phones()
        self.show_table()
        for warning in table.warnings:
            self.warn(warning)

    def call_phones(self) -> None:
        if self.table and not self.guest:
            remember_game(self.table.path, at_table=True)
            self._heard_of = table_game()

    def close_game(self) -> None:
        self._leave_table()
        self.table = None
        self.show_setup()

    def reload(self) -> None:
        if self.table and self._game_screen():
            self.open_game(self.table.path)
        else:
            self.show_setup()

    def moved(self, table: Table) -> None:
        """Called after each move, undo or redo made on this screen."""
        had_outcome, self._had_outcome = self._had_outcome, bool(table.state.outcome)
        if not (table.state.outcome or had_outcome):
            return
        try:
            changes = [change for entry in table.journal.entries(table.seq - 1) for change in entry.changes]
            just_ended = table.state.outcome and any(change.path == ("outcome",) for change in changes)
            if just_ended and game_part(table.game.id, "records").SUMMARY_AT_END:
                self.show_summary()  # which also keeps the result
            else:
                self._record(table)
        except StoreError as error:
            self.warn(error.message)

    def show_summary(self) -> None:
        from companion.tui.history.summary import show_summary

        if self.table:
            show_summary(self, self.table)

    def inform(self, message: object, seconds: float = 4) -> None:
        self.notify(tr(message), timeout=seconds, markup=False)

    def warn(self, message: object) -> None:
        self.notify(tr(message), severity="warning", timeout=10, markup=False)

    def report(self, path: Path, trouble: StoreError) -> None:
        """Tells of a file that cannot be used, and offers a copy of what can be rescued."""
        from companion.tui.menu import offer_rescue

        if isinstance(trouble, DamagedFileError):
            offer_rescue(self, path, trouble)
        else:
            self.show_page(say("rescue.title"), trouble.message)

    def show_page(self, title: object, text: object) -> None:
        from companion.tui.screens.dialog import Page

        self.push_screen(Page(title, plain(text)))

    def show_briefing(self) -> None:
        if self.table:
            self.show_page(say("menu.briefing"), self.table.briefing())

    def action_ask(self, question: str = "") -> None:
        self.show_rules((), question)

    def show_rules(self, rules: Sequence[str], question: str = "") -> None:
        from companion.tui.screens.rules import RulesScreen

        if open_rules := getattr(self.screen, "open_rules", None):
            open_rules(rules, question)
        elif not isinstance(self.screen, RulesScreen):
            self.push_screen(RulesScreen(self.table, question, rules))

    def _game_screen(self) -> GameScreen | None:
        return next((screen for screen in self.screen_stack if isinstance(screen, GameScreen)), None)

    def action_help(self) -> None:
        from companion.tui.screens.dialog import Page
        from companion.tui.screens.help import help_page

        if not isinstance(self.screen, Page):
            screen = self._game_screen()
            self.push_screen(help_page(screen.all_keys() if screen else ()))

    def action_menu(self) -> None:
        from companion.tui.menu import menu_items
        from companion.tui.screens.picker import MenuItem, pick_action

        # What has no key in the bar can be reached here by mouse.
        screen = self._game_screen()
        hidden = [key for key in screen.all_keys() if key.help and not key.in_bar] if screen else []
        moves = {key.key: MenuItem(_menu_label(key), key.action) for key in hidden}
        repairs = [moves.pop(key) for key in _REPAIR_KEYS if key in moves]
        new_game, *others = menu_items(self)
        pick_action(self, say("key.menu"), [new_game, *repairs, *others, *moves.values()])

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Textual's own are left out: they are not translated, and one of them writes files."""
        from companion.tui.menu import menu_items

        for key in screen.all_keys() if isinstance(screen, GameScreen) else ():
            if key.help:
                yield SystemCommand(escape(_menu_label(key)), escape(tr(key.help)), key.action)
        for item in menu_items(self):
            yield SystemCommand(escape(tr(item.label)), "", item.action)

    def action_command_palette(self) -> None:
        from textual.command import CommandPalette

        if not isinstance(self.screen, CommandPalette):
            self.push_screen(CommandPalette(placeholder=tr(say("picker.type")), id="--command-palette"))

    def action_help_quit(self) -> None:
        """Ctrl+C. Textual's own answer is always English."""
        self.inform(say("help.how_to_quit"))

    def set_language(self, lang: str) -> None:
        self.lang = lang
        self.keep_settings(language=lang)
        self.show_table()

    def switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        self.keep_settings(theme=self.theme)

    def keep_settings(self, **changed: str) -> None:
        if not self.guest:
            try:
                update_settings(**changed)
            except StoreError as error:
                self.warn(error.message)
