"""The keys and taps, as calls."""

from functools import partial
from typing import cast

from companion.seat.epics import dice
from companion.seat.epics.controls import Controls
from companion.tui.screens.game import GameScreen


class Moves:
    def __init__(self, screen: GameScreen) -> None:
        self._screen = screen
        self._controls = cast(Controls, screen.seat.controls)

    def _take(self, action: str) -> None:
        self._screen.act(action, self._screen.seat.view().seq)

    def face(self, face: int) -> None:
        self._screen.do(partial(dice.face, self._controls.entry, face))

    def ask_face(self) -> None:
        self._screen.do(dice.ask_face(self._controls.entry))

    def toggle(self, place: int) -> None:
        self._screen.do(partial(self._controls.entry.toggle, place))

    def erase(self) -> None:
        self._take("erase")

    def throw(self) -> None:
        self._take("throw")

    def keep(self) -> None:
        self._take("keep")

    def reroll(self) -> None:
        self._take("reroll")

    def touch_hero(self, name: str) -> None:
        self._take(
            next(hero.action.id for hero in self._screen.seat.view().board.heroes if hero.name == name)
        )

    def own(self) -> None:
        self._take("own")

    def solve(self) -> None:
        self._take("solved")

    def use(self) -> None:
        self._take("use")
