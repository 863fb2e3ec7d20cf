"""Starting a game: a tab for each game, and that game's form."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from companion.core.errors import CompanionError
from companion.core.game import GameState
from companion.tui import say
from companion.tui.faces import FACES, setup_form
from companion.tui.translated import plain, tr
from companion.tui.widgets.canvas import Canvas, Line, Span
from companion.tui.widgets.key_bar import Key, KeyBar

if TYPE_CHECKING:
    from companion.tui.app import CompanionApp


class SetupForm(Widget):
    class Submitted(Message):
        """The player wants to start."""

    def starting_state(self) -> GameState:
        """Raises InputError."""
        raise NotImplementedError

    def form_keys(self) -> Sequence[Key]:
        """Shown in the key bar. The keys themselves are the form's bindings."""
        return ()

    def focus_first(self) -> None:
        raise NotImplementedError


class _GameTabs(Canvas):
    def draw(self, width: int, height: int) -> list[Line]:
        screen = cast(SetupScreen, self.screen)
        line = [] if screen.companion.on_phone else [Span(f" {tr(say('menu.new'))}  ", "bold")]
        for game_id in FACES:
            chosen = game_id == screen.game_id
            label = f" {'●' if chosen else '○'} {tr(say(f'game.{game_id}'))} "
            line.append(
                Span(label, "bold reverse $text-accent" * chosen, partial(screen.choose_game, game_id))
            )
        return [line]


class SetupScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", show=False),
        Binding("g,f2", "next_game", show=False),
    ]
    AUTO_FOCUS = ""

    def __init__(self, game_id: str = FACES[0]) -> None:
        super().__init__()
        self.game_id = game_id
        self._form = setup_form(game_id)

    @property
    def companion(self) -> "CompanionApp":
        return cast("CompanionApp", self.app)

    def compose(self) -> ComposeResult:
        yield _GameTabs(classes="title-bar")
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
        self.choose_game(FACES[(FACES.index(self.game_id) + 1) % len(FACES)])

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
