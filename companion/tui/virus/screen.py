"""The After the Virus table: a board for each player."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import cast

from textual.containers import Container
from textual.widget import Widget

from companion.seat.virus.controls import Controls
from companion.table import Table
from companion.tui.screens.game import GameScreen
from companion.tui.virus.board import PlayerPanel
from companion.tui.virus.card_keys import CardKeys
from companion.tui.virus.marker_keys import MarkerKeys
from companion.tui.virus.number_keys import NumberKeys
from companion.tui.virus.title_bar import TitleBar
from companion.tui.widgets.canvas import Action
from companion.tui.widgets.key_bar import PHONE_BELOW_COLUMNS
from companion.virus.cards import Box
from companion.virus.game import Rules
from companion.virus.state import Player, State


class Screen(GameScreen):
    DEFAULT_CLASSES = "virus"
    DEFAULT_CSS = """
    .virus #boards { layout: horizontal; height: 1fr; max-height: 26; align-horizontal: center; }
    .virus PlayerPanel { width: 1fr; height: 100%; }
    """
    SCOPED_CSS = False

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._controls = cast(Controls, self.seat.controls)
        self._boards = [PlayerPanel(self, index) for index in range(len(self.state.players))]
        self.moves = MarkerKeys(self)
        self.numbers = NumberKeys(self)

    def board(self) -> Iterable[Widget]:
        yield TitleBar()
        yield Container(*self._boards, id="boards")

    def on_mount(self) -> None:
        self.set_timer(0.05, self._controls.warm_up)

    def on_resize(self) -> None:
        self.update_board()

    def update_board(self) -> None:
        super().update_board()
        # The boards stop growing on a tall screen, and the log gets the rest. A long instruction comes first.
        width, height = self.size
        self.feed.styles.height = max(6, height - 29, min(self.feed.height_for(width - 2), height - 14))
        for index, board in enumerate(self._boards):  # side by side they would be too narrow to read
            shown = index == self.selected or not 0 < self.size.width < PHONE_BELOW_COLUMNS
            if board.display != shown:
                board.display = shown
            board.styles.max_width = (
                80 if width < PHONE_BELOW_COLUMNS else min(80, width // len(self._boards))
            )

    # The seat, for a program that drives this screen

    @cached_property
    def cards(self) -> CardKeys:
        return CardKeys(self)

    @property
    def state(self) -> State:
        return self._controls.actor.state

    @property
    def rules(self) -> Rules:
        return cast(Rules, self.table.game)

    @property
    def box(self) -> Box:
        return self.rules.box

    @property
    def player(self) -> Player:
        return self._controls.actor.player

    @property
    def selected(self) -> int:
        return self._controls.selected

    @selected.setter
    def selected(self, index: int) -> None:
        self.select(index)

    def enters_cards(self, player: Player) -> bool:
        return self._controls.enters_cards(player.name)

    def select(self, index: int) -> None:
        self.do(partial(self._controls.select, index))

    def act_as(self, index: int, action: Action) -> None:
        self.select(index)
        action()
