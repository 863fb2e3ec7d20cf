"""The After the Virus table: a board for each player."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from companion.table import Table
from companion.tui.screens.game import GameScreen
from companion.tui.virus.board import PlayerPanel
from companion.tui.virus.title_bar import MissionBar
from companion.tui.widgets.key_bar import PHONE_BELOW_COLUMNS

_WIDEST_BOARD = 100
_LEAST_BOARD_ROWS, _USUAL_BOARD_ROWS, _MOST_BOARD_ROWS = 11, 15, 26
_LEAST_FEED_ROWS, _LOG_ROWS = 3, 6


class Screen(GameScreen):
    DEFAULT_CLASSES = "virus"
    DEFAULT_CSS = """
    .virus #boards { layout: horizontal; height: 1fr; align-horizontal: center; }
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
        self.call_after_refresh(self.set_timer, 0.05, self.seat.controls.warm_up)  # the first frame is first

    def share_rows(self, rows: int) -> None:
        """An instruction comes first, then the boards, and the log has what they leave."""
        width = self.size.width
        narrow = 0 < width < PHONE_BELOW_COLUMNS  # side by side they would be too narrow to read
        each = min(_WIDEST_BOARD, width if narrow else width // len(self._boards))
        shown = []
        for board, player in zip(self._boards, self.view.board.players, strict=True):
            board.styles.max_width = each
            if board.display != (visible := player.selected or not narrow):
                board.display = visible
            shown += [board] * visible
        wanted = max(_USUAL_BOARD_ROWS, *(board.height_wanted(each) for board in shown))
        news = min(self.feed.height_for(width - 2), rows - _LEAST_BOARD_ROWS)
        log = min(_LOG_ROWS, rows - wanted)
        self.feed.styles.height = max(_LEAST_FEED_ROWS, news, log, rows - _MOST_BOARD_ROWS)
