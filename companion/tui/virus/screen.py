"""The After the Virus table: a board for each player."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from companion.table import Table
from companion.tui.screens.game import GameScreen
from companion.tui.virus.board import PlayerPanel
from companion.tui.virus.title_bar import MissionBar
from companion.tui.widgets.key_bar import PHONE_BELOW_COLUMNS


class Screen(GameScreen):
    DEFAULT_CLASSES = "virus"
    DEFAULT_CSS = """
    .virus #boards { layout: horizontal; height: 1fr; max-height: 26; align-horizontal: center; }
    .virus PlayerPanel { width: 1fr; height: 100%; }
    """
    SCOPED_CSS = False

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._boards = [PlayerPanel(index) for index in range(len(table.state.players))]

    def board(self) -> Iterable[Widget]:
        yield MissionBar(classes="title-bar")
        yield Container(*self._boards, id="boards")

    def on_mount(self) -> None:
        self.set_timer(0.05, self.seat.controls.warm_up)

    def on_resize(self) -> None:
        self.update_board()

    def update_board(self) -> None:
        super().update_board()
        # The boards stop growing on a tall screen, and the log gets the rest. A long instruction comes first.
        width, height = self.size
        self.feed.styles.height = max(6, height - 29, min(self.feed.height_for(width - 2), height - 14))
        for index, board in enumerate(self._boards):  # side by side they would be too narrow to read
            shown = self.view.board.players[index].selected or not 0 < self.size.width < PHONE_BELOW_COLUMNS
            if board.display != shown:
                board.display = shown
            board.styles.max_width = (
                80 if width < PHONE_BELOW_COLUMNS else min(80, width // len(self._boards))
            )
