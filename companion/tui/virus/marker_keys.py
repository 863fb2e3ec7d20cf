"""Markers, draws and fights in as few keys as they can be. Each ends as a line for the table."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from companion.tui.virus import say
from companion.tui.widgets.key_bar import Key
from companion.virus import say as game_text
from companion.virus.goals import can_be_seen, progress
from companion.virus.state import HAND_SIZE, Player

if TYPE_CHECKING:
    from companion.tui.virus.screen import Screen

_SIZES = (1, 2, 3, 4)


class MarkerKeys:
    def __init__(self, screen: "Screen") -> None:
        self._screen = screen

    @property
    def player(self) -> Player:
        return self._screen.player

    def say(self, move: str) -> None:
        """Makes a move as the selected player."""
        self._screen.submit(f"{self.player.name} {move}")

    def save(self) -> None:
        self.say("save")

    def reshuffle(self) -> None:
        self.say("reshuffle")

    def wound(self, slot: str) -> None:
        """With zombies on the books, a wound is one of them attacking."""
        self.say(f"{'attack' if self.player.attacking else 'wound'} {slot}")

    def heal(self) -> None:
        if len(self.player.wounds) < 2:
            return self.say("heal")
        keys = [
            Key(key, game_text(f"slot.{slot}"), partial(self.say, f"heal {slot}"))
            for key, slot in (("l", "leg"), ("a", "arm"))
        ]
        return self._screen.ask(say("key.heal"), keys)

    def toggle_goal(self) -> None:
        parts = progress(self._screen.box, self._screen.state, self.player)
        unseen = [part.met for part in parts if not can_be_seen(part.goal)]
        self.say("goal no" if unseen and all(unseen) else "goal yes")

    def settle_limit(self) -> None:
        """Asks again which card to destroy, if that is still open."""
        if self.player.must_destroy:
            verdict = self._screen.table.check("round")
            self._screen.tell(verdict)
            self._screen.take_offer()

    def _ask_size(self, title: object, move: str, likely: Iterable[int]) -> None:
        """Every size has its key, so that the referee can say why not; only the likely ones are shown."""
        shown = set(likely) or set(_SIZES)
        keys = [Key(str(n), f"[{n}]", partial(self.say, f"{move} {n}"), in_bar=n in shown) for n in _SIZES]
        self._screen.ask(title, keys)

    def return_card(self) -> None:
        out = self.player.deck.zombies + [card.size for card in self.player.attacking]
        self._ask_size(say("ask.return"), "return", out)

    def draw(self, cards: tuple[int, ...] = ()) -> None:
        enter = partial(self.say, " ".join(map(str, ("draw", *cards))))
        if len(cards) == HAND_SIZE:
            return enter()
        keys = [Key(str(n), f"[{n}]", partial(self.draw, (*cards, n))) for n in _SIZES]
        keys += [
            Key("enter", say("key.done" if cards else "key.no_zombies"), enter),
            Key("d", "", enter, in_bar=False),
            Key(
                "backspace",
                say("key.erase"),
                partial(self.draw, cards[:-1]),
                in_bar=bool(cards),
                on_phone=True,
            ),
        ]
        return self._screen.ask(say("ask.draw", cards=" ".join(map(str, cards)) or "…"), keys)

    def strike(self, move: str) -> None:
        """`move` ends where the card's size goes. The size is asked for only if the books cannot tell."""
        if self.player.attacking or self.player.drawn is not None:
            return self.say(move.removesuffix(" on"))
        return self._ask_size(say("ask.which_card"), move, self.player.deck.drawable)

    def fight(self) -> None:
        keys = [
            Key("k", say("key.kill_card"), partial(self.strike, "kill-card")),
            Key("d", say("key.discard"), partial(self.strike, "discard 1 on")),
            Key("c", say("key.discard_card"), partial(self.strike, "discard-card")),
            Key("a", say("key.discard_all"), partial(self.say, "discard all")),
            Key("r", say("key.remove"), partial(self.strike, "remove 1 on")),
            Key("p", say("key.prevented"), partial(self.strike, "attack prevented on")),
        ]
        self._screen.ask(say("key.fight"), keys)
