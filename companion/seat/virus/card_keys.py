"""Once a hand is entered, each card with something to do has one key, which makes its likely move."""

from functools import partial

from companion.seat.options import Option
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import board_of
from companion.seat.virus.cards import likely_move, move_label, refine
from companion.virus.language.moves import Move

_KEYS = "4567890jp"  # 1 to 3 select a player


class CardKeys:
    """A card keeps its key until another needs it, so pressing it again plays, prepares and then uses it."""

    def __init__(self) -> None:
        self._keys: dict[str, str] = {}
        self._judged: tuple[object, ...] = (None, None, None)
        self._moves: dict[str, Move] = {}

    def moves(self, actor: Actor) -> dict[str, Move]:
        """By their keys."""
        player = actor.player
        if player.hand is None or actor.state.outcome:
            return {}
        now = (actor.state, actor.box, actor.name)
        if any(one is not other for one, other in zip(now, self._judged, strict=True)):
            near = dict.fromkeys([*player.hand, *(entry.card for entry in player.play_area), *player.scouted])
            likely = {name: move for name in near if (move := likely_move(actor, actor.box.card[name]))}
            self._assign(list(likely))
            self._judged = now
            self._moves = {key: likely[name] for key in _KEYS if (name := self._keys.get(key, "")) in likely}
        return self._moves

    def _assign(self, names: list[str]) -> None:
        for name in names:
            if name not in self._keys.values():
                unused = [key for key in _KEYS if key not in self._keys]
                idle = [key for key, holder in self._keys.items() if holder not in names]
                self._keys |= dict.fromkeys([*unused, *idle][:1], name)

    def options(self, actor: Actor) -> list[Option]:
        return [
            Option(
                f"card:{move.line}",
                move_label(actor, move),
                partial(refine, actor, move),
                key,
                group="shortcut",
                basis=board_of(actor.name),
            )
            for key, move in self.moves(actor).items()
        ]
