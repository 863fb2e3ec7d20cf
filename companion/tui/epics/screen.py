"""The Firefly Epics table: the heroes, the episode and the dice."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from companion.tui.epics.episode_card import EpisodeCard
from companion.tui.epics.hero_list import HeroList
from companion.tui.epics.tray import Tray
from companion.tui.epics.turn_bar import TurnBar
from companion.tui.screens.game import GameScreen
from companion.tui.widgets.key_bar import Key

_WIDE_FROM = 60
_LARGE_FROM = (110, 38)
_FEED_ROWS = 5
"""At 80x24. A longer reply, such as advice with its plan, takes the rows of the odds."""
_WARM_UP_SECONDS = 0.05


class Screen(GameScreen):
    DEFAULT_CLASSES = "epics"
    DEFAULT_CSS = """
    .epics #cards { layout: horizontal; height: 9; }
    .epics HeroList { width: 38; height: 9; }
    .epics EpisodeCard { width: 1fr; height: 100%; padding: 0 1; border: round $secondary 60%; }
    .epics EpisodeCard { border-title-color: $foreground; border-title-style: bold; }
    .epics Tray { height: 7; background: $surface; }
    .epics.-wordy Tray { height: 5; }
    .epics.-tall Tray { height: 10; padding-top: 1; }
    .epics.-picking #cards { height: 16; }
    .epics.-picking Tray { display: none; }
    .epics.-large #cards { height: 18; }
    .epics.-large.-picking #cards { height: 30; }
    .epics.-large HeroList { width: 66; height: 18; }
    .epics.-large Tray { height: 12; }
    .epics.-narrow #cards { layout: vertical; height: 15; }
    .epics.-narrow Tray { height: 12; padding: 0; }
    .epics.-narrow EpisodeCard { height: 1fr; }
    .epics.-narrow.-picking #cards { height: 25; }
    """
    SCOPED_CSS = False

    def board(self) -> Iterable[Widget]:
        yield TurnBar()
        yield Container(HeroList(), EpisodeCard(), id="cards")
        yield Tray()

    def on_mount(self) -> None:
        self.seat.controls.tips = self._tips_kept = bool(self.companion.settings().tips)
        self.set_timer(_WARM_UP_SECONDS, self.seat.controls.warm_up)

    def on_resize(self) -> None:
        self.set_class(self.size.width < _WIDE_FROM and self.size.height >= 30, "-narrow")
        self.set_class(self.size.height >= 28, "-tall")
        self.set_class(self.size.width >= _LARGE_FROM[0] and self.size.height >= _LARGE_FROM[1], "-large")

    def update_board(self) -> None:
        """Between episodes there are no dice, and the list to pick from gets their room."""
        super().update_board()
        self.set_class(not (self.view.board.episode or self.view.outcome), "-picking")
        self.set_class(self.feed.height_for(self.size.width - 2) > _FEED_ROWS, "-wordy")
        if (tips := self.seat.controls.tips) != self._tips_kept:
            self._tips_kept = tips
            self.companion.keep_settings(tips="yes" * tips)

    def game_keys(self) -> list[Key]:
        """The digits have no entries of their own in the bar, but one hint for them all."""
        hints = {action.key for action in self.view.actions if action.id == "digits" and action.likely}
        return [key._replace(in_bar=True) if key.key in hints else key for key in super().game_keys()]
