"""For a player who enters cards, each card with something to do has one key, which makes its likely move."""

from collections.abc import Collection
from functools import partial

from companion.seat.options import Option
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import board_of
from companion.seat.virus.cards import cards_at_hand, likely_moves, move_label, refine
from companion.virus.language.moves import Move
from companion.virus.next_step import fights

_KEYS = "4567890-+*/<"  # 1 to 3 select a player

_Holder = tuple[str, int]
"""A card's name, and which of its copies: 0 is the one nearest to its use."""


class CardKeys:
    """A card keeps its key until another needs it, so pressing it again plays, prepares and then uses it."""

    def __init__(self) -> None:
        self._keys: dict[str, _Holder] = {}
        self._judged: tuple[object, ...] = (None, None)
        self._moves: dict[str, Move] = {}

    def moves(self, actor: Actor) -> dict[str, Move]:
        """By their keys."""
        now = (actor.state, actor.box)
        if any(one is not other for one, other in zip(now, self._judged, strict=True)):
            lying = [entry.card for entry in actor.player.play_area]
            held = cards_at_hand(actor)
            near = () if actor.state.outcome else [*held, *lying, *actor.player.scouted]
            likely = {
                (name, copy): move
                for name in dict.fromkeys(near)
                for copy, move in enumerate(likely_moves(actor, actor.box.card[name], held))
            }
            self._assign(likely)
            self._judged = now
            self._moves = {key: likely[self._keys[key]] for key in _KEYS if self._keys.get(key) in likely}
        return self._moves

    def _assign(self, holders: Collection[_Holder]) -> None:
        for holder in holders:
            if holder not in self._keys.values():
                unused = [key for key in _KEYS if key not in self._keys]
                idle = [key for key, other in self._keys.items() if other not in holders]
                digits_first = sorted([*unused, *idle], key=lambda key: not key.isdigit())
                self._keys |= dict.fromkeys(digits_first[:1], holder)

    def options(self, actor: Actor, lit: Collection[str] = ()) -> list[Option]:
        """The board shows every key beside its card, so only those of the next step are worth listing."""
        return [
            Option(
                f"card:{move.line}",
                move_label(actor, move),
                partial(refine, actor, move),
                key,
                group="shortcut",
                likely=is_lit(actor, move, lit),
                basis=board_of(actor.name),
                lit=is_lit(actor, move, lit),
            )
            for key, move in self.moves(actor).items()
        ]


def is_lit(actor: Actor, move: Move, controls: Collection[str]) -> bool:
    """Whether a card's move is among the next step's controls."""
    if "fight-cards" in controls:
        return fights(actor.box, move)
    return "hand-cards" in controls and move.verb == "play"
