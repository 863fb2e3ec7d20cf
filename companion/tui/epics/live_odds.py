"""The seat's odds, for a screen that has no seat to work them out."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from textual.screen import Screen

from companion.epics.dice import Dice
from companion.epics.state import State
from companion.seat.epics.odds import Odds
from companion.seat.options import Think

T = TypeVar("T")

_THINKER = ThreadPoolExecutor(max_workers=1)


def in_background(
    screen: Screen[None], work: Callable[[], T], show: Callable[[T], object], group: str
) -> None:
    """Shows the result unless newer work of the same group has been started since."""

    async def run() -> None:
        show(await asyncio.get_running_loop().run_in_executor(_THINKER, work))

    screen.run_worker(run, group=group, exclusive=True)  # type: ignore[arg-type]


class LiveOdds(Odds):
    def __init__(self, screen: Screen[None], changed: Callable[[], object]) -> None:
        super().__init__()
        self._screen, self._changed = screen, changed

    def follow(self, state: State, marked: Dice) -> None:
        super().follow(state, marked)
        for number, think in enumerate(self.work()):
            in_background(self._screen, think.work, partial(self._show, think), f"odds {number}")

    def _show(self, think: Think, result: Any) -> None:
        think.then(result)
        self._changed()
