"""What keys mean when they are typed ahead, with Caps Lock on, or for a question that has closed."""

import asyncio
import time

from textual.widget import Widget

from companion.seat.view import Prompt

_PAUSE_SECONDS = 1.5
# A widget that closes meanwhile never answers. Many short waits, so that a stalled machine uses up only one.
_WAITS, _WAIT_SECONDS = 50, 0.01


async def caught_up(focused: Widget) -> None:
    """Returns once what was typed into the widget, and each message that this raised, has been handled.

    Textual runs a priority binding at once, ahead of the letters still queued for the focused widget.
    """
    handled = asyncio.create_task(_handled(focused))
    for _ in range(_WAITS):
        await asyncio.wait([handled], timeout=_WAIT_SECONDS)
        if handled.done():
            return
    handled.cancel()


async def _handled(focused: Widget) -> None:
    # The widget twice, since it posts its own messages to itself before they bubble.
    for node in (focused, *focused.ancestors_with_self):
        reached = asyncio.Event()
        if isinstance(node, Widget) and node.call_later(reached.set):
            await reached.wait()


class CapsLock:
    """Tells Caps Lock from Shift, which a terminal reports alike, by the letters that came before."""

    def __init__(self) -> None:
        self._on: bool | None = None

    def meant(self, pressed: str, *, has_own_meaning: bool, likely: bool) -> str:
        """A capital `has_own_meaning` if it is a key itself, and is `likely` if that has work to do."""
        if len(pressed) != 1 or not pressed.isalpha():
            return pressed
        shifted = has_own_meaning and (likely if self._on is None else not self._on)
        self._on = pressed.isupper() and not shifted
        return pressed if shifted else pressed.lower()


class StrayKeys:
    """Keys still being typed for a question that another seat's move has closed.

    On the dashboard they would be moves: the s of Survivor saves, and the a of Raid wounds.
    """

    def __init__(self, prompt: Prompt) -> None:
        actions = [*prompt.choices, *(action for row in prompt.rows for action in row.actions)]
        self._keys = {action.key for action in actions}
        self._any_letter = prompt.kind in ("list", "text")
        self._until = time.monotonic() + _PAUSE_SECONDS

    def swallows(self, key: str) -> bool:
        """Until the player pauses, or presses a key that was never meant for the question."""
        meant = key.lower() in self._keys or (
            self._any_letter and (len(key) == 1 or key in ("space", "enter"))
        )
        stray = meant and time.monotonic() < self._until
        self._until = time.monotonic() + _PAUSE_SECONDS if stray else 0
        return stray
