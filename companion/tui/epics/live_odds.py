"""Works the odds out on a thread of their own, so that no key waits for them."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from companion.core.text import Text
from companion.epics.dice import Dice
from companion.epics.events import Event
from companion.epics.state import State

if TYPE_CHECKING:
    from textual.screen import Screen

T = TypeVar("T")

# One thread: more would only contend for the interpreter, and each would keep a heap of its own.
_THINKER = ThreadPoolExecutor(max_workers=1)


def in_background(
    screen: "Screen[None]", work: Callable[[], T], show: Callable[[T], object], group: str
) -> None:
    """Shows the result unless newer work of the same group has been started since."""

    async def run() -> None:
        show(await asyncio.get_running_loop().run_in_executor(_THINKER, work))

    screen.run_worker(run, group=group, exclusive=True)  # type: ignore[arg-type]


class LiveOdds:
    """The odds of the table as last seen. They are blank, never stale, while new ones are on their way."""

    def __init__(self, screen: "Screen[None]", changed: Callable[[], object]) -> None:
        self._screen, self._changed = screen, changed
        self._state: State | None = None
        self._marked: Dice = ()
        self._prepared: list[Event] = []
        self.throwing: list[Text] = []
        self.sure: Text | None = None

    def follow(self, state: State, marked: Dice) -> None:
        moved = state is not self._state
        if not moved and marked == self._marked:
            return
        self._state, self._marked, self.throwing = state, marked, []
        if moved:
            self.sure = None
        # The key's own frame is painted first.
        self._screen.call_after_refresh(self._start, state, marked, moved)

    def _start(self, state: State, marked: Dice, moved: bool) -> None:
        def show_throwing(odds: list[Text]) -> None:
            if state is self._state and marked == self._marked:
                self.throwing = odds
                self._changed()

        def show_sure(way: Text | None) -> None:
            if state is self._state:
                self.sure = way
                self._changed()

        in_background(self._screen, lambda: _throwing_odds(state, marked), show_throwing, "odds")
        if moved:
            in_background(self._screen, lambda: _sure_odds(state), show_sure, "sure")
            self._prepare_for(list(state.current.parsed()[state.event_index :]) if state.current else [])

    def _prepare_for(self, events: list[Event]) -> None:
        if events and events != self._prepared:
            self._prepared = events
            self._screen.run_worker(partial(_prepare_advice, events), group="prepare", exclusive=True)  # type: ignore[arg-type]


async def _prepare_advice(events: Iterable[Event]) -> None:
    """An event at a time, so that odds asked for meanwhile wait for one at most."""
    for event in events:
        await asyncio.get_running_loop().run_in_executor(_THINKER, _prepare, event)


def _prepare(event: Event) -> None:
    from companion.epics.advisor.efforts import prepare

    prepare(event)


def _throwing_odds(state: State, marked: Dice) -> list[Text]:
    from companion.epics.odds.outlook import throwing_odds  # numpy loads on this thread too

    return throwing_odds(state, marked)


def _sure_odds(state: State) -> Text | None:
    from companion.epics.odds.outlook import sure_odds

    return sure_odds(state)
