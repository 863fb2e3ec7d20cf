"""The base of the classes through which a program presses this screen's keys."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from companion.seat.options import Effect
from companion.seat.virus.actor import Actor
from companion.seat.virus.controls import Controls
from companion.tui.screens.game import GameScreen


class Driven:
    def __init__(self, screen: GameScreen) -> None:
        self._screen = screen

    @property
    def _actor(self) -> Actor:
        return cast(Controls, self._screen.seat.controls).actor

    def _do(self, effect: Callable[..., Effect], *values: Any, **named: Any) -> None:
        self._screen.do(partial(effect, self._actor, *values, **named))
