"""What a game adds to a seat. Each has a module `seat/<game>/controls.py` with a subclass `Controls`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from companion.core.text import DEFAULT_LANGUAGE, Text
from companion.core.verdict import Offer, Step
from companion.move_log.striking import Strike
from companion.seat import say
from companion.seat.feed import LastMove
from companion.seat.options import Basis, Effect, Option, Play, Think, anything
from companion.seat.presenter import Presenter
from companion.store.entries import Entry
from companion.table import Table


def _everything(state: object) -> object:
    return state


class GameControls:
    """Holds who is selected and what is half entered. It reads the table, and never writes to it."""

    welcome: Text = say("welcome")

    def __init__(self, table: Table, player: str | None, clock: Callable[[], float]) -> None:
        self.table = table
        self.player = player
        """Whose seat it is, as `Game.speakers` names them; None for the whole table's."""
        self.clock = clock
        self.lang = DEFAULT_LANGUAGE
        self.tips = False
        """Whether the player has asked for advice to stay on the board. A screen remembers it for them."""
        self.open_page: Callable[[Any], object] | None = None
        """Set by a screen that may change the owner's cards. It takes a function of the pages' desk."""

    def refresh(self) -> bool:
        """Whether something outside the journal has changed what the seat shows."""
        return False

    def can_take(self, move: Any) -> bool:
        """False for an offered move that needs what this screen lacks."""
        return True

    def board(self, show: Presenter) -> object:
        """The game's part of the view: frozen dataclasses, holding the actions that `show` makes."""
        raise NotImplementedError

    def options(self) -> Iterable[Option]:
        raise NotImplementedError

    @property
    def speaker(self) -> str | None:
        """Who is meant by a line that names nobody, and by "I"."""
        return self.player

    def todo(self) -> object:
        return ""

    def basis(self, move: Any = None) -> Basis:
        """What a move rests on; with none, what a question that is opened now does."""
        return _everything

    def basis_of(self, act: Any) -> Basis:
        """As `basis`, for anything that the table plays. A strike names its move, and is judged anew."""
        if isinstance(act, Strike):
            return _everything if act.force or act.rewind else anything
        return self.basis(act) if isinstance(act, self.table.game.move_type) else anything

    def taking(self, play: Play) -> Effect:
        """As `meant`, for anything that the table plays."""
        return self.meant(play) if isinstance(play.move, self.table.game.move_type) else play

    def meant(self, play: Play) -> Effect:
        """What a typed, asked or offered move leads to. Slow ones go to another thread here."""
        return play

    def concerns(self, entry: Entry) -> bool:
        """Whether another seat's move should take the place of this seat's own instruction."""
        return True

    def others_moved(self, entries: Sequence[Entry]) -> None:
        """Called with what other seats have appended."""

    def background(self) -> Iterable[Think]:
        """New work that the view waits for, such as odds. Asked after each change."""
        return ()

    def warm_up(self) -> None:
        """Loads what the first move would otherwise wait for. A screen calls it after its first frame."""

    def not_so(self, step: Step, made: LastMove) -> Effect:
        """What to do when the pieces do not show what a step expects."""
        return None

    def follow_ups(self, made: LastMove) -> Iterable[Option]:
        """What to offer after a move, besides the referee's own offers."""
        return ()

    def owed(self) -> Iterable[Offer]:
        """What stays on offer until it is settled, whatever is said meanwhile."""
        return ()

    def after_break(self) -> Iterable[Option]:
        """What to offer when a game is opened that has lain still for a while."""
        return ()

    def own_undo(self, plain_undo: Effect) -> Effect:
        """What undo does, where a move is half entered, or this seat's last is a part of another's."""
        return plain_undo

    def overdue(self) -> Iterable[Option]:
        """What the table waits for, offered whenever the last reply offers nothing."""
        return ()

    def variations(self, move: Any) -> Iterable[Any]:
        """The moves that a player may have meant to enter instead of this one."""
        return ()
