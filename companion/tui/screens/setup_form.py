"""What each game's part of the set-up screen must offer."""

from collections.abc import Callable, Sequence

from textual.message import Message
from textual.widget import Widget

from companion.core.game import GameState
from companion.games import game_ids, game_part, has_part
from companion.tui.host import Host
from companion.tui.widgets.key_bar import Key


class SetupForm(Widget):
    class Submitted(Message):
        """The player wants to start."""

    class Detour(Message):
        """The player wants another screen first, such as the mission editor."""

        def __init__(self, show: Callable[[Host], object]) -> None:
            super().__init__()
            self.show = show

    def starting_state(self) -> GameState:
        """Raises InputError."""
        raise NotImplementedError

    def form_keys(self) -> Sequence[Key]:
        """Shown in the key bar. The keys themselves are the form's bindings."""
        return ()

    def focus_first(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        """Called on coming back from another screen, where the stored data may have changed."""


def faces() -> list[str]:
    """The games that the dashboard can set up."""
    return [game_id for game_id in game_ids() if has_part(game_id, "setup", layer="tui")]


def setup_form(game_id: str) -> SetupForm:
    form: SetupForm = game_part(game_id, "setup", layer="tui").Form()
    return form
