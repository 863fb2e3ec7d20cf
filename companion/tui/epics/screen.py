"""The Firefly Epics table: the heroes, the episode and the dice."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Any, cast

from textual.containers import Container
from textual.widget import Widget

from companion.core.errors import InputError
from companion.core.verdict import Kind, Verdict
from companion.epics.lines import read_line
from companion.epics.moves import Move
from companion.epics.state import State
from companion.table import Table
from companion.tui.epics import say
from companion.tui.epics.crew import Crew
from companion.tui.epics.entry import Entry
from companion.tui.epics.episode_card import EpisodeCard
from companion.tui.epics.keys import game_keys
from companion.tui.epics.live_odds import LiveOdds, in_background
from companion.tui.epics.moves import Moves
from companion.tui.epics.title_bar import TitleBar
from companion.tui.epics.tray import Tray
from companion.tui.screens.game import GameScreen
from companion.tui.translated import language
from companion.tui.widgets.key_bar import Key

_LARGE_FROM = (110, 38)
_WARM_UP_SECONDS = 0.05


class Screen(GameScreen):
    DEFAULT_CLASSES = "epics"
    DEFAULT_CSS = """
    .epics #cards { layout: horizontal; height: 9; }
    .epics Crew { width: 38; height: 100%; }
    .epics EpisodeCard { width: 1fr; height: 100%; padding: 0 1; border: round $secondary 60%; }
    .epics EpisodeCard { border-title-color: $foreground; border-title-style: bold; }
    .epics Tray { height: 7; background: $surface; }
    .epics.-tall Tray { height: 10; padding-top: 1; }
    .epics.-large #cards { height: 18; }
    .epics.-large Crew { width: 66; padding: 0; }
    .epics.-large Tray { height: 12; }
    .epics.-phone #cards { layout: vertical; height: 5; }
    .epics.-phone Crew { width: 100%; height: 3; padding: 0; }
    .epics.-phone EpisodeCard { height: 2; padding: 0; border: none; background: $panel; }
    .epics.-phone Tray { height: 12; padding: 0; }
    """
    SCOPED_CSS = False

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.moves = Moves(self)
        self.episode_page = 0
        self._tray = Tray(self)
        self._entry = Entry(self.state)
        self.odds = LiveOdds(self, self._tray.redraw)

    @property
    def state(self) -> State:
        return cast(State, self.table.state)

    @property
    def entry(self) -> Entry:
        """Any move, from this seat or another, drops what was half entered."""
        if self._entry.state is not self.state:
            self._entry = Entry(self.state)
        return self._entry

    def board(self) -> Iterable[Widget]:
        yield TitleBar(self)
        yield Container(Crew(self), EpisodeCard(self), id="cards")
        yield self._tray

    def on_mount(self) -> None:
        # Loaded after the first frame and before the first key.
        self.set_timer(_WARM_UP_SECONDS, self._warm_up)

    def _warm_up(self) -> None:
        self.table.game.judge_line(self.state, "rest")
        in_background(self, partial(import_module, "companion.epics.advisor.advice"), lambda _: None, "load")

    def on_resize(self) -> None:
        self.set_class(self.size.height >= 28, "-tall")
        self.set_class(self.size.width >= _LARGE_FROM[0] and self.size.height >= _LARGE_FROM[1], "-large")

    def game_keys(self) -> list[Key]:
        return game_keys(self)

    def update_board(self) -> None:
        self.odds.follow(self.state, self.entry.marked_faces)
        super().update_board()

    def entry_changed(self) -> None:
        self.odds.follow(self.state, self.entry.marked_faces)
        self._tray.redraw()
        self.show_keys()

    def next_episode_page(self) -> None:
        self.episode_page += 1
        self.show_keys()

    def play(self, move: Move) -> None:
        self.submit(move.written(language()))

    def submit(self, line: str) -> Verdict[Any]:
        """A typed `advise` goes to the background, as the key's does."""
        try:
            wants_advice = read_line(self.state, line).verb == "advise"
        except InputError:
            wants_advice = False
        if not wants_advice:
            return super().submit(line)
        self.advise()
        return Verdict(Kind.LEGAL, say("key.advice"))

    def show_sure_way(self) -> None:
        """In full, since the tray may have only one line for it."""
        if self.odds.sure:
            self.tell(Verdict(Kind.LEGAL, self.odds.sure))

    def advise(self) -> None:
        state = self.state

        def show(advice: Verdict[Any]) -> None:
            if state is self.state:
                self.tell(advice)

        in_background(self, partial(self.table.game.judge_line, state, "advise"), show, "advice")
