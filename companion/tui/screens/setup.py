"""Starting a game: a tab for each game, and that game's form."""

from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from companion.core.errors import CompanionError
from companion.games import GAMES
from companion.records.results import game_name
from companion.tui import say
from companion.tui.host import Host, host_of
from companion.tui.screens.setup_form import SetupForm, faces, setup_form
from companion.tui.translated import plain, tr
from companion.tui.widgets.canvas import Canvas, Line, Span
from companion.tui.widgets.key_bar import Key, KeyBar


class _GameTabs(Canvas):
    class Chosen(Message):
        def __init__(self, game_id: str) -> None:
            super().__init__()
            self.game_id = game_id

    def __init__(self, game_id: str) -> None:
        super().__init__(classes="title-bar")
        self._game_id = game_id

    def draw(self, width: int, height: int) -> list[Line]:
        line = [Span(f" {tr(say('menu.new'))}  ", "bold")]
        for game_id in faces():
            chosen = game_id == self._game_id
            label = f" {'●' if chosen else '○'} {tr(game_name(game_id))} "
            line.append(Span(label, "bold reverse $text-accent" * chosen, partial(self._choose, game_id)))
        return [line]

    def _choose(self, game_id: str) -> None:
        self.post_message(self.Chosen(game_id))


class SetupScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", show=False),
        Binding("g,f2", "next_game", show=False),
    ]
    FOLLOWS_PHONES = True
    AUTO_FOCUS = ""

    def __init__(self, game_id: str = GAMES[0]) -> None:
        super().__init__()
        self.game_id = game_id
        self._form = setup_form(game_id)
        self._was_covered = False

    @property
    def companion(self) -> Host:
        return host_of(self)

    def compose(self) -> ComposeResult:
        yield _GameTabs(self.game_id)
        yield Container(self._form, id="form")
        yield Static(id="trouble")
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(KeyBar).show(
            [
                Key("enter", say("key.start"), self.on_setup_form_submitted),
                *self._form.form_keys(),
                Key("g", say("key.other_game"), self.action_next_game),
                Key("escape", say("key.back" if self.companion.table else "key.menu"), self.action_leave),
            ]
        )
        self._form.focus_first()

    def choose_game(self, game_id: str) -> None:
        if self.app.screen is self:
            self.app.switch_screen(SetupScreen(game_id))

    def action_next_game(self) -> None:
        games = faces()
        self.choose_game(games[(games.index(self.game_id) + 1) % len(games)])

    @on(_GameTabs.Chosen)
    def _tab_chosen(self, event: _GameTabs.Chosen) -> None:
        self.choose_game(event.game_id)

    def on_screen_suspend(self) -> None:
        self._was_covered = True

    def on_screen_resume(self) -> None:
        if self._was_covered:
            self._form.catch_up()

    def on_setup_form_detour(self, event: SetupForm.Detour) -> None:
        if self.app.screen is self:
            event.show(self.companion)

    def action_leave(self) -> None:
        if self.companion.table:
            self.companion.show_table()
        else:
            self.companion.action_menu()

    def on_setup_form_submitted(self) -> None:
        if self.app.screen is not self:
            return
        try:
            self.companion.start_game(self.game_id, self._form.starting_state())
        except CompanionError as error:
            trouble = self.query_one("#trouble", Static)
            trouble.update(plain(error.message))
            trouble.display = True
