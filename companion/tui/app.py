"""The Textual app: which game is open, in which language, and the way between screens."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.markup import escape
from textual.screen import Screen
from textual.widget import AwaitMount

from companion.core.errors import StoreError
from companion.core.text import DEFAULT_LANGUAGE
from companion.games import game_part
from companion.seat.pages.layout import OWNER
from companion.seat.pages.lobby import Lobby
from companion.seat.pages.page import Arrival
from companion.store.saved_games import remember_game, table_game
from companion.store.settings import Settings, load_settings, settings_path, update_settings
from companion.table import Table
from companion.tui import say
from companion.tui.keyboard import caught_up
from companion.tui.screens.game import GameScreen
from companion.tui.themes import DARK, LIGHT
from companion.tui.translated import plain, tr

if TYPE_CHECKING:
    from companion.tui.pages.screen import PageScreen

PHONE_BELOW_COLUMNS = 60
_FOLLOW_SECONDS = 0.5


class CompanionApp(App[None]):
    """`seat` is as for `Table`. `phones` starts their server, and gives its link and QR code.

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
        phones: Callable[[str], list[tuple[str, str, str]]] | None = None,
        stays: bool = False,
    ) -> None:
        super().__init__()
        self.lang = lang
        self.seat = seat
        self.phones = phones
        self.serving = False
        self.table: Table | None = None
        self.lobby = Lobby(OWNER, lang)
        self.lobby.desk.undo = self._undo
        self._pages: PageScreen | None = None
        self._working = False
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
            return load_settings()
        except StoreError:
            return Settings()

    def on_mount(self) -> None:
        self._arrive(Arrival(self._first_game))
        self.set_interval(_FOLLOW_SECONDS, self._follow_phones)
        try:
            load_settings()
        except StoreError as error:
            self._report(settings_path(), error)

    def _follow_phones(self) -> None:
        """Opens a game that a phone starts. It never takes away a game under way, a menu or the editor."""
        if self._stays and not self.serving:
            return
        if self.table and not (self.table.seq or self.table.path.exists() or self._unbuilt_screens()):
            latest = table_game()  # its start has been taken back
            self._arrive(Arrival(latest if latest and latest.exists() else None))
        if not (latest := table_game()) or latest == self._heard_of:
            return
        if self.table and self.table.path.resolve() == latest.resolve():
            self._heard_of = latest
        elif not (self.serving or (self.table and self.table.state.outcome)):
            self._heard_of = latest
            self.inform(say("phones.started"), 15)
        elif self._may_be_left() and not self._unbuilt_screens():
            self._heard_of = latest
            self._arrive(Arrival(latest))
            self.inform(say("phones.followed"))

    def _may_be_left(self) -> bool:
        if self.screen is self._pages:
            return self.lobby.desk.pages[-1].follows_table
        return bool(getattr(self.screen, "FOLLOWS_PHONES", self.screen is self._game_screen()))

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
            if self._pages is screen and await self._pages.take_key(event):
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

    def _rebuild(self) -> None:
        """The game's own screen, from its package `companion.tui.<game>`, and over it any page."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self._pages = None
        if self.table:
            self.push_screen(game_part(self.table.game.id, "screen", layer="tui").Screen(self.table))
        self.follow_lobby()

    def _arrive(self, arrival: Arrival) -> None:
        try:
            table = Table(arrival.path, seat=self.seat) if arrival.path else None
        except StoreError as error:
            assert arrival.path
            return self._report(arrival.path, error)
        self._leave_table()
        self.table, self._had_outcome = table, bool(table and table.state.outcome)
        self.call_phones()
        self.lobby.arrive(arrival, briefing=arrival.started)
        for warning in table.warnings if table else ():
            self.warn(warning)
        return self._rebuild()

    def follow_lobby(self, arrival: Arrival | None = None) -> None:
        desk = self.lobby.desk
        if desk.reply and (arrival or not self.lobby.view):
            (self.inform if desk.reply.tone == "good" else self.warn)(desk.reply.text)
            desk.reply = None
        if arrival:
            self._arrive(arrival)
        elif self.lobby.view and not self._pages:
            from companion.tui.pages.screen import PageScreen  # a game's first frame does without

            self._pages = PageScreen(self.lobby)
            self.push_screen(self._pages)
        elif self._pages and self.lobby.view and self._pages.is_mounted:
            self._pages.show()
        elif self._pages and not self.lobby.view:
            while self._pages in self.screen_stack:
                self.pop_screen()
            self._pages = None
        if desk.wanted and not self._working:
            self._working = True
            self.run_worker(self._work_for_pages())

    async def _work_for_pages(self) -> None:
        """It is the app's, since a step may outlast the screen that it was begun for."""
        while job := self.lobby.next_job():
            await asyncio.to_thread(job)
            self.lobby.refresh()
            if self._pages and self._pages.is_mounted:
                self._pages.show(follow=False)
        self._working = False

    def show_page(self, entry_id: str) -> None:
        self.follow_lobby(self.lobby.show(entry_id))

    def call_phones(self) -> None:
        if self.table:
            if trouble := remember_game(self.table.path, at_table=True):
                self.warn(trouble.message)
            self._heard_of = table_game()

    def _undo(self) -> None:
        if screen := self._game_screen():
            screen.submit("undo")

    def moved(self, table: Table) -> None:
        """Called after each move, undo or redo made on this screen."""
        had_outcome, self._had_outcome = self._had_outcome, bool(table.state.outcome)
        if not (table.state.outcome or had_outcome):
            return
        try:
            changes = [change for entry in table.journal.entries(table.seq - 1) for change in entry.changes]
            just_ended = table.state.outcome and any(change.path == ("outcome",) for change in changes)
            if just_ended and game_part(table.game.id, "records").SUMMARY_AT_END:
                self.show_page("summary")  # which also keeps the result
            else:
                self._record(table)
        except StoreError as error:
            self.warn(error.message)

    def inform(self, message: object, seconds: float = 4) -> None:
        self.notify(tr(message), timeout=seconds, markup=False)

    def warn(self, message: object) -> None:
        self.notify(tr(message), severity="warning", timeout=10, markup=False)

    def _report(self, path: Path, trouble: StoreError) -> None:
        from companion.seat.pages.files import report

        self.lobby.refresh()  # with no game, set-up lies under it
        self.follow_lobby(self.lobby.do(lambda desk: report(desk, path, trouble)))

    def show_text(self, title: object, text: object) -> None:
        from companion.tui.screens.dialog import TextDialog

        self.push_screen(TextDialog(title, plain(text)))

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
        from companion.tui.menu import help_page
        from companion.tui.screens.dialog import TextDialog

        if not isinstance(self.screen, TextDialog):
            screen = self._game_screen()
            self.push_screen(help_page(screen.all_keys() if screen else ()))

    def action_menu(self) -> None:
        from companion.tui.menu import show_menu

        screen = self._game_screen()
        show_menu(self, screen.all_keys() if screen else ())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Textual's own are left out: they are not translated, and one of them writes files."""
        from companion.tui.menu import leaves, menu_label, menu_of

        for key in screen.all_keys() if isinstance(screen, GameScreen) else ():
            if key.help:
                yield SystemCommand(escape(menu_label(key)), escape(tr(key.help)), key.action)
        for item in leaves(menu_of(self)):
            yield SystemCommand(escape(tr(item.label)), "", item.action)

    def action_command_palette(self) -> None:
        from textual.command import CommandPalette

        if not isinstance(self.screen, CommandPalette):
            self.push_screen(CommandPalette(placeholder=tr(say("picker.type")), id="--command-palette"))

    def action_help_quit(self) -> None:
        """Ctrl+C. Textual's own answer is always English."""
        self.inform(say("help.how_to_quit"))

    def set_language(self, lang: str) -> None:
        self.lang = self.lobby.desk.lang = lang
        self.keep_settings(language=lang)
        self._rebuild()

    def switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        self.keep_settings(theme=self.theme)

    def keep_settings(self, **changed: str) -> None:
        try:
            update_settings(**changed)
        except StoreError as error:
            self.warn(error.message)
