"""The marker, draw and fight keys, as calls."""

from companion.seat.virus import markers
from companion.seat.virus.actor import Actor
from companion.tui.virus.driven import Driven
from companion.virus.state import Player


class MarkerKeys(Driven):
    @property
    def player(self) -> Player:
        return self._actor.player

    def say(self, move: str) -> None:
        self._screen.submit(move)

    def save(self) -> None:
        self._do(Actor.play, "save")

    def reshuffle(self) -> None:
        self._do(Actor.play, "reshuffle")

    def wound(self, slot: str) -> None:
        self._do(markers.wound, slot)

    def heal(self) -> None:
        self._do(markers.heal)

    def toggle_goal(self) -> None:
        self._do(markers.toggle_goal)

    def settle_limit(self) -> None:
        self._do(markers.settle_limit)

    def return_card(self) -> None:
        self._do(markers.return_card)

    def draw(self, cards: tuple[int, ...] = ()) -> None:
        self._do(markers.draw, cards)

    def strike(self, move: str) -> None:
        actor = self._actor
        self._do(markers.strike, actor.table.game.read(actor.state, move.removesuffix(" on"), actor.name))

    def fight(self) -> None:
        self._do(markers.fight)
