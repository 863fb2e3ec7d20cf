"""Correcting and counting numbers, and the danger of the next hand, which asks for the counts it lacks."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.core.verdict import Kind, Verdict
from companion.tui.translated import tr
from companion.tui.virus import say
from companion.tui.widgets.canvas import Action
from companion.tui.widgets.key_bar import Key
from companion.virus import say as game_text
from companion.virus.danger import describe_danger, next_hand

if TYPE_CHECKING:
    from companion.tui.virus.screen import Screen

_MAX_DIGITS = 14
_EDITABLE = {"w": "wave", "s": "saved", "d": "draw-pile", "p": "discard-pile", "k": "kills", "r": "round"}


def _name(what: str) -> object:
    return say(f"number.{what}") if what in ("round", "discard-zombies") else game_text(f"number.{what}")


class NumberKeys:
    def __init__(self, screen: "Screen") -> None:
        self._screen = screen

    def choose(self) -> None:
        screen = self._screen
        keys = [Key(key, _name(what), partial(self.edit, what)) for key, what in _EDITABLE.items()]
        keys += [
            Key("z", _name("discard-zombies"), partial(self.edit, "discard-zombies")),
            Key("a", say("key.add_zombie"), self._add_zombie),
            Key("c", say("key.correct_deck"), screen.cards.correct_deck, in_bar=not screen.table.guest),
        ]
        screen.ask(say("key.edit"), keys)

    def _add_zombie(self) -> None:
        sizes = sorted(set(self._screen.player.zombie_pile))
        keys = [Key(str(size), f"[{size}]", partial(self._screen.moves.say, f"add {size}")) for size in sizes]
        self._screen.ask(say("key.add_zombie"), keys)

    def edit(self, what: str, typed: str = "", then: Action | None = None) -> None:
        """A keypad in the key bar, so that it works by touch too."""
        cards = what == "discard-zombies"
        shown = " ".join(typed) if cards else typed

        def enter() -> None:
            reply = self._screen.submit(f"{self._screen.player.name} set {what} {shown}")
            if then and reply.kind.allowed:
                then()

        keys = [
            Key(
                digit,
                digit if self._screen.on_phone else "",
                partial(self.edit, what, (typed + digit)[:_MAX_DIGITS], then),
            )
            for digit in ("1234" if cards else "1234567890")
        ]
        keys += [
            Key("backspace", say("key.erase"), partial(self.edit, what, typed[:-1], then)),
            Key("enter", say("key.done"), enter),
        ]
        self._screen.ask(f"{tr(_name(what))}: {shown}_", keys)

    def show_danger(self) -> None:
        screen = self._screen
        danger = next_hand(screen.player)
        report = describe_danger(screen.player, danger)
        if danger.chances:
            return screen.companion.show_page(say("key.danger"), report)
        reply: Verdict[Any] = Verdict(Kind.DEPENDS, report)
        screen.tell(reply)
        if danger.missing in ("draw-pile", "discard-pile", "discard-zombies"):
            self.edit(danger.missing, then=self.show_danger)
        return None
