"""Starting a game. Each game adds its fields, in a class `Setup` of `seat/pages/<game>/setup.py`."""

import contextlib
from collections.abc import Iterable
from functools import partial

from companion.core.errors import CompanionError, InputError
from companion.core.game import GameState
from companion.games import game_ids, game_part, has_part
from companion.records.results import game_name
from companion.records.starting import start_game
from companion.seat.pages import say
from companion.seat.pages.layout import Alternative, Button, Layout, PageRow, Paragraph, Selector
from companion.seat.pages.page import Desk, Page

_LAYER = "seat.pages"


def _startable_games() -> list[str]:
    return [game_id for game_id in game_ids() if has_part(game_id, "setup", layer=_LAYER)]


def open_setup(desk: Desk, game_id: str = "") -> None:
    """By default of the game that was last being set up, or else of the one at the table."""
    game_id = game_id or next(reversed(desk.forms), "")
    if not game_id:
        with contextlib.suppress(CompanionError), desk.table() as table:
            game_id = table.game.id
    game_id = game_id if game_id in _startable_games() else _startable_games()[0]
    form = desk.forms.pop(game_id, None) or game_part(game_id, "setup", layer=_LAYER).Setup(desk)
    desk.forms[game_id] = form
    desk.pages = [form]


class SetupPage(Page):
    follows_table = True
    game_id: str
    focus = ""
    aside_title: object = ""
    casual = False
    counts_for = ""
    """The id of a campaign that is not these very players'."""

    def rows(self) -> Iterable[PageRow]:
        raise NotImplementedError

    def starting_state(self) -> GameState:
        """Raises InputError."""
        raise NotImplementedError

    def outline(self) -> Iterable[Paragraph]:
        """What the choices come to. Raises InputError."""
        raise NotImplementedError

    def gist(self) -> object:
        """For the Start button, since the choice itself may be scrolled out of sight."""
        raise NotImplementedError

    def warnings(self) -> Iterable[Paragraph]:
        return ()

    def layout(self) -> Layout:
        try:
            self.starting_state()
            outline, status = list(self.outline()), []
        except InputError as error:
            outline, status = [], [Paragraph(error.message, "bad")]
        games = [Alternative(game_id, game_name(game_id)) for game_id in _startable_games()]
        warnings = list(self.warnings())
        return Layout(
            say("menu.setup"),
            list(self.rows()),
            [Button("start", say("setup.start"), self._start, "enter", self.gist(), tone="strong")],
            status,
            [*warnings[:1], *outline, *warnings[1:]],
            self.aside_title,
            Selector(
                "game", say("setup.other_game"), self.game_id, partial(open_setup, self.desk), games, "g f2"
            ),
            self.focus,
        )

    def _start(self) -> None:
        path = start_game(self.game_id, self.starting_state(), casual=self.casual, campaign=self.counts_for)
        self.desk.go_to(path, started=True)
