"""What a player of Firefly Epics may do next."""

from collections.abc import Iterable

from companion.seat.controls import GameControls
from companion.seat.options import Option
from companion.seat.showing import Showing

__all__ = ["Controls"]


class Controls(GameControls):
    def board(self, show: Showing) -> object:
        return self.table.game.show(self.table.state)

    def options(self) -> Iterable[Option]:
        return ()
